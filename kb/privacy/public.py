"""Copies what a student may see. What is not in the copy cannot be told, counted, ranked or guessed at."""

from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from core.ontology.vocabulary import OWL, RDF, XSD
from kb.privacy.schema import Schema, is_built_in
from kb.privacy.visibility import STAFF, Hidden
from kb.sources import vocabulary as v
from kb.sources.definitions import classify
from kb.sources.individuals import (
    Node,
    infer_classes,
    name_blanks,
    objects,
    remove,
    renumber,
    shown,
    subjects,
)
from kb.sources.words import Phrases, phrases

_SAME_AS = NamedNode(OWL + "sameAs")
# Statements about statements repeat their values, and no question is answered from them.
_RESTATEMENTS = [
    RDF + "Statement",
    *(OWL + name for name in ("Axiom", "NegativePropertyAssertion", "AllDifferent")),
]
_DATATYPES = {"dated": "date", "whole": "decimal", "fractional": "decimal"}  # by the words of a header


def public_store(store: Store, hidden: Hidden) -> Store:
    """The store without hidden members, links and values; the store itself if nothing is hidden.

    Hidden classes and properties keep their schema, marked kbqas:visibility "staff", to be recognised by.
    """
    if not hidden:
        return store
    schema = Schema(store)
    properties = set(map(NamedNode, hidden.properties))
    gone = _hidden_members(schema, hidden)
    withheld = list(withheld_facts(store, hidden))
    gone |= {quad.subject for quad in withheld if _is_in_a_name(schema, quad)}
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
    for quad in withheld:
        public.remove(quad)
    for column in properties:
        if column.value.startswith(v.SHEETS):
            _declare_by_header(public, schema, column)
    unseen = hidden.properties | {iri for iri, ends in schema.ranges.items() if ends & hidden.classes}
    partly_hidden = {
        kind for iri in unseen for kind in schema.domains.get(iri, ()) if kind.startswith(v.SHEETS)
    }
    # Nameless rows are labelled after the named ones that they point at, so they come last.
    for iri in sorted(partly_hidden - hidden.classes, key=lambda iri: (schema.values(iri, v.UNNAMED), iri)):
        _rename_rows(public, schema, iri, unseen)
    _infer_again(public)
    return public


def withheld_facts(store: Store, hidden: Hidden) -> Iterator[Quad]:
    for iri in sorted({iri for iri, _ in hidden.values}):
        for quad in store.quads_for_pattern(None, NamedNode(iri), None):
            if isinstance(quad.object, Literal) and (iri, quad.object.value) in hidden.values:
                yield quad


def _is_in_a_name(schema: Schema, fact: Quad) -> bool:
    """A thing that is called by a withheld text goes with it, as its IRI is made of its name."""
    store, thing = schema.store, fact.subject
    if str(thing)[1:-1] in schema.classes | schema.properties:
        return False
    return any(shown(store, fact.object) in shown(store, label) for label in objects(store, thing, v.LABEL))


def _declare_by_header(public: Store, schema: Schema, column: NamedNode) -> None:
    """A column's type, unit and link were found in its cells, and would tell of them."""
    for found in (v.TYPE, v.RANGE, v.COMMENT, v.PEOPLE):
        remove(public, column, found)
    header = v.local_name(column.value)
    kinds = [
        iri for iri in schema.classes - schema.domains[column.value] if header in Phrases(schema.names(iri))
    ]
    datatype = next(
        (name for kind, name in _DATATYPES.items() if phrases("sheets", kind).found_in(header)), "string"
    )
    public.add(Quad(column, v.TYPE, v.OBJECT_PROPERTY if kinds else v.DATATYPE_PROPERTY))
    public.add(Quad(column, v.RANGE, NamedNode(min(kinds, default=XSD + datatype))))


def _infer_again(public: Store) -> None:
    """What loading concluded may rest on hidden facts."""
    for node, mark, kind, _ in list(public.quads_for_pattern(None, v.INFERRED, None)):
        public.remove(Quad(node, mark, kind))
        public.remove(Quad(node, v.TYPE, kind))
    infer_classes(public)
    classify(public)
    name_blanks(public)


def _classes_of(store: Store, node: Node) -> set[str]:
    kinds = objects(store, node, v.TYPE)
    return {kind.value for kind in kinds if isinstance(kind, NamedNode) and not is_built_in(kind.value)}


def _hidden_members(schema: Schema, hidden: Hidden) -> set[Node]:
    store, gone = schema.store, set[Node]()
    for iri in hidden.classes:
        open_kinds = schema.below([iri]) - hidden.classes  # a lecturer stays, though also typed as a person
        members = subjects(store, v.TYPE, NamedNode(iri))
        gone.update(node for node in members if not (open_kinds and open_kinds & _classes_of(store, node)))
    terms = set(map(NamedNode, schema.classes | schema.properties))
    for iri in schema.properties:
        predicate, suspects = NamedNode(iri), set[Node]()
        if iri in hidden.properties or schema.domains[iri] & hidden.classes:
            suspects.update(subjects(store, predicate))
        if schema.ranges[iri] & hidden.classes:
            suspects.update(node for node in objects(store, None, predicate) if not isinstance(node, Literal))
        gone.update(node for node in suspects - gone - terms if not _classes_of(store, node))
    for iri in _RESTATEMENTS:
        gone.update(subjects(store, v.TYPE, NamedNode(iri)))
    for iri in hidden.properties:
        restrictions = subjects(store, NamedNode(OWL + "onProperty"), NamedNode(iri))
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
        if isinstance(node, NamedNode) and not node.value.startswith(v.BLANKS):
            asserted = _classes_of(store, node) - {kind.value for kind in objects(store, node, v.INFERRED)}
            if asserted or Quad(node, v.TYPE, v.CLASS) in store:
                return False
        incoming = store.quads_for_pattern(None, None, node)
        return all(quad.subject in gone or quad.predicate in properties for quad in incoming)

    waiting = led_to(quad for quad in store if quad.predicate in properties or quad.subject in gone)
    while found := set(filter(unreached, waiting - gone)):
        gone |= found
        waiting = led_to(quad for node in found for quad in store.quads_for_pattern(node, None, None))


def _rename_rows(public: Store, schema: Schema, iri: str, unseen: frozenset[str]) -> None:
    """Make a sheet's IRIs and composite labels anew, from public values alone.

    Equal rows are read once, so rows that differ only in a hidden cell must become one too.
    """
    keys = schema.values(iri, v.KEY_FROM)
    rows = list(subjects(public, v.TYPE, NamedNode(iri)))
    if unseen.intersection(keys):
        parts = [NamedNode(part) for part in schema.values(iri, v.LABEL_FROM) if part not in unseen]
        unnamed = bool(schema.values(iri, v.UNNAMED))
        for row in rows:
            own = next(objects(public, row, v.LABEL), Literal(""))
            if unnamed or any(own in objects(schema.store, row, NamedNode(key)) for key in keys):
                cells = (sorted(shown(public, value) for value in objects(public, row, p)) for p in parts)
                label = v.LABEL_JOINER.join(filter(None, map(", ".join, cells))) or schema.names(iri)[0]
                public.remove(Quad(row, v.LABEL, own))
                public.add(Quad(row, v.LABEL, Literal(label)))
        stems = {row: f"{iri}/{v.slug(shown(public, row))}" for row in rows}
    else:
        stems = {row: row.value.partition("~")[0] for row in rows}
    renumber(public, stems, merging=True)
