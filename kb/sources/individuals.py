"""Gives individuals the classes, IRIs and names that an ontology only implies, as the engine needs them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, QuerySolutions, Store

from core.ontology.vocabulary import STANDARD
from kb.sources import vocabulary as v
from kb.sources.words import phrases

Node = Any  # pyoxigraph has no common type for terms
Description = list[tuple[str, str]]

_CLASSLESS = (
    "FILTER NOT EXISTS { ?x a ?kind FILTER(isIRI(?kind) && ?kind NOT IN (owl:NamedIndividual, owl:Thing)) }"
)


def infer_classes(store: Store) -> None:
    """Type the classless by their properties' domains and ranges, and mark each such type as inferred."""
    inferred = [
        Quad(node, predicate, kind)
        for end, pattern in ((v.DOMAIN, "?x {} ?other"), (v.RANGE, "?other {} ?x FILTER(!isLiteral(?x))"))
        for prop, kind in _sole_classes(store, end)
        for node in select(store, f"{{ SELECT DISTINCT ?x {{ {pattern.format(prop)} }} }} {_CLASSLESS}")
        for predicate in (v.TYPE, v.INFERRED)
    ]
    store.extend(inferred)


def name_blanks(store: Store) -> None:
    """Make each blank individual's IRI of its class and label. Those named so before are numbered anew."""
    kinds: dict[Node, list[str]] = defaultdict(list)
    for node in select(store, f'?x a ?kind FILTER(isBlank(?x) || STRSTARTS(STR(?x), "{v.BLANKS}"))'):
        kinds[node] += [kind.value for kind in objects(store, node, v.TYPE) if is_own(kind)]
    stems = {}
    for node, classes in kinds.items():
        if classes:
            kind = v.slug(v.local_name(min(classes)))
            labelled = any(objects(store, node, v.LABEL))
            stems[node] = f"{v.BLANKS}{kind}/{v.slug(shown(store, node)) if labelled else kind}"
    renumber(store, stems, merging=False)


def adopt_aliases(store: Store) -> None:
    """An ontology's own property for other names gives names, as skos:altLabel does."""
    aliases = phrases("sheets", "alias")
    for prop in select(store, "?x a ?kind FILTER(?kind IN (owl:DatatypeProperty, owl:AnnotationProperty))"):
        if (
            any(map(aliases.found_in, names(store, prop)))
            and is_own(prop)
            and not any(objects(store, prop, v.VISIBILITY))
        ):
            for quad in list(store.quads_for_pattern(None, prop, None)):
                store.remove(quad)
                store.add(Quad(quad.subject, v.ALT_LABEL, quad.object))
            remove(store, prop, None)


def renumber(store: Store, stems: Mapping[Node, str], *, merging: bool) -> None:
    """Rename nodes to their stems, numbering those that share one by their facts, and by nothing else.

    With `merging`, nodes that no fact tells apart become one.
    """
    shared = Counter(stems.values())
    described = {node: _description(store, node) if shared[stem] > 1 else [] for node, stem in stems.items()}
    taken: Counter[str] = Counter()
    iris, previous = {}, None
    for node in sorted(stems, key=lambda node: (stems[node], described[node])):
        stem = stems[node]
        taken[stem] += not (merging and previous == (stem, described[node]))
        iris[node], previous = NamedNode(v.numbered(stem, taken[stem])), (stem, described[node])
    old = {
        quad
        for node in iris
        for ends in ((node, None, None), (None, None, node))
        for quad in store.quads_for_pattern(*ends)
    }
    renamed = {Quad(iris.get(q.subject, q.subject), q.predicate, iris.get(q.object, q.object)) for q in old}
    for quad in old:
        store.remove(quad)
    store.extend(sorted(renamed, key=str))


def objects(store: Store, subject: Node, predicate: NamedNode | None) -> Iterator[Node]:
    return (quad.object for quad in store.quads_for_pattern(subject, predicate, None))


def subjects(store: Store, predicate: NamedNode | None, value: Node = None) -> Iterator[Node]:
    return (quad.subject for quad in store.quads_for_pattern(None, predicate, value))


def remove(store: Store, subject: Node, predicate: NamedNode | None, value: Node = None) -> None:
    for quad in list(store.quads_for_pattern(subject, predicate, value)):
        store.remove(quad)


def names(store: Store, node: Node) -> list[str]:
    """A class's or property's labels, and the last part of its IRI."""
    labels = (label for predicate in (v.LABEL, v.ALT_LABEL) for label in objects(store, node, predicate))
    return [*(shown(store, label) for label in labels), v.local_name(node.value)]


def shown(store: Store, node: Node) -> str:
    """A value, or a node's label, preferably in no particular language."""
    if isinstance(node, Literal):
        return node.value
    labels = [label for label in objects(store, node, v.LABEL) if isinstance(label, Literal)]
    if labels:
        return min((label.language or "", label.value) for label in labels)[1]
    return node.value if isinstance(node, NamedNode) and not node.value.startswith(v.BLANKS) else ""


def _description(store: Store, node: Node) -> Description:
    own = [(str(q.predicate), shown(store, q.object)) for q in store.quads_for_pattern(node, None, None)]
    incoming = [
        (f"^{q.predicate}", shown(store, q.subject)) for q in store.quads_for_pattern(None, None, node)
    ]
    return sorted(own + incoming)


def _sole_classes(store: Store, end: NamedNode) -> Iterator[tuple[NamedNode, NamedNode]]:
    """Several domains are commonly meant as alternatives, so they tell nothing for sure. And a name that a
    sheet does not list must not be counted among its rows."""
    for prop in dict.fromkeys(quad.subject for quad in store.quads_for_pattern(None, end, None)):
        kind, *others = objects(store, prop, end)
        if (
            isinstance(prop, NamedNode)
            and is_own(kind)
            and not others
            and not prop.value.startswith(v.SHEETS)
        ):
            yield prop, kind


def is_own(kind: Node) -> bool:
    return isinstance(kind, NamedNode) and not kind.value.startswith(STANDARD)


def select(store: Store, pattern: str) -> list[Node]:
    rows = store.query(f"SELECT DISTINCT ?x {{ {pattern} }}", prefixes=v.PREFIXES)
    assert isinstance(rows, QuerySolutions)
    return [row[0] for row in rows if isinstance(row[0], NamedNode | BlankNode)]
