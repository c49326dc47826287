"""The names inside a label: "Tôn giáo/ tín ngưỡng" holds two, and "NaturalTalent" is two words."""

import re
from collections.abc import Iterator
from itertools import chain

from pyoxigraph import Literal, NamedNode, Quad, Store

from core.ontology.vocabulary import datatype_family
from core.text import split_identifier
from kb.sources import vocabulary as v
from kb.sources.individuals import Node, objects, select, shown
from kb.sources.words import Phrases, entries, phrases

_EITHER = re.compile(entries("sheets")["either_pattern"])
_CLASSES = "VALUES ?kind { owl:Class rdfs:Class } ?x a ?kind"
_PROPERTIES = """
    VALUES ?kind { owl:ObjectProperty owl:DatatypeProperty owl:AnnotationProperty rdf:Property } ?x a ?kind
"""


def alternatives(label: str, is_amount: bool = False) -> list[str]:
    """Both sides of "Tỉnh/Thành phố". After an amount a stroke means "per": "Học phí/năm" is "học phí"."""
    first, *rest = (part.strip() for part in _EITHER.split(re.sub(r"\s*\(.*?\)", "", label)))
    if not rest or not all(re.fullmatch(r"\D{2,}", part) for part in (first, *rest)):
        return []  # "Đ/c", "QĐ 729/2024"
    parts = [first] if is_amount else [first, *rest]
    return [part for part in parts if part not in phrases("sheets", "units")]


def add_alternatives(store: Store) -> None:
    """Give an ontology's classes and properties the names inside their labels."""
    declared = {"classes": list(select(store, _CLASSES)), "properties": list(select(store, _PROPERTIES))}
    taken = {
        shown(store, label).lower()
        for term in chain(*declared.values())
        for naming in (v.LABEL, v.ALT_LABEL)
        for label in objects(store, term, naming)
    }
    for kind, found in declared.items():
        # A converted workbook has its names already.
        terms = [term for term in found if not term.value.startswith(v.SHEETS)]
        store.extend([quad for term in terms for quad in _parts(store, term)])
        for heads in entries("sheets")["heads"][kind]:
            store.extend(_by_head(store, terms, heads, taken))


def _parts(store: Store, term: Node) -> Iterator[Quad]:
    is_amount = any(datatype_family(end.value) == "number" for end in objects(store, term, v.RANGE))
    for label in objects(store, term, v.LABEL):
        if isinstance(label, Literal):
            found = alternatives(label.value, is_amount)
            if label.value.isalpha() and " " in (spaced := split_identifier(label.value)):
                found.append(spaced)
            for text in found:
                yield Quad(term, v.ALT_LABEL, Literal(text.lower(), language=label.language))


def _by_head(store: Store, terms: list[Node], heads: list[str], taken: set[str]) -> list[Quad]:
    """The class "Ngành đào tạo" is "ngành", if all other classes that begin so are below it."""
    listed = Phrases(heads)
    headed = {
        term
        for term in terms
        for label in objects(store, term, v.LABEL)
        if listed.rest_of(shown(store, label)) is not None
    }
    return [
        Quad(term, v.ALT_LABEL, Literal(head))
        for term in headed
        if isinstance(term, NamedNode)
        if headed <= {term, *select(store, f"{term} ^rdfs:subClassOf+ ?x")}
        for head in heads
        if head not in taken
    ]
