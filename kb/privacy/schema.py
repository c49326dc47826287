"""A store's classes and properties as privacy needs them, whether they are declared or only used."""

from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from core.ontology.vocabulary import KBQAS, OWL, RDF, RDFS, SKOS, XSD, datatype_family
from kb.sources import vocabulary as v

_BUILT_IN = (RDF, RDFS, OWL, XSD, KBQAS, v.ALT_LABEL.value, SKOS + "prefLabel")


def is_built_in(iri: str) -> bool:
    return iri.startswith(_BUILT_IN)


def reach(starts: Iterable[str], edges: Iterable[tuple[str, str]]) -> set[str]:
    """The starts and all that the edges lead to from them. Cycles do no harm."""
    onward: dict[str, list[str]] = {}
    for start, end in edges:
        onward.setdefault(start, []).append(end)
    found, waiting = set(), list(starts)
    while waiting:
        if (iri := waiting.pop()) not in found:
            found.add(iri)
            waiting += onward.get(iri, ())
    return found


class Schema:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.subclasses = self._pairs("?b rdfs:subClassOf|owl:equivalentClass|^owl:equivalentClass ?a")
        # Inverses and equivalents count too: they would give the same facts away.
        self.subproperties = self._pairs(
            "?b rdfs:subPropertyOf|owl:inverseOf|^owl:inverseOf"
            "|owl:equivalentProperty|^owl:equivalentProperty ?a"
        )
        self.defining = self._pairs(
            "?r owl:onProperty ?b . ?a (owl:equivalentClass|owl:intersectionOf|owl:unionOf"
            "|owl:someValuesFrom|rdf:rest|rdf:first)+ ?r"
        )
        self.properties = self._terms("{ ?s ?a ?o } UNION { ?a rdfs:domain|rdfs:range ?o }")
        self.properties |= self._terms("{ ?a a owl:ObjectProperty } UNION { ?a a owl:DatatypeProperty }")
        self.domains = {iri: self._ends(iri, "rdfs:domain", f"?s <{iri}> ?o") for iri in self.properties}
        self.ranges = {iri: self._ends(iri, "rdfs:range", f"?o <{iri}> ?s") for iri in self.properties}
        self.classes = self._terms("{ ?s a ?a } UNION { ?a a owl:Class } UNION { ?a a rdfs:Class }")
        self.classes.update(*self.subclasses, *self.domains.values(), *self.ranges.values())
        self.groupings = self._terms(f"?a {v.GROUPING} ?marked")

    def below(self, classes: Iterable[str]) -> set[str]:
        return reach(classes, self.subclasses)

    def above(self, classes: Iterable[str]) -> set[str]:
        return reach(classes, ((child, parent) for parent, child in self.subclasses))

    def values(self, iri: str, predicate: NamedNode) -> list[str]:
        found = self.store.quads_for_pattern(NamedNode(iri), predicate, None)
        return sorted(quad.object.value for quad in found if isinstance(quad.object, Literal | NamedNode))

    def names(self, iri: str) -> list[str]:
        return self.values(iri, v.LABEL) + self.values(iri, v.ALT_LABEL) or [v.local_name(iri)]

    def holds_text(self, iri: str) -> bool:
        families = set(map(datatype_family, self.values(iri, v.RANGE)))
        return not self.ranges[iri] and not families & {"number", "boolean"}

    def _ends(self, iri: str, declaration: str, use: str) -> set[str]:
        declared = f"<{iri}> {declaration} ?c . ?c (owl:unionOf/rdf:rest*/rdf:first)? ?a"
        if any(end.startswith(XSD) for end in self.values(iri, v.RANGE)) and declaration == "rdfs:range":
            return set()
        return self._terms(declared) or self._terms(f"{use} . ?s a ?a")

    def _terms(self, pattern: str) -> set[str]:
        return {row[0] for row in self._select("?a", pattern)}

    def _pairs(self, pattern: str) -> list[tuple[str, str]]:
        return [(a, b) for a, b in self._select("?a ?b", pattern)]

    def _select(self, variables: str, pattern: str) -> list[list[str]]:
        rows = self.store.query(f"SELECT DISTINCT {variables} {{ {pattern} }}", prefixes=v.PREFIXES)
        assert isinstance(rows, QuerySolutions)
        return [
            [term.value for term in row]
            for row in rows
            if all(isinstance(term, NamedNode) and not is_built_in(term.value) for term in row)
        ]
