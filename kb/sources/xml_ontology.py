"""RDF/XML and OWL/XML. Neither library bounds entities or nesting, so expat looks the file over first."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree
from xml.parsers import expat
from xml.sax import SAXParseException

import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse
from rdflib.exceptions import ParserError

from core.ontology.vocabulary import OWL, RDF
from kb.sources import limits
from kb.sources.faults import FileError


def quads(name: str, path: Path, base: str) -> Iterator[Quad]:
    content = path.read_bytes()
    found = _Inspection(name, content)
    return _owl_xml(name, content, found.lines, base) if found.is_owl_xml else _rdf_xml(name, content, base)


def _rdf_xml(name: str, content: bytes, base: str) -> Iterator[Quad]:
    graph = rdflib.Graph(store="SimpleMemory")
    try:
        graph.parse(data=content, format="xml", publicID=base)
        for subject, predicate, value in graph:
            yield Quad(_term(subject), _term(predicate), _term(value))
    except (ParserError, SAXParseException, ValueError) as error:
        place = re.match(r".*?:(\d+):\d+: (.*)", str(error))
        line, cause = place.groups() if place else (None, error)
        raise FileError(name, "parser", line=line, cause=cause) from error


class _Inspection:
    def __init__(self, name: str, content: bytes) -> None:
        self._name = name
        self._depth = 0
        self.lines: list[int] = []  # on which each element starts
        self._root = ""
        self._has_rdf_attributes = False
        self._entity_lengths = dict.fromkeys(("amp", "lt", "gt", "quot", "apos"), 1)
        self._parser = expat.ParserCreate(namespace_separator="")
        self._parser.StartElementHandler = self._enter
        self._parser.EndElementHandler = self._leave
        self._parser.EntityDeclHandler = self._declare
        try:
            self._parser.Parse(content, True)
        except expat.ExpatError as error:
            raise FileError(name, "parser", line=error.lineno, cause=expat.ErrorString(error.code)) from error
        except (LookupError, ValueError) as error:
            raise FileError(name, "declared_encoding", line=1, cause=error) from error
        self.is_owl_xml = self._root == OWL + "Ontology" and not self._has_rdf_attributes
        if not (self.is_owl_xml or self._has_rdf_attributes or self._root == RDF + "RDF"):
            raise FileError(name, "other_xml")

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._root:
            self._root = tag
            self._has_rdf_attributes = any(key.startswith(RDF) for key in attributes)
        self.lines.append(self._parser.CurrentLineNumber)
        self._depth += 1
        if self._depth > limits.NESTING:
            limits.enforce(self._name, self._depth, limits.NESTING, "nesting", line=self._line)

    def _leave(self, _tag: str) -> None:
        self._depth -= 1

    def _declare(self, entity: str, _is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise FileError(self._name, "outside_entity", line=self._line, entity=entity)
        used = re.findall(r"&([^#;\s]+);", value)
        length = len(value) + sum(self._entity_lengths.get(other, limits.ENTITY_LENGTH) for other in used)
        limits.enforce(self._name, length, limits.ENTITY_LENGTH, "entity", line=self._line)
        self._entity_lengths.setdefault(entity, length)


def _owl_xml(name: str, content: bytes, lines: list[int], base: str) -> Iterator[Quad]:
    import pyhornedowl

    # The library knows neither entities nor encodings, and canonical XML has none.
    text = ElementTree.canonicalize(content).replace('nodeID="_:', 'nodeID="')
    try:
        ontology = pyhornedowl.open_ontology_from_string(text, "owx")
        triples = ontology.save_to_string("nt")  # type: ignore[arg-type]  # its stub omits this format
    except ValueError as error:
        cause, line = " ".join(str(error).split()), None
        if position := re.search(r"(?:BytePosition\(|ByteSpan\(\d+\.\.)(\d+)", cause):
            opened = len(re.findall(rb"<[^/?]", text.encode()[: int(position[1])]))
            line = lines[max(0, opened - 1)]
        raise FileError(name, "owl_xml", line=line, cause=cause) from error
    yield from parse(triples, RdfFormat.TURTLE, base_iri=base, rename_blank_nodes=True)


def _term(node: rdflib.term.Node) -> Any:
    if isinstance(node, rdflib.Literal):
        datatype = _term(node.datatype) if node.datatype else None
        return Literal(str(node), language=node.language, datatype=datatype)
    if isinstance(node, rdflib.BNode):
        return BlankNode(str(node))
    # Editors let spaces and the like into IRIs, which the store refuses.
    return NamedNode(
        re.sub(r'[\s<>"{}|\\^`\[\]]|%(?![0-9A-Fa-f]{2})', lambda found: quote(found[0]), str(node))
    )
