"""The RDF terms that loading and privacy use."""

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
VISIBILITY = NamedNode(KBQAS + "visibility")  # "public" or "staff"
