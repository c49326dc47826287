"""The data at a glance: its classes, their properties, and what is hidden or cannot be asked about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pyoxigraph import NamedNode

from core.annotate.phrasebook import LONGEST_PHRASE
from core.ontology.graph import Ontology
from core.ontology.vocabulary import THING, datatype_family
from core.text import tokenise
from kb.facts import Facts
from kb.privacy.public import withheld_facts
from kb.sources import vocabulary as v
from kb.sources.individuals import objects, shown, subjects
from kb.sources.sheets.weekdays import CLASS as WEEKDAY


class Term(NamedTuple):
    iri: str
    name: str
    hidden: bool


class Kind(NamedTuple):
    term: Term
    size: int  # with its subclasses
    properties: list[Term]


class Obstacle(NamedTuple):
    why: str  # a key of `check.obstacles` in the locales
    name: str  # of the class or property
    amount: int
    examples: list[str]


def outline(facts: Facts, language: str) -> list[Kind]:
    """The classes that have members, by name. Things of no class come under owl:Thing."""
    ontology, hidden = facts.staff.ontology, facts.hidden.classes | facts.hidden.properties
    schema = ontology.schema

    def term(iri: str) -> Term:
        return Term(iri, ontology.name(iri, language), iri in hidden)

    columns = defaultdict(list)
    for prop in schema.properties.values():
        for cls in {subject for subject, _ in prop.links}:
            columns[cls].append(term(prop.iri))
    sizes = Counter(schema.types_of.values())
    kinds = [
        Kind(term(cls), size, sorted(columns[cls], key=_by_name))
        for cls in schema.thing_types - _unlisted(facts)
        if (size := sum(count for types, count in sizes.items() if types & schema.subclasses(cls)))
    ]
    return sorted(kinds, key=lambda kind: (kind.term.iri == THING, _by_name(kind.term)))


def hidden_names(facts: Facts) -> list[str]:
    """The hidden classes, then the hidden properties of other classes. It builds no index, to start fast."""
    store, hidden = facts.data.store, facts.hidden

    def name(iri: str) -> str:
        return v.local_name(iri) if (label := shown(store, NamedNode(iri))) == iri else label

    columns = set()
    for iri in hidden.properties:
        owners = {
            node.value for node in objects(store, NamedNode(iri), v.DOMAIN) if isinstance(node, NamedNode)
        }
        if not owners or owners - hidden.classes:
            columns.add(f"{name(iri)} ({name(min(owners))})" if owners else name(iri))
    return [*sorted(map(name, hidden.classes - _unlisted(facts))), *sorted(columns)]


def withheld(facts: Facts, language: str) -> dict[str, list[str]]:
    """By the name of a public property, the things whose text in it is staff-only."""
    found, name = defaultdict(set), facts.staff.ontology.name
    for subject, predicate, _, _ in withheld_facts(facts.data.store, facts.hidden):
        found[name(predicate.value, language)].add(name(subject.value, language))
    return {column: sorted(things) for column, things in found.items()}


def obstacles(facts: Facts, language: str) -> Iterator[Obstacle]:
    """What gets in the way of questions. A sheet's doubtful cells are in the data's notes instead."""
    ontology = facts.staff.ontology
    schema = ontology.schema
    nameless: dict[str, list[str]] = defaultdict(list)
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for iri, types in schema.types_of.items():
        if not types <= schema.unnamed:
            label = ontology.labels(iri)[0]
            words = [token for token in tokenise(label.text) if token.key[0].isalnum()]
            made_up = label.from_iri and (iri.startswith(v.BLANKS) or not any(t.key.isalpha() for t in words))
            if made_up or not 0 < len(words) <= LONGEST_PHRASE:
                nameless[min(types)].append(v.local_name(iri))
            else:
                names[min(types)][label.text] += 1
    for cls, found in sorted(nameless.items()):
        yield Obstacle("no_name", ontology.name(cls, language), len(found), sorted(found))
    for cls, counts in sorted(names.items()):
        if shared := sorted(name for name, count in counts.items() if count > 1):
            yield Obstacle("clashing_names", ontology.name(cls, language), len(shared), shared)
    for iri, prop in schema.properties.items():
        if prop.datatype and not iri.startswith(v.SHEETS) and (others := _other_values(ontology, iri)):
            yield Obstacle("mixed_types", ontology.name(iri, language), others, [])
    empty = sorted(ontology.name(iri, language) for iri, prop in schema.properties.items() if not prop.facts)
    if empty:
        yield Obstacle("no_values", "", len(empty), empty)


def _unlisted(facts: Facts) -> set[str]:
    """The classes that loading made up, which an admin would look for in the file in vain."""
    return {WEEKDAY.value, *(node.value for node in subjects(facts.data.store, v.GROUPING))}


def _other_values(ontology: Ontology, prop: str) -> int:
    """How many of a property's values are not of the kind that most are."""
    rows = ontology.select(f"SELECT ?t (COUNT(*) AS ?n) {{ ?s <{prop}> ?o }} GROUP BY (DATATYPE(?o) AS ?t)")
    family = ontology.schema.properties[prop].datatype
    return sum(int(count.value) for kind, count in rows if not kind or datatype_family(kind.value) != family)


def _by_name(term: Term) -> tuple[list[str], str]:
    return [token.key for token in tokenise(term.name)], term.iri
