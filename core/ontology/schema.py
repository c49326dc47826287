"""The shape of an ontology, as declared and as its data shows it.

Mapping works on a small graph of types. A thing's types are its asserted classes; a value's type is the
property that holds it, so that a price and a page count are told apart like any two classes.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pyoxigraph import BlankNode, Literal, NamedNode, Store

from core.answer.values import value_of
from core.meaning import Step
from core.ontology.vocabulary import KBQAS, OWL, RDF, RDFS, STANDARD, THING, TYPE, XSD, datatype_family

Types = frozenset[str]
UNTYPED: Types = frozenset({THING})
_YEAR = re.compile(r"\d{3,4}")
SHARERS = 10  # things to a number, on average, from which the numbers are worth keeping in order


@dataclass
class Property:
    iri: str
    datatype: str | None = None  # its family; None if the property links things
    transitive: bool = False
    domain: Types = frozenset()  # as declared, with subclasses
    range: Types = frozenset()
    asserted_as: list[Step] = field(default_factory=list)  # itself, its sub-properties and inverses
    links: Counter[tuple[str, str]] = field(default_factory=Counter)  # facts by subject and object type
    facts: int = 0
    subjects: int = 0
    objects: int = 0
    has_strays: bool = False  # facts about things of no class, which `links` and the counts leave out
    may_be_years: bool = True  # false if it has numbers, and none of them is a likely year
    ladder: tuple["Rung", ...] = ()  # its numbers in order, if many things share each


class Rung(NamedTuple):
    number: float
    literal: str  # as the store writes it
    facts: int


class _Usage(NamedTuple):
    facts: int
    subjects: int
    objects: int
    links: Counter[tuple[str, str]]
    has_strays: bool


class Schema:
    def __init__(self, store: Store) -> None:
        self.types_of = _asserted_types(store)
        self._parents = _pairs(store, RDFS + "subClassOf", OWL + "equivalentClass")
        self.sizes: Counter[str] = Counter()
        for types, count in Counter(self.types_of.values()).items():
            self.sizes.update(dict.fromkeys(types, count))
        declared = {*_instances(store, OWL + "Class"), *_instances(store, RDFS + "Class")}
        related = {cls for pair in self._parents for cls in pair}
        self.classes: Types = frozenset(_own(declared | related | self.sizes.keys()))
        self._subclasses = _descendants(self.classes, self._parents)
        self.unnamed: Types = frozenset(
            quad.subject.value  # type: ignore[union-attr]
            for quad in store.quads_for_pattern(None, NamedNode(KBQAS + "unnamed"), Literal(True))
        )
        self.same_as: dict[str, Step] = {}  # a property that is only another's inverse
        self.properties = self._read_properties(store)
        # Blank nodes have been counted, but no question can name one, and every load renames them.
        self.types_of = {iri: types for iri, types in self.types_of.items() if ":" in iri}
        self.thing_types: Types = self.classes | UNTYPED
        self.all_types: Types = self.thing_types | self.value_types()

    def subclasses(self, cls: str) -> Types:
        """The class and all below it."""
        return self._subclasses.get(cls, frozenset({cls}))

    def superclasses(self, types: Iterable[str]) -> list[str]:
        """These classes and all above them, the narrowest first."""
        above = [cls for cls, below in self._subclasses.items() if not below.isdisjoint(types)]
        return sorted(above, key=lambda cls: (len(self._subclasses[cls]), cls))

    def value_types(self, *families: str) -> Types:
        """The value types of these datatype families, or of all."""
        found = self.properties.values()
        return frozenset(p.iri for p in found if p.datatype and (not families or p.datatype in families))

    def _read_properties(self, store: Store) -> dict[str, Property]:
        kinds = (OWL + "ObjectProperty", OWL + "DatatypeProperty", RDF + "Property")
        declared = {iri for kind in kinds for iri in _instances(store, kind)}
        used = {row[0].value for row in store.query("SELECT DISTINCT ?p { ?s ?p ?o }")}  # type: ignore
        found = {iri: self._declared(store, iri) for iri in sorted(_own(declared | used))}
        own_facts = {iri: self._observe(store, prop) for iri, prop in found.items()}
        for iri, steps in _entailing_steps(store, found).items():
            prop = found[iri]
            prop.asserted_as = [step for step in steps if own_facts[step.property].facts] or [Step(iri)]
            prop.ladder = prop.ladder if prop.asserted_as == [Step(iri)] else ()
            for step in prop.asserted_as:
                facts, subjects, objects, links, has_strays = own_facts[step.property]
                prop.has_strays |= has_strays
                prop.datatype = prop.datatype or found[step.property].datatype
                prop.facts += facts
                prop.subjects += subjects if step.forward else objects
                prop.objects += objects if step.forward else subjects
                for (source, target), count in links.items():
                    ends = (source, target) if step.forward else (target, source)
                    prop.links[(source, iri) if prop.datatype else ends] += count
        for first, second in _pairs(store, OWL + "inverseOf"):
            if first in found and second in found and first != second and second not in self.same_as:
                minor, major = sorted((first, second), key=lambda iri: (own_facts[iri].facts, iri))
                self.same_as[minor] = Step(major, forward=False)
                found[major].transitive |= found[minor].transitive
        return {iri: prop for iri, prop in found.items() if prop.facts or iri in declared}

    def _declared(self, store: Store, iri: str) -> Property:
        node = NamedNode(iri)
        kinds = {str(quad.object)[1:-1] for quad in store.quads_for_pattern(node, NamedNode(TYPE), None)}
        domain, ranges = (list(_classes_in(store, node, RDFS + end)) for end in ("domain", "range"))
        datatypes = [each for each in ranges if each.startswith(XSD)]
        is_value = bool(datatypes) or OWL + "DatatypeProperty" in kinds
        return Property(
            iri,
            datatype=datatype_family(datatypes[0] if datatypes else "") if is_value else None,
            transitive=OWL + "TransitiveProperty" in kinds,
            domain=frozenset().union(*map(self.subclasses, _own(domain))),
            range=frozenset().union(*map(self.subclasses, _own(ranges))),
        )

    def _observe(self, store: Store, prop: Property) -> _Usage:
        """Count a property's facts, subjects and objects. The data has the last word on its datatype."""
        subjects, types_of, has_strays = set(), self.types_of, False
        objects: dict[Any, int] = defaultdict(int)
        ends: dict[tuple[Types, Types | str], int] = defaultdict(int)
        for quad in store.quads_for_pattern(None, NamedNode(prop.iri), None):
            subject, value = quad.subject.value, quad.object  # type: ignore[union-attr]
            if (source := types_of.get(subject)) is None:
                has_strays = True
                continue
            subjects.add(subject)
            objects[value] += 1
            if type(value) is Literal:
                ends[source, value.datatype.value] += 1
            else:
                ends[source, types_of.get(value.value, UNTYPED)] += 1  # type: ignore[union-attr]
        families: Counter[str | None] = Counter()
        links: Counter[tuple[str, str]] = Counter()
        for (source, target), count in ends.items():
            families[datatype_family(target) if isinstance(target, str) else None] += count
            targets = [prop.iri] if isinstance(target, str) else target
            links.update({(start, end): count for start in source for end in targets})
        if families:
            prop.datatype = families.most_common(1)[0][0]
        if prop.datatype == "number" and objects:
            prop.may_be_years = any(_YEAR.fullmatch(each.value) for each in objects)
        if prop.datatype == "number" and not has_strays and len(objects) * SHARERS <= len(subjects):
            prop.ladder = _ladder(objects)
        return _Usage(sum(ends.values()), len(subjects), len(objects), links, has_strays)


