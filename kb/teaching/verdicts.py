"""What a lesson would do. Where the expert must choose, each choice is a lesson to preview in its turn."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from core.outcome import Answer, Outcome
from kb.taught.lessons import Lesson
from kb.taught.notebook import Case, Entry, Written

Why = Literal[
    "invalid",  # `detail` says why, in English
    "duplicate",  # of `entry`
    "unchanged",  # the question is already read so; `case_only` would keep it as a case
    "not_understood",  # the rephrasing or the meaning is not; `outcome` is its refusal
    "no_reading",  # none yields the given values
    "no_effect",  # the rule does not read its question
    "private",  # it would show students the staff-only value in `detail`
]


class Place(NamedTuple):
    """Where a rule hangs."""

    goal: str  # its tree
    parent: str  # the rule that it is an exception to; the goal's name for the default rule
    edge: str  # "except" or "false"
    after: str  # the rule at the other end of that edge
    layer: int


@dataclass(frozen=True)
class Preview:
    lesson: Lesson
    entry: Entry  # as it would be saved; `entry.learnt` has the rule text, the synonyms and their gists
    revision: int  # of the notebook that it was checked against
    outcome: Outcome | None = None  # the new reading and answer, as staff see them
    written: Written | None = None
    place: Place | None = None
    also: str = ""  # another question that it will now catch
    replayed: int = 0
    narrowed: tuple[Case, ...] = ()  # the cases that a broader rule would have changed
    displaced: tuple[Entry, ...] = ()  # the lessons that it overrules, in their new state
    private: tuple[str, ...] = ()  # staff-only values in a written answer, to warn the expert of

    @property
    def digest(self) -> str:
        """Equal for previews that do the same. Keep it with the lesson, to know that a later one agrees."""
        entry = self.entry
        effect = entry.learnt, entry.case and entry.case.reading, [each.id for each in self.displaced]
        return hashlib.sha256(repr(effect).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Readings:
    """Several readings fit. `present(answer)` puts one into words."""

    lesson: Lesson
    options: list[tuple[Answer, Lesson]]


@dataclass(frozen=True)
class Disagreement:
    """The values differ from those of a complete reading: is the reading wrong, or the data?"""

    lesson: Lesson
    outcome: Answer
    data_is_wrong: Lesson | None  # None unless the answer is one stored fact

    @property
    def reading_is_wrong(self) -> Lesson:
        return replace(self.lesson, misread=True)


class Clash(NamedTuple):
    case: Case
    entry: Entry | None  # None for a seed rule's case
    outcome: Outcome  # what it gives now


@dataclass(frozen=True)
class Contradiction:
    lesson: Lesson
    clashes: list[Clash]
    outcome: Outcome | None = None  # what the lesson's own question would give

    @property
    def overruling(self) -> Lesson:
        return replace(self.lesson, overrule=True)


@dataclass(frozen=True)
class Rejected:
    lesson: Lesson
    why: Why
    detail: str = ""
    entry: Entry | None = None
    outcome: Outcome | None = None
    case_only: Preview | None = None


Verdict = Preview | Readings | Disagreement | Contradiction | Rejected


class Effect(NamedTuple):
    question: str
    before: Outcome
    after: Outcome


@dataclass(frozen=True)
class Plan:
    """A dry run. Nothing would change if it has neither entries nor written answers."""

    action: str  # as the log will name it
    revision: int
    entries: list[Entry] = field(default_factory=list)  # as they would be, with those taken along
    written: list[Written] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)  # on the first few of their questions

    def __bool__(self) -> bool:
        return bool(self.entries or self.written)
