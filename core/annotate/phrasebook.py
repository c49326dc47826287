"""An index of phrases that forgives missing diacritics but takes typed ones as evidence."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from core.text import Phrase, key_of

Tag = TypeVar("Tag", bound=Hashable)
Marks = tuple[str, ...]

MISSING_MARKS_COST = 0.5  # only where the asker types diacritics elsewhere
WRONG_MARKS_COST = 1.2
LONGEST_PHRASE = 24  # tokens


class Spelling(Struct, frozen=True):
    """One way to take a typed token: as it is, as an abbreviation, as an inflection or as a typo."""

    keys: tuple[str, ...]
    marks: Marks
    cost: float = 0.0
    doubtful: bool = False


class Lattice(NamedTuple):
    spellings: Sequence[Sequence[Spelling]]  # for each token
    accented: bool


class Hit(Struct, Generic[Tag], frozen=True):
    start: int
    end: int
    tag: Tag
    iris: Sequence[str]
    cost: float
    near: bool  # a typed diacritic or a real word had to be changed


class Phrasebook(Generic[Tag]):
    def __init__(self) -> None:
        # Each phrase's variants (its diacritics and a tag), each followed by its one IRI or a list of them.
        # Most phrases are one person's code, and a dict of lists for each would double the index.
        self._entries: dict[str, tuple[Any, ...]] = {}
        self._variants: dict[tuple[Marks | None, Tag], tuple[Marks | None, Tag]] = {}  # each held once
        self._pairs: set[tuple[str, str]] = set()
        self.vocabulary: set[str] = set()

    def add(self, phrase: Phrase, tag: Tag, *iris: str, any_marks: bool = False) -> None:
        """`any_marks` is for phrases whose diacritics are not known, such as those made from IRIs."""
        keys = [token.key for token in phrase]
        marks = None if any_marks else tuple([token.marks for token in phrase])
        variant = self._variants.setdefault((marks, tag), (marks, tag))
        entry = self._entries.get(key := " ".join(keys), ())
        if variant not in entry:
            self._entries[key] = (*entry, variant, iris[0] if len(iris) == 1 else list(iris))
        elif iris:
            at = entry.index(variant) + 1
            listed: list[str] = entry[at] if type(entry[at]) is list else [entry[at]]
            if listed[-1:] != [iris[-1]]:
                listed += iris
                self._entries[key] = (*entry[:at], listed, *entry[at + 1 :])
        self._pairs.update(pairwise(keys))
        self.vocabulary.update(keys)

    def tags(self, phrase: Phrase, *, any_marks: bool = False) -> list[Tag]:
        """What is listed for exactly this phrase."""
        typed = tuple(token.marks for token in phrase)
        variants = self._entries.get(key_of(phrase), ())[::2]
        return [tag for marks, tag in variants if any_marks or marks in (typed, None)]

    def scan(self, lattice: Lattice) -> list[Hit[Tag]]:
        spellings, pairs, hits = lattice.spellings, self._pairs, []
        pending = [
            (start, start + 1, spelling)
            for start, options in enumerate(spellings)
            for spelling in options
            if spelling.keys[0] in self.vocabulary
        ]
        while pending:
            start, end, typed = pending.pop()
            entry = self._entries.get(" ".join(typed.keys), ())
            for at in range(0, len(entry), 2):
                (marks, tag), iris = entry[at : at + 2]
                cost = 0.0 if marks == typed.marks else _marks_cost(typed.marks, marks, lattice.accented)
                if cost is not None:
                    near = typed.doubtful or cost >= WRONG_MARKS_COST
                    hits.append(
                        Hit(start, end, tag, iris if type(iris) is list else [iris], typed.cost + cost, near)
                    )
            for more in spellings[end] if end < len(spellings) else ():
                if (typed.keys[-1], more.keys[0]) in pairs and not (typed.doubtful and more.doubtful):
                    longer = Spelling(
                        typed.keys + more.keys,
                        typed.marks + more.marks,
                        typed.cost + more.cost,
                        typed.doubtful or more.doubtful,
                    )
                    if len(longer.keys) <= LONGEST_PHRASE:
                        pending.append((start, end + 1, longer))
        return hits


class Overlay(Phrasebook[Tag]):
    """Scans for another book's phrases too, and leaves that book as it is."""

    def __init__(self, below: Phrasebook[Tag]) -> None:
        super().__init__()
        self._below = below

    def scan(self, lattice: Lattice) -> list[Hit[Tag]]:
        hits = self._below.scan(lattice)
        return hits + [hit for hit in super().scan(lattice) if hit not in hits]


@lru_cache(maxsize=20_000)
def _marks_cost(typed: Marks, listed: Marks | None, accented: bool) -> float | None:
    """None if more than one word has a diacritic that contradicts the listed phrase."""
    if listed is None or not (accented or any(typed)):
        return 0.0
    wrong = sum(not set(mine) <= set(theirs) for mine, theirs in zip(typed, listed, strict=True))
    return (MISSING_MARKS_COST, WRONG_MARKS_COST)[wrong] if wrong < 2 else None
