"""What reading the operator's files yields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from pyoxigraph import Store

Progress = Callable[[str, int, int], None]
"""Told the file or sheet in hand, how much of the work on it is done, and the whole."""


@dataclass(frozen=True)
class Written:
    """One row of a question-and-answer sheet."""

    question: str
    answer: str
    source: str


@dataclass(frozen=True)
class Note:
    """Something that the operator should know, though the file was read."""

    kind: str  # a key of the `data_notes` locale topic, whose sentence takes `source` and the details
    source: str
    details: Mapping[str, str | int]  # places and headers only: a cell's value may be private


@dataclass(frozen=True)
class Source:
    name: str
    date: date  # when the file was last changed
    triples: int
    written: int = 0
    # The classes and properties that it fills; not kept for a lone ontology.
    terms: frozenset[str] = frozenset()


@dataclass
class Data:
    store: Store = field(default_factory=Store)
    written: list[Written] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
