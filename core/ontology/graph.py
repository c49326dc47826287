"""An ontology as the engine uses it: names for people to read, and the one place where queries run."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from core.ontology.schema import Schema
from core.ontology.sitting import Rows, current_sitting
from core.ontology.vocabulary import ALT_LABELS, COMMENTS, LABELS
from core.text import key_of, split_identifier, tokenise


class Label(NamedTuple):
    text: str
    language: str | None = None
    from_iri: bool = False

    @property
    def marks_unknown(self) -> bool:
        return self.from_iri and self.text.isascii()


class Ontology:
    def __init__(
        self, store: Store, name_words: Iterable[str] = (), hidden: frozenset[str] = frozenset()
    ) -> None:
        """A property labelled with one of `name_words` names the individuals that have no label.

        `hidden` are the classes and properties whose facts were left out of this store as staff-only.
        """
        self._store = store
        self.schema = Schema(store)
        self.hidden = hidden
        self._main = self._texts(LABELS)
        self._others = self._texts(ALT_LABELS)
        self._comments = self._texts(COMMENTS)
        self.name_properties = self._find_name_properties(frozenset(name_words))
        self._main = self._texts(self.name_properties) | self._main

    def select(self, sparql: str) -> Rows:
        return current_sitting().rows(sparql, self._run)

    def _run(self, sparql: str) -> Rows:
        solutions = self._store.query(sparql)
        assert isinstance(solutions, QuerySolutions)
        return [tuple(solution) for solution in solutions]

    def labels(self, iri: str) -> tuple[Label, ...]:
        """Everything that the node is called, its main names first."""
        return (self._main.get(iri) or _from_iri(iri)) + self._others.get(iri, ())

    def name(self, iri: str, language: str) -> str:
        """What to call the node in front of someone who reads this language."""
        if iri.startswith('"'):
            return str(self.select(f"SELECT ?text {{ BIND({iri} AS ?text) }}")[0][0].value)
        if main := self._main.get(iri):
            return _best(main, language).text
        made_up = _from_iri(iri)[0].text
        return made_up.lower() if iri in self.schema.properties else made_up

    def comment(self, iri: str, language: str) -> str | None:
        comments = self._comments.get(iri)
        return _best(comments, language).text if comments else None

    def text_values(self, prop: str) -> Iterator[tuple[str, Literal]]:
        """Each individual that has this text property, with its value."""
        for quad in self._store.quads_for_pattern(None, NamedNode(prop), None):
            if type(value := quad.object) is Literal and type(subject := quad.subject) is NamedNode:
                yield sys.intern(subject.value), value

    def _texts(self, predicates: Iterable[str]) -> dict[str, tuple[Label, ...]]:
        """Every node's texts, in the order of the predicates. Namesakes share theirs."""
        found: dict[str, list[tuple[int, Label]]] = {}
        for rank, predicate in enumerate(predicates):
            for iri, value in self.text_values(predicate):
                if text := " ".join(value.value.split()):
                    language = value.language and sys.intern(value.language)
                    found.setdefault(iri, []).append((rank, Label(text, language)))
        shared: dict[tuple[Label, ...], tuple[Label, ...]] = {}
        texts = {}
        for iri, ranked in found.items():
            ranked.sort(key=lambda pair: (pair[0], pair[1].text, pair[1].language or ""))
            labels = tuple([label for _, label in ranked])
            texts[iri] = shared.setdefault(labels, labels)
        return texts

    def _find_name_properties(self, name_words: frozenset[str]) -> list[str]:
        """Those called just "name" come before those called "name of the book"."""
        found = []
        for iri in self.schema.value_types("text"):
            keys = [key_of(tokenise(label.text)) for label in self.labels(iri)]
            rest = [
                len(key) - len(word)
                for key in keys
                for word in name_words
                if f"{key} ".startswith(f"{word} ") or key.endswith(f" {word}")
            ]
            if rest:
                found.append((min(rest), iri))
        return [iri for _, iri in sorted(found)]


def _best(labels: tuple[Label, ...], language: str) -> Label:
    if len(labels) == 1:
        return labels[0]

    def distance(label: Label) -> int:
        return 1 if label.language is None else 0 if label.language.startswith(language) else 2

    return min(labels, key=distance)


def _from_iri(iri: str) -> tuple[Label, ...]:
    local_name = re.split(r"[#/:]", iri.rstrip("/#"))[-1]
    written = unquote(local_name)
    forms = [split_identifier(written) or local_name]
    if "_" in written.strip("_"):  # beside underscores, a capital may be inside a word: Ann_McDonald
        forms.append(" ".join(written.replace("_", " ").split()))
    return tuple(Label(form, from_iri=True) for form in dict.fromkeys(forms))
