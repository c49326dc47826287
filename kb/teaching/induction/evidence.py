"""Lessons as evidence: how well each is answered, now and with a guess."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from core.choices import NoSuchOptionError, Open, settle
from core.engine import MOST_READING_SECONDS, Engine
from core.interpreter import Candidate
from core.meaning import Query
from core.ontology.sitting import OutOfTimeError, sitting
from core.outcome import Analysis, Answer, Question
from core.rules.reader import TooComplexError
from core.text import key_of, tokenise
from kb.seed import language
from kb.taught.lessons import Lesson
from kb.taught.notebook import Entry, Learnt
from kb.taught.trees import Trees, extended
from kb.teaching.alignment import unknown_tokens
from kb.teaching.search import MOST_ENDINGS
from kb.teaching.values import Wanted, yields

MOST_PICKS = 2
GAIN_PER_LOSS = 3  # a right meaning may still expose another fault, or meet a mistaken lesson

Picks = tuple[tuple[Open, int], ...]  # each question back, and the option taken


class Grade(IntEnum):
    """Each is also what it is worth."""

    WRONG = -1
    MISSED = 0
    AFTER_A_PICK = 2
    AT_ONCE = 3


class Attempt(NamedTuple):
    grade: Grade
    readings: tuple[Query, ...] = ()  # all that are equally good
    right: Query | None = None  # the first that gives the answer, with its names settled
    guessed: bool = False  # it had to be picked from other readings, and not just from namesakes


UNREAD = Attempt(Grade.MISSED)


@dataclass(eq=False)
class Example:
    lesson: Lesson
    question: Question
    language: str
    wanted: list[Wanted]
    analysis: Analysis  # with what has been learnt so far
    saved: Entry | None  # a provisional case from before
    now: Attempt = UNREAD
    tried: dict[Learnt, Attempt] = field(default_factory=dict)  # since it last changed

    @property
    def telling(self) -> bool:
        """Too many readings give none, zero, yes or no for one of these to prove anything."""
        return any(each.given != 0 and not isinstance(each.given, bool) for each in self.wanted)

    @cached_property
    def wordings(self) -> tuple[str, str]:
        keys = [token.key for token in self.analysis.tokens]
        return f" {' '.join(keys)} ", f" {' '.join(map(language(self.language).lemma, keys))} "


class Support(NamedTuple):
    """What a guess does to the lessons."""

    guess: Learnt
    mended: dict[Example, Attempt]
    gain: int
    loss: int

    @property
    def worth(self) -> int:
        return self.gain - self.loss

    @property
    def witnesses(self) -> int:
        """Lessons with one answer count once, as one coincidence would explain them all."""
        sure = [
            example for example, attempt in self.mended.items() if example.telling and not attempt.guessed
        ]
        return len({frozenset(example.lesson.answer or ()) for example in sure})


class Evidence:
    def __init__(self, engine: Engine, trees: Trees) -> None:
        self.engine = engine
        self.trees = trees
        self.examples: list[Example] = []
        self.adopted: list[Learnt] = []
        self._answers: dict[Query, Answer] = {}

    def add(self, lesson: Lesson, saved: Entry | None = None) -> None:
        question = Question(lesson.question, today=lesson.today or date.today())
        outcome = self.engine.ask(question, self.trees)
        if outcome.analysis is None:
            return
        wanted = [Wanted(given, outcome) for given in lesson.answer or ()]
        # While words are unknown, the language that leaves the fewest may still be the wrong one.
        unsure = unknown_tokens(outcome.analysis)
        code = self.engine.likely_languages(question.text)[0] if unsure else outcome.language
        self.examples.append(example := Example(lesson, question, code, wanted, outcome.analysis, saved))
        if isinstance(outcome, Answer) and yields(outcome, wanted):
            example.now = Attempt(Grade.AT_ONCE, (outcome.query,), outcome.query)
        else:
            example.now, example.analysis = self._read(example, self.trees)

    @property
    def failing(self) -> list[Example]:
        """Those that may suggest a meaning, the shortest first."""
        found = [each for each in self.examples if each.now.grade < Grade.AT_ONCE and each.telling]
        return sorted(found, key=lambda each: len(each.analysis.tokens))

    def attempt(self, example: Example, guess: Learnt) -> Attempt:
        if guess not in example.tried:
            example.tried[guess], _ = self._read(example, extended(self.trees, guess))
        return example.tried[guess]

    def weigh(self, guess: Learnt, least: int) -> Support | None:
        """None as soon as it is clear that the guess does too much harm, or is worth less than `least`."""
        mended, gain, loss = {}, 0, 0
        examples = sorted(self._touched(guess), key=lambda each: each.now.grade)
        room = sum(Grade.AT_ONCE - each.now.grade for each in examples)
        for example in examples:
            before, after = example.now.grade, self.attempt(example, guess)
            if after.right and after.grade > before:
                mended[example] = after
                gain += after.grade - before
            elif example.saved and after.grade < before:
                return None
            loss += max(before - after.grade, 0)
            room -= Grade.AT_ONCE - before
            if gain + room - loss < least or gain + room <= GAIN_PER_LOSS * loss:
                return None
        return Support(guess, mended, gain, loss)

    def adopt(self, guess: Learnt) -> None:
        self.trees = extended(self.trees, guess)
        self.adopted.append(guess)
        for example in self._touched(guess):
            example.now, example.analysis = self._read(example, self.trees)
            example.tried.clear()

    def fits(self, example: Example, query: Query) -> bool:
        return yields(self._answer(example, query), example.wanted)

    def _touched(self, guess: Learnt) -> list[Example]:
        """A preference has no phrase, and touches only the lessons that have something to choose."""
        phrases = [each.phrase for each in guess.synonyms] or [each.wording for each in guess.gists]
        keys = [f" {key_of(tokenise(phrase))} " for phrase in phrases if phrase]
        return [
            example
            for example in self.examples
            if example.language == guess.language
            and (
                any(key in wording for key in keys for wording in example.wordings)
                if keys
                else len(example.now.readings) > 1
                or (example.now.readings and example.now.grade < Grade.AT_ONCE)
            )
        ]

    def _read(self, example: Example, trees: Trees) -> tuple[Attempt, Analysis]:
        try:
            interpreter = self.engine.interpreter(example.language)
            with sitting(MOST_READING_SECONDS):
                found = interpreter.interpret(example.question, trees[example.language])
        except (TooComplexError, OutOfTimeError):
            return UNREAD, example.analysis
        readings = tuple(each.query for each in found.candidates)
        grade = Grade.MISSED
        for query, picks in islice(self._endings(example, found.candidates, ()), MOST_ENDINGS):
            if self.fits(example, query):
                guessed = any(choice.span is None and len(choice.options) > 1 for choice, _ in picks)
                grade = Grade.AFTER_A_PICK if picks else Grade.AT_ONCE
                return Attempt(grade, readings, query, guessed), found.analysis
            grade = Grade.MISSED if picks else Grade.WRONG
        return Attempt(grade, readings), found.analysis

    def _endings(
        self, example: Example, candidates: list[Candidate], picks: Picks
    ) -> Iterator[tuple[Query, Picks]]:
        """As `search.endings`, but without reading the question again for each pick."""

        def values(query: Query) -> frozenset[object]:
            return frozenset(row.value for each in self._answer(example, query).results for row in each.rows)

        if not candidates:
            return
        try:
            settled = settle(
                candidates, replace(example.question, picks=tuple(at for _, at in picks)), values
            )
        except NoSuchOptionError:
            return
        if not isinstance(settled, Open):
            yield settled.query, picks
        elif len(picks) < MOST_PICKS:
            for pick in _picks(settled, example.lesson.choose):
                yield from self._endings(example, candidates, (*picks, (settled, pick)))

    def _answer(self, example: Example, query: Query) -> Answer:
        if query not in self._answers:
            common = example.question, example.language, self.engine, None
            self._answers[query] = Answer(*common, query, *self.engine.run(query, example.language))
        return self._answers[query]


def _picks(choice: Open, choose: Sequence[str]) -> Sequence[int]:
    chosen = [at for at, each in enumerate(choice.options) if choice.span and each.iris[0] in choose]
    return chosen or range(len(choice.options))
