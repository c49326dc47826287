"""The RDF terms that loading and privacy use, as nodes."""

import re
from urllib.parse import unquote

from pyoxigraph import NamedNode

from core.ontology.vocabulary import KBQAS, OWL, RDF, RDFS, SKOS, XSD

SHEETS = "https://kbqas.example/data/"
BLANKS = "https://kbqas.example/blank/"  # individuals that were blank nodes
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "skos": SKOS, "xsd": XSD, "kbqas": KBQAS}

TYPE = NamedNode(RDF + "type")
LABEL = NamedNode(RDFS + "label")
COMMENT = NamedNode(RDFS + "comment")
DOMAIN = NamedNode(RDFS + "domain")
RANGE = NamedNode(RDFS + "range")
SUBCLASS = NamedNode(RDFS + "subClassOf")
ALT_LABEL = NamedNode(SKOS + "altLabel")
CLASS = NamedNode(OWL + "Class")
OBJECT_PROPERTY = NamedNode(OWL + "ObjectProperty")
DATATYPE_PROPERTY = NamedNode(OWL + "DatatypeProperty")

UNNAMED = NamedNode(KBQAS + "unnamed")  # a class whose labels describe its rows and are not names
LABEL_FROM = NamedNode(KBQAS + "labelFrom")  # a property whose values went into a class's labels
KEY_FROM = NamedNode(KBQAS + "keyFrom")  # a property whose values went into a class's IRIs
PEOPLE = NamedNode(KBQAS + "people")  # a class whose rows, or a column whose cells, are personal names
GROUPING = NamedNode(KBQAS + "grouping")  # a class that is no sheet, but stands over sheets of like rows
TITLE = NamedNode(KBQAS + "title")  # the line above a sheet's header
INFERRED = NamedNode(KBQAS + "inferred")  # an individual's class that was concluded, not stated
VISIBILITY = NamedNode(KBQAS + "visibility")  # "public" or "staff"
QUESTION = NamedNode(KBQAS + "question")  # with ANSWER, a written answer
ANSWER = NamedNode(KBQAS + "answer")

LABEL_JOINER = " · "


def slug(text: str) -> str:
    """A text as part of an IRI. Diacritics stay, or Hùng and Hưng would be one person."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:120]


def numbered(iri: str, count: int) -> str:
    return iri if count == 1 else f"{iri}~{count}"


def local_name(iri: str) -> str:
    return unquote(re.split(r"[#/:]", iri.rstrip("#/"))[-1])
