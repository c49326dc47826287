"""Every lesson that was ever saved, with what was learnt from it."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.annotate.annotation import Constant
from core.rules.rule import Rule
from core.rules.syntax import parse_rules
from core.text import tokenise
from kb.taught.lessons import Lesson


class State(StrEnum):
    LIVE = "live"
    PENDING = "pending"  # until an admin approves it
    DISABLED = "disabled"
    UNDONE = "undone"
    REPLACED = "replaced"  # by a lesson that contradicts it
    BROKEN = "broken"  # by new data or a new release, and it could not be derived again


class Synonym(NamedTuple):
    phrase: str
    meaning: Constant


class Gist(NamedTuple):
    """A rule or a synonym for people: `wording` is now read as `meaning`. X, Y and Z stand for any phrase."""

    wording: str
    meaning: str


@dataclass(frozen=True)
class Learnt:
    """What a lesson adds to one language's rule base."""

    language: str = ""
    text: str = ""  # rules, in the rule language and without their case
    synonyms: tuple[Synonym, ...] = ()
    gists: tuple[Gist, ...] = field(default=(), compare=False)  # none for a rule that an expert wrote

    @property
    def rules(self) -> tuple[Rule, ...]:
        return _parsed(self.text) if self.text else ()

    def __bool__(self) -> bool:
        return bool(self.text or self.synonyms)


@dataclass(frozen=True)
class Case:
    """A question whose reading must not change. It keeps no asker."""

    question: str
    reading: str  # in the notation; empty for a question that the rules do not answer
    choose: tuple[str, ...] = ()
    today: datetime.date | None = None
    keys: frozenset[str] = frozenset()  # which rules could touch it; see kb.teaching.reach
    shape: str = ""  # its words, with each name's class in place of the name
    after: str = ""  # the question before it, if it is a follow-up

    @cached_property
    def spelling(self) -> str:
        return spelling(self.question)


@dataclass(frozen=True)
class Written:
    id: int  # negative for a row of a question-and-answer sheet
    text: str
    date: datetime.date  # when it was written or last edited
    title: str = ""
    expires: datetime.date | None = None

    def holds_on(self, day: datetime.date) -> bool:
        return self.expires is None or day <= self.expires

    def amended_by(self, lesson: Lesson) -> "Written":
        """With the lesson's title and last day, where it gives them. Teaching it again renews it."""
        expires = lesson.expires or (self.expires if self.holds_on(datetime.date.today()) else None)
        return replace(self, title=lesson.title.strip() or self.title, expires=expires)


@dataclass(frozen=True)
class Entry:
    id: int
    lesson: Lesson
    learnt: Learnt = Learnt()
    case: Case | None = None
    written: int | None = None
    was: tuple[str, ...] = ()  # the values that a fact overrides; other values in new data end the override
    state: State = State.LIVE
    cause: int | None = None  # the lesson whose change took this one out
    author: int = 0
    created_at: float = 0.0


@dataclass(frozen=True)
class Notebook:
    entries: dict[int, Entry] = field(default_factory=dict)  # oldest first
    written: dict[int, Written] = field(default_factory=dict)
    revision: int = 0  # the last line of the log that it reflects

    def updated(
        self, entries: Iterable[Entry], written: Iterable[Written] = (), revision: int | None = None
    ) -> "Notebook":
        entries = list(entries)
        notebook = Notebook(
            {**self.entries, **{entry.id: entry for entry in entries}},
            {**self.written, **{answer.id: answer for answer in written}},
            self.revision if revision is None else revision,
        )
        if "live" in vars(self) and all(entry.id not in self.entries for entry in entries):
            # Lessons were only added. Extending the indexes keeps a long file from taking quadratic time.
            added = Notebook({entry.id: entry for entry in entries})
            vars(notebook).update(
                live=self.live + added.live,
                learnt=self.learnt + added.learnt,
                by_spelling=self.by_spelling | added.by_spelling,
            )
        return notebook

    @cached_property
    def live(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.state is State.LIVE]

    @cached_property
    def learnt(self) -> list[Learnt]:
        return [entry.learnt for entry in self.live if entry.learnt.language and entry.learnt]

    @cached_property
    def by_spelling(self) -> dict[str, Entry]:
        return {entry.case.spelling: entry for entry in self.live if entry.case}

    @cached_property
    def by_rule(self) -> dict[str, Entry]:
        """The live lesson that made each rule, by the rule's name."""
        return {rule.name: entry for entry in self.live for rule in entry.learnt.rules}

    @property
    def next_id(self) -> int:
        return next(reversed(self.entries), 0) + 1


def spelling(question: str) -> str:
    """Equal for questions that differ only in case, punctuation and where a diacritic is put."""
    return " ".join(token.key + token.marks for token in tokenise(question) if token.key not in ",;?!.")


@lru_cache(maxsize=20_000)
def _parsed(text: str) -> tuple[Rule, ...]:
    return tuple(parse_rules(text))
