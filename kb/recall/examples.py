"""What recall learns from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.text import normalise
from kb.recall.features import words_of

Kind = Literal["written", "reading", "decline"]

MAX_EXAMPLES = 10_000  # training holds a square table of them: 400 MB at this size


@dataclass(frozen=True)
class Example:
    question: str
    key: str  # names the answer, and is shared by all its examples; ignored for "decline"
    kind: Kind

    @property
    def answer(self) -> str | None:
        """The key, or None for everything that is to be declined."""
        return None if self.kind == "decline" else self.key


def select(examples: Iterable[Example], limit: int = MAX_EXAMPLES) -> list[Example]:
    """Keep the last lesson on each question. Past the limit, the best-stocked answers lose their oldest."""
    latest: dict[str, Example] = {}
    for example in reversed(list(examples)):
        if words_of(example.question):
            spelling = " ".join(normalise(example.question).lower().split())
            latest.setdefault(spelling, example)
    stock: Counter[str | None] = Counter()
    turn = {}
    for example in latest.values():
        stock[example.answer] += 1
        turn[example] = stock[example.answer]
    return sorted(turn, key=turn.__getitem__)[:limit]
