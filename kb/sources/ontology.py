"""Loads ontology files. pyoxigraph reads the text formats; XML goes through `xml_ontology`."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad, QuerySolutions, RdfFormat, Store, parse

from core.ontology.vocabulary import OWL, STANDARD
from kb.sources import limits
from kb.sources.data import Note, Written
from kb.sources.faults import FileError
from kb.sources.vocabulary import ANSWER, QUESTION, TYPE

SUFFIXES = (".ttl", ".owl", ".owx", ".rdf", ".rdfs", ".xml", ".nt", ".jsonld", ".json")
# For relative IRIs. It is not the file's path, so that they survive a move.
BASE = "https://kbqas.example/ontology/"


def load(store: Store, name: str, path: Path, suffix: str) -> None:
    try:
        if suffix in (".jsonld", ".json"):
            _load_json(store, name, path)
        elif suffix in (".ttl", ".nt") or (suffix == ".owl" and not _is_xml(path)):
            _load_turtle(store, name, path)
        else:
            from kb.sources import xml_ontology

            store.bulk_extend(xml_ontology.quads(name, path, BASE))
    except SyntaxError as error:
        cause = " ".join(error.msg.split(": ", 1)[-1].split())
        raise FileError(name, "parser", line=error.lineno, cause=cause) from error


def imports(store: Store) -> list[str]:
    return [
        str(quad.object)[1:-1] for quad in store.quads_for_pattern(None, NamedNode(OWL + "imports"), None)
    ]


def uses(store: Store) -> Counter[str]:
    """How many members each class has, and how many facts each property."""
    rows = store.query("SELECT ?t (COUNT(*) AS ?n) { { ?s a ?t } UNION { ?s ?t ?o } } GROUP BY ?t")
    assert isinstance(rows, QuerySolutions)
    named = [(term.value, int(count.value)) for term, count in rows if isinstance(term, NamedNode)]
    return Counter({iri: count for iri, count in named if not iri.startswith(STANDARD)})


def missing_imports(store: Store, importers: Mapping[str, str]) -> Iterator[Note]:
    """A note for each imported IRI that none of the loaded files declares."""
    declared = [quad.subject for quad in store.quads_for_pattern(None, TYPE, NamedNode(OWL + "Ontology"))]
    versions = [quad.object for quad in store.quads_for_pattern(None, NamedNode(OWL + "versionIRI"), None)]
    present = {node.value.rstrip("/#") for node in (*declared, *versions) if isinstance(node, NamedNode)}
    for iri, source in sorted(importers.items()):
        if iri.rstrip("/#") not in present:
            yield Note("missing_import", source, {"iri": iri})


def take_written(store: Store, name: str) -> list[Written]:
    """Move the written answers out of the store: they are not facts."""
    questions, answers = (list(store.quads_for_pattern(None, term, None)) for term in (QUESTION, ANSWER))
    said = {quad.subject: quad.object.value for quad in answers if isinstance(quad.object, Literal)}
    for quad in (*questions, *answers):
        store.remove(quad)
    return [
        Written(quad.object.value, said[quad.subject], name)
        for quad in questions
        if quad.subject in said and isinstance(quad.object, Literal)
    ]


def _is_xml(path: Path) -> bool:
    """Turtle may open with <an-iri> too, but an IRI holds no space, whereas a root tag must."""
    with path.open("rb") as file:
        start = file.read(4096).removeprefix(codecs.BOM_UTF8).lstrip()
    tag = start.partition(b">")[0]
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or (
        tag.startswith(b"<") and (tag.startswith(b"<!") or len(tag.split()) > 1)
    )


def _load_turtle(store: Store, name: str, path: Path) -> None:
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    if b"<<" in content:  # triples quoted in triples, deeply enough, overflow the store's stack
        steps = (1 if mark == b"<<" else -1 for mark in re.findall(rb"<<|>>", content))
        limits.enforce(name, max(accumulate(steps)), limits.NESTING, "nesting")
    store.load(content, RdfFormat.TURTLE, base_iri=BASE)


def _load_json(store: Store, name: str, path: Path) -> None:
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    try:
        _check_json(name, json.loads(content))
    except RecursionError:
        limits.enforce(name, limits.NESTING + 1, limits.NESTING, "nesting")
    except json.JSONDecodeError as error:
        raise FileError(name, "parser", line=error.lineno, cause=error.msg) from error
    except UnicodeDecodeError as error:
        raise FileError(name, "encoding") from error
    quads = parse(content, RdfFormat.JSON_LD, base_iri=BASE, rename_blank_nodes=True)
    store.bulk_extend(Quad(quad.subject, quad.predicate, quad.object) for quad in quads)


def _check_json(name: str, value: Any, depth: int = 0, key: str = "") -> None:
    limits.enforce(name, depth, limits.NESTING, "nesting")
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            _check_json(name, inner, depth + 1, inner_key)
    elif isinstance(value, list):
        for inner in value:
            _check_json(name, inner, depth + 1, key)
    elif isinstance(value, str) and key in ("@context", "@import"):
        raise FileError(name, "outside_context", context=value)