def _ladder(facts: Mapping[Any, int]) -> tuple[Rung, ...]:
    """Empty unless every value is a number."""
    rungs = []
    for term, count in facts.items():
        if (
            type(number := value_of(term)) is bool
            or not isinstance(number, int | float)
            or math.isnan(number)
        ):
            return ()
        rungs.append(Rung(number, str(term), count))
    return tuple(sorted(rungs))


def _own(iris: Iterable[str]) -> list[str]:
    return [iri for iri in iris if not iri.startswith(STANDARD)]


def _instances(store: Store, cls: str) -> list[str]:
    quads = store.quads_for_pattern(None, NamedNode(TYPE), NamedNode(cls))
    return [quad.subject.value for quad in quads if isinstance(quad.subject, NamedNode)]


def _asserted_types(store: Store) -> dict[str, Types]:
    """Every individual's classes. Equal sets are shared, as most individuals have one of a few."""
    found: dict[str, Types] = {}
    shared: dict[Types, Types] = {frozenset(): UNTYPED}
    for subject, _, cls, _ in store.quads_for_pattern(None, NamedNode(TYPE), None):
        if isinstance(cls, NamedNode) and isinstance(subject, NamedNode | BlankNode):
            own = _own([cls.value])
            if own or cls.value in (OWL + "NamedIndividual", THING):
                iri = sys.intern(subject.value)  # one copy serves every index
                types = (found.get(iri, UNTYPED) - UNTYPED).union(own)
                found[iri] = shared.setdefault(types, types)
    return found


def _pairs(store: Store, predicate: str, both_ways: str | None = None) -> list[tuple[str, str]]:
    pairs = [
        (subject.value, value.value)
        for subject, _, value, _ in store.quads_for_pattern(None, NamedNode(predicate), None)
        if isinstance(subject, NamedNode) and isinstance(value, NamedNode)
    ]
    equivalent = _pairs(store, both_ways) if both_ways else []
    return sorted(pairs + equivalent + [(second, first) for first, second in equivalent])


def _descendants(nodes: Iterable[str], child_and_parent: Iterable[tuple[str, str]]) -> dict[str, Types]:
    children = defaultdict(list)
    for child, parent in child_and_parent:
        children[parent].append(child)
    closure = {}
    for node in nodes:
        reached = [node]
        for each in reached:
            reached += [child for child in children[each] if child not in reached]
        closure[node] = frozenset(reached)
    return closure


def _classes_in(store: Store, prop: NamedNode, predicate: str) -> Iterator[str]:
    """A domain's or range's classes, with unions opened."""
    query = f"SELECT ?c {{ {prop} <{predicate}>/(<{OWL}unionOf>/<{RDF}rest>*/<{RDF}first>)* ?c }}"
    return (row[0].value for row in store.query(query) if isinstance(row[0], NamedNode))  # type: ignore


def _entailing_steps(store: Store, properties: Mapping[str, Property]) -> dict[str, list[Step]]:
    """For each property, the steps whose facts are its facts too."""
    implied_by = defaultdict(list)
    for narrow, broad in _pairs(store, RDFS + "subPropertyOf", OWL + "equivalentProperty"):
        implied_by[broad].append(Step(narrow))
    symmetric = [(iri, iri) for iri in _instances(store, OWL + "SymmetricProperty")]
    for first, second in _pairs(store, OWL + "inverseOf") + symmetric:
        implied_by[first].append(Step(second, forward=False))
        implied_by[second].append(Step(first, forward=False))
    closure = {}
    for iri in properties:
        reached = [Step(iri)]
        for step in reached:
            for other in implied_by[step.property]:
                entailing = other if step.forward else other.turned()
                if entailing not in reached and other.property in properties:
                    reached.append(entailing)
        closure[iri] = reached
    return closure
