"""The classes that follow simply from OWL definitions: intersections, unions, "some" and "value"."""

from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from core.ontology.vocabulary import OWL, RDF, THING
from kb.sources import limits
from kb.sources import vocabulary as v
from kb.sources.individuals import Node, is_own, objects, select, subjects

ON_PROPERTY, SOME, VALUE, _ALL_OF, _ANY_OF, _EQUIVALENT, _INVERSE = (
    NamedNode(OWL + name)
    for name in (
        "onProperty",
        "someValuesFrom",
        "hasValue",
        "intersectionOf",
        "unionOf",
        "equivalentClass",
        "inverseOf",
    )
)
_FIRST, _REST, _NIL = (NamedNode(RDF + name) for name in ("first", "rest", "nil"))
_ITEM = "(rdf:first|rdf:rest+/rdf:first)"  # rdf:rest* may start from every node of the store
_PART = f"owl:intersectionOf/{_ITEM}"


def unfold(store: Store) -> None:
    """Whatever is in an intersection is in its named parts, and a union holds its own."""
    store.update(
        f"""
        INSERT {{ ?class rdfs:subClassOf ?part }} WHERE {{
            {{ ?class ({_PART})+ ?part }}
            UNION {{ ?class (owl:equivalentClass|rdfs:subClassOf)/({_PART})+ ?part }}
            FILTER(isIRI(?class) && isIRI(?part) && ?class != ?part)
        }};
        INSERT {{ ?part rdfs:subClassOf ?class }} WHERE {{
            ?class (owl:unionOf|owl:equivalentClass/owl:unionOf)/{_ITEM} ?part
            FILTER(isIRI(?class) && isIRI(?part) && ?class != ?part)
        }};
        INSERT {{ ?thing a ?part }} WHERE {{
            ?whole ({_PART})+ ?part FILTER(isBlank(?whole) && isIRI(?part)) ?thing a ?whole
        }}
        """,
        prefixes=v.PREFIXES,
    )


def classify(store: Store) -> None:
    """Type the individuals that meet a class's definition, and mark each such type as inferred."""
    definitions = list(_definitions(store))
    while found := [
        Quad(node, predicate, kind)
        for kind, definition in definitions
        for node in _defined(store, definition, ()) - _members(store, kind)
        for predicate in (v.TYPE, v.INFERRED)
    ]:
        store.extend(found)


def _definitions(store: Store) -> Iterator[tuple[NamedNode, Node]]:
    """Each named class, with an expression that is enough to be in it."""
    for kind in filter(is_own, subjects(store, _ALL_OF)):
        yield kind, kind
    for predicate in (_EQUIVALENT, v.SUBCLASS):
        for left, _, right, _ in store.quads_for_pattern(None, predicate, None):
            for part, whole in [(left, right), (right, left)][: 1 + (predicate == _EQUIVALENT)]:
                if isinstance(part, BlankNode) and is_own(whole):
                    yield whole, part


def _members(store: Store, kind: NamedNode) -> set[Node]:
    return set(
        select(store, f"{kind} (^rdfs:subClassOf|owl:equivalentClass|^owl:equivalentClass)*/^rdf:type ?x")
    )


def _defined(store: Store, expression: Node, within: tuple[Node, ...]) -> set[Node]:
    """Who surely meets the expression. Any other kind of it, or a damaged one, is met by nobody."""

    def meeting(part: Node) -> set[Node]:
        if isinstance(part, NamedNode):
            return _members(store, part)
        return _defined(store, part, (*within, expression)) if isinstance(part, BlankNode) else set()

    if expression in within or len(within) > limits.NESTING:
        return set()
    if parts := _listed(store, expression, _ALL_OF):
        return set.intersection(*map(meeting, parts))
    if parts := _listed(store, expression, _ANY_OF):
        return set().union(*map(meeting, parts))
    found = set()
    for prop in filter(is_own, objects(store, expression, ON_PROPERTY)):
        for quantifier in (SOME, VALUE):
            for filler in objects(store, expression, quantifier):
                wanted = {filler} if quantifier == VALUE else meeting(filler)
                anything = filler == NamedNode(THING)
                found |= {owner for owner, value in _facts(store, prop) if anything or value in wanted}
                for same in subjects(store, quantifier, filler):  # said of an individual in so many words
                    if Quad(same, ON_PROPERTY, prop) in store:
                        found.update(subjects(store, v.TYPE, same))
    return found


def _facts(store: Store, prop: NamedNode) -> Iterator[tuple[Node, Node]]:
    for narrow in select(store, f"?x rdfs:subPropertyOf* {prop}") or [prop]:
        if isinstance(narrow, NamedNode):
            yield from ((quad.subject, quad.object) for quad in store.quads_for_pattern(None, narrow, None))
    for inverse in filter(is_own, (*objects(store, prop, _INVERSE), *subjects(store, _INVERSE, prop))):
        for subject, _, value, _ in store.quads_for_pattern(None, inverse, None):
            if not isinstance(value, Literal):
                yield value, subject


def _listed(store: Store, node: Node, predicate: NamedNode) -> list[Node]:
    """An RDF list's items; none if it has a gap, as in the public copy where a part was staff-only."""
    items: dict[Node, Node] = {}
    cell = next(objects(store, node, predicate), None)
    while isinstance(cell, BlankNode) and cell not in items:
        items[cell] = next(objects(store, cell, _FIRST), None)
        cell = next(objects(store, cell, _REST), None)
    return list(items.values()) if cell == _NIL and None not in items.values() else []
