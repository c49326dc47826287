"""The RDF terms that loading and privacy use."""

import re

from pyoxigraph import NamedNode

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
KBQAS = "https://kbqas.example/ns#"
SHEETS = "https://kbqas.example/data/"
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "skos": SKOS, "xsd": XSD, "kbqas": KBQAS}

TYPE = NamedNode(RDF + "type")
LABEL = NamedNode(RDFS + "label")
COMMENT = NamedNode(RDFS + "comment")
DOMAIN = NamedNode(RDFS + "domain")
RANGE = NamedNode(RDFS + "range")
SUBCLASS = NamedNode(RDFS + "subClassOf")
SUBPROPERTY = NamedNode(RDFS + "subPropertyOf")
ALT_LABEL = NamedNode(SKOS + "altLabel")
CLASS = NamedNode(OWL + "Class")
OBJECT_PROPERTY = NamedNode(OWL + "ObjectProperty")
DATATYPE_PROPERTY = NamedNode(OWL + "DatatypeProperty")

UNNAMED = NamedNode(KBQAS + "unnamed")  # a class whose labels describe its rows and are not names
LABEL_FROM = NamedNode(KBQAS + "labelFrom")  # a property whose values went into a class's labels
KEY_FROM = NamedNode(KBQAS + "keyFrom")  # a property whose values went into a class's IRIs
PEOPLE = NamedNode(KBQAS + "people")  # a class whose rows have personal names
TITLE = NamedNode(KBQAS + "title")  # the line above a sheet's header
VISIBILITY = NamedNode(KBQAS + "visibility")  # "public" or "staff"
QUESTION = NamedNode(KBQAS + "question")  # with ANSWER, a written answer
ANSWER = NamedNode(KBQAS + "answer")

LABEL_JOINER = " · "


def slug(text: str) -> str:
    """A text as part of an IRI. Diacritics stay, or Hùng and Hưng would be one person."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:120]


def numbered(iri: str, count: int) -> str:
    return iri if count == 1 else f"{iri}~{count}"
