"""Nodes that only stand between a thing and its value, whose names must not be given as answers."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad, Store

from core.text import split_identifier
from kb.sources import vocabulary as v
from kb.sources.data import Note
from kb.sources.individuals import Node, is_own, objects, remove, select, shown, subjects

_TIME = "http://www.w3.org/2006/time#"


def flatten(store: Store, source: str) -> Iterator[Note]:
    """Join `thing p statement` and `statement _p value` into one fact."""
    found = list(_go_betweens(store))
    for prop, kind, onward in found:
        empty = 0
        for subject, _, node, _ in list(store.quads_for_pattern(None, prop, None)):
            if not isinstance(node, Literal):
                values = list(objects(store, node, onward))
                empty += not values
                store.remove(Quad(subject, prop, node))
                store.extend(Quad(subject, prop, value) for value in values)
        remove(store, prop, v.RANGE, kind)
        inherited = [(onward, v.RANGE), (onward, v.VISIBILITY), (kind, v.VISIBILITY)]
        store.extend([Quad(prop, key, value) for of, key in inherited for value in objects(store, of, key)])
        remove(store, None, onward)
        remove(store, onward, None)
        if empty:
            yield Note("empty_statements", source, {"name": v.local_name(prop.value), "count": empty})
    for kind in {kind for _, kind, _ in found}:
        _mark_unnamed(store, kind)


def _go_betweens(store: Store) -> Iterator[tuple[NamedNode, NamedNode, NamedNode]]:
    """A property, its range, and that class's own property of the same name after an underscore."""
    for kind in filter(is_own, select(store, "?p rdfs:range ?x")):
        onward = {v.local_name(prop.value): prop for prop in filter(is_own, subjects(store, v.DOMAIN, kind))}
        for prop in filter(is_own, subjects(store, v.RANGE, kind)):
            if (twin := onward.get(f"_{v.local_name(prop.value)}")) and _is_unlabelled(store, kind):
                yield prop, kind, twin


def _is_unlabelled(store: Store, kind: Node) -> bool:
    return not any(any(objects(store, node, v.LABEL)) for node in subjects(store, v.TYPE, kind))


def _mark_unnamed(store: Store, statement: NamedNode) -> None:
    """The statements' class, and those of the unlabelled details that only they lead to, such as sources."""
    nodes = set(subjects(store, v.TYPE, statement))
    details = select(store, f"?node a {statement}; ?detail [ a ?x ] FILTER(?detail != rdf:type)")
    for kind in [statement, *filter(is_own, details)]:
        leading = {owner for node in subjects(store, v.TYPE, kind) for owner in subjects(store, None, node)}
        if kind == statement or (leading <= nodes and _is_unlabelled(store, kind)):
            store.add(Quad(kind, v.UNNAMED, Literal(True)))


def label_instants(store: Store) -> None:
    """Show an unlabelled OWL-Time instant as its date, and its calendar if that is not the usual one."""
    for kind in (NamedNode(_TIME + name) for name in ("Instant", "DateTimeDescription")):
        if any(subjects(store, v.TYPE, kind)) and _is_unlabelled(store, kind):
            store.add(Quad(kind, v.UNNAMED, Literal(True)))
    for node in list(subjects(store, v.TYPE, NamedNode(_TIME + "Instant"))):
        holders = [node, *objects(store, node, NamedNode(_TIME + "inDateTime"))]
        day, month, year, calendar, *written = (
            _first(store, holders, name)
            for name in ("day", "month", "year", "hasTRS", "inXSDDate", "inXSDDateTime", "inXSDgYear")
        )
        parts = [day.lstrip("-"), month.lstrip("-"), year] if month else [year]
        text = "/".join(filter(None, parts)) if year else next(filter(None, written), "")
        if text and not any(objects(store, node, v.LABEL)):
            if calendar and "gregorian" not in calendar.lower():
                text += f" ({split_identifier(v.local_name(calendar))})"
            store.add(Quad(node, v.LABEL, Literal(text)))


def _first(store: Store, holders: list[Node], name: str) -> str:
    nodes = (node for node in holders if not isinstance(node, Literal))
    values = (value for node in nodes for value in objects(store, node, NamedNode(_TIME + name)))
    return next((shown(store, value) for value in values), "")
