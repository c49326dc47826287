"""Copies what a student may see. What is not in the copy cannot be told, counted, ranked or guessed at."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from kb.privacy.schema import Schema, is_built_in
from kb.privacy.visibility import STAFF, Hidden
from kb.sources import vocabulary as v

Node = Any  # pyoxigraph has no common type for terms

_SAME_AS = NamedNode(v.OWL + "sameAs")
# Statements about statements repeat their values, and no question is answered from them.
_RESTATEMENTS = [
    v.RDF + "Statement",
    *(v.OWL + name for name in ("Axiom", "NegativePropertyAssertion", "AllDifferent")),
]
_INTEGER, _DECIMAL = NamedNode(v.XSD + "integer"), NamedNode(v.XSD + "decimal")


def public_store(store: Store, hidden: Hidden) -> Store:
    """The store without hidden members, links and values; the store itself if nothing is hidden.

    Hidden classes and properties keep their schema, marked kbqas:visibility "staff", to be recognised by.
    """
    if not hidden:
        return store
    schema = Schema(store)
    properties = set(map(NamedNode, hidden.properties))
    gone = _hidden_members(schema, hidden)
    _add_dependants(store, gone, properties)
    dropped = properties | {v.VISIBILITY, v.TITLE}
    public = Store()
    public.bulk_extend(
        quad
        for quad in store
        if quad.predicate not in dropped and quad.subject not in gone and quad.object not in gone
    )
    public.extend(
        Quad(NamedNode(iri), v.VISIBILITY, Literal(STAFF)) for iri in hidden.classes | hidden.properties
    )
    for predicate in properties:  # "integer" would tell that no mark has a fraction
        if (declared := Quad(predicate, v.RANGE, _INTEGER)) in public:
            public.remove(declared)
            public.add(Quad(predicate, v.RANGE, _DECIMAL))
    unseen = hidden.properties | {iri for iri, ends in schema.ranges.items() if ends & hidden.classes}
    for iri in sorted(schema.classes - hidden.classes):
        if unseen.intersection(schema.values(iri, v.KEY_FROM)):
            _rename_rows(public, schema, iri, unseen)
    return public


def _subjects(store: Store, predicate: NamedNode | None, value: Node = None) -> Iterator[Node]:
    return (quad.subject for quad in store.quads_for_pattern(None, predicate, value))


def _objects(store: Store, subject: Node, predicate: NamedNode | None) -> Iterator[Node]:
    return (quad.object for quad in store.quads_for_pattern(subject, predicate, None))


def _classes_of(store: Store, node: Node) -> set[str]:
    kinds = _objects(store, node, v.TYPE)
    return {kind.value for kind in kinds if isinstance(kind, NamedNode) and not is_built_in(kind.value)}


def _hidden_members(schema: Schema, hidden: Hidden) -> set[Node]:
    store, gone = schema.store, set[Node]()
    for iri in hidden.classes:
        open_kinds = schema.below([iri]) - hidden.classes  # a lecturer stays, though also typed as a person
        members = _subjects(store, v.TYPE, NamedNode(iri))
        gone.update(node for node in members if not (open_kinds and open_kinds & _classes_of(store, node)))
    terms = set(map(NamedNode, schema.classes | schema.properties))
    for iri in schema.properties:
        predicate, suspects = NamedNode(iri), set[Node]()
        if iri in hidden.properties or schema.domains[iri] & hidden.classes:
            suspects.update(_subjects(store, predicate))
        if schema.ranges[iri] & hidden.classes:
            suspects.update(
                node for node in _objects(store, None, predicate) if not isinstance(node, Literal)
            )
        gone.update(node for node in suspects - gone - terms if not _classes_of(store, node))
    for iri in _RESTATEMENTS:
        gone.update(_subjects(store, v.TYPE, NamedNode(iri)))
    for iri in hidden.properties:
        restrictions = _subjects(store, NamedNode(v.OWL + "onProperty"), NamedNode(iri))
        gone.update(node for node in restrictions if isinstance(node, BlankNode))
    aliases = [{quad.subject, quad.object} for quad in store.quads_for_pattern(None, _SAME_AS, None)]
    while more := [pair for pair in aliases if pair & gone and pair - gone]:
        gone.update(*more)
    return gone - terms


def _add_dependants(store: Store, gone: set[Node], properties: set[NamedNode]) -> None:
    """Hide the blank and the classless nodes that only hidden facts lead to, such as a structured address."""

    def led_to(quads: Iterator[Quad]) -> set[Node]:
        return {
            node
            for quad in quads
            if not isinstance(node := quad.object, Literal)
            if isinstance(node, BlankNode) or not is_built_in(quad.predicate.value)
        }

    def unreached(node: Node) -> bool:
        if isinstance(node, NamedNode) and (_classes_of(store, node) or Quad(node, v.TYPE, v.CLASS) in store):
            return False
        incoming = store.quads_for_pattern(None, None, node)
        return all(quad.subject in gone or quad.predicate in properties for quad in incoming)

    waiting = led_to(quad for quad in store if quad.predicate in properties or quad.subject in gone)
    while found := set(filter(unreached, waiting - gone)):
        gone |= found
        waiting = led_to(quad for node in found for quad in store.quads_for_pattern(node, None, None))


def _rename_rows(public: Store, schema: Schema, iri: str, unseen: frozenset[str]) -> None:
    """Make a sheet's IRIs and composite labels anew, from public values alone."""
    parts = [NamedNode(part) for part in schema.values(iri, v.LABEL_FROM) if part not in unseen]
    keys = [NamedNode(key) for key in schema.values(iri, v.KEY_FROM)]
    unnamed = bool(schema.values(iri, v.UNNAMED))
    rows = []
    for row in list(_subjects(public, v.TYPE, NamedNode(iri))):
        own = next(_objects(public, row, v.LABEL), None)
        if unnamed or any(own in _objects(schema.store, row, key) for key in keys):
            shown = [
                ", ".join(sorted(_shown(public, value) for value in _objects(public, row, part)))
                for part in parts
            ]
            public.remove(Quad(row, v.LABEL, own or Literal("")))
            own = Literal(v.LABEL_JOINER.join(filter(None, shown)) or schema.names(iri)[0])
            public.add(Quad(row, v.LABEL, own))
        facts = [
            (str(q.predicate), _shown(public, q.object)) for q in public.quads_for_pattern(row, None, None)
        ]
        rows.append((v.slug(own.value if own else ""), sorted(facts), row))
    taken: Counter[str] = Counter()
    names = {}
    for key, _, row in sorted(rows, key=lambda each: each[:2]):
        taken[key] += 1
        names[row] = NamedNode(v.numbered(f"{iri}/{key}", taken[key]))
    old = {
        quad
        for row in names
        for end in ((row, None, None), (None, None, row))
        for quad in public.quads_for_pattern(*end)
    }
    for quad in old:
        public.remove(quad)
    public.extend(
        Quad(names.get(q.subject, q.subject), q.predicate, names.get(q.object, q.object)) for q in old
    )


def _shown(store: Store, value: Node) -> str:
    labels = () if isinstance(value, Literal) else _objects(store, value, v.LABEL)
    return str(min((label.value for label in labels), default=value.value))
