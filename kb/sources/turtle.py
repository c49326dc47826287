"""Writes loaded data as Turtle, written answers included."""

from collections.abc import Mapping

import rdflib
from pyoxigraph import Literal, NamedNode

from core.errors import InputError
from core.ontology.vocabulary import XSD
from kb.sources.data import Data
from kb.sources.vocabulary import ANSWER, PREFIXES, QUESTION, VISIBILITY


def as_turtle(data: Data, visibility: Mapping[str, str]) -> bytes:
    """Admins' choices of `visibility` become annotations, so that they hold when the file is loaded."""
    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for quad in data.store:
        subject, predicate, value = (
            _rdflib_term(term) for term in (quad.subject, quad.predicate, quad.object)
        )
        graph.add((subject, predicate, value))
    for iri, choice in visibility.items():
        graph.set((rdflib.URIRef(iri), rdflib.URIRef(VISIBILITY.value), rdflib.Literal(choice)))
    for number, written in enumerate(data.written):
        pair = rdflib.BNode(f"written{number:07}")
        graph.add((pair, rdflib.URIRef(QUESTION.value), rdflib.Literal(written.question)))
        graph.add((pair, rdflib.URIRef(ANSWER.value), rdflib.Literal(written.answer)))
    try:
        return graph.serialize(format="turtle", encoding="utf-8")
    except RecursionError as error:
        raise InputError("the data's blank nodes are nested too deeply to be written as Turtle") from error


def _rdflib_term(term: object) -> rdflib.term.Identifier:
    if isinstance(term, Literal):
        plain = term.language or term.datatype.value == XSD + "string"
        return rdflib.Literal(
            term.value, term.language, None if plain else term.datatype.value, normalize=False
        )
    return rdflib.URIRef(term.value) if isinstance(term, NamedNode) else rdflib.BNode(str(term)[2:])
