"""The standard IRIs that the engine understands."""

from functools import lru_cache

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
KBQAS = "https://kbqas.example/ns#"
STANDARD = (RDF, RDFS, OWL, XSD, SKOS, KBQAS)

TYPE = RDF + "type"
THING = OWL + "Thing"
LABELS = (RDFS + "label", SKOS + "prefLabel")
ALT_LABELS = (SKOS + "altLabel", SKOS + "hiddenLabel")
COMMENTS = (RDFS + "comment", SKOS + "definition")

_NUMBERS = """integer decimal double float int long short byte nonNegativeInteger positiveInteger
    negativeInteger nonPositiveInteger unsignedInt unsignedLong unsignedShort unsignedByte"""
_DATES = "date dateTime dateTimeStamp gYear gYearMonth"
_DATATYPES = {
    **{XSD + name: "number" for name in _NUMBERS.split()},
    **{XSD + name: "date" for name in _DATES.split()},
    XSD + "time": "time",
    XSD + "boolean": "boolean",
}


@lru_cache
def datatype_family(datatype: str) -> str:
    """number, date, time, boolean or text."""
    return _DATATYPES.get(datatype, "text")
