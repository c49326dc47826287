"""Written answers and declined questions: by exact match, and by recall where the rules are unsure."""

import hashlib
import json
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from core.annotate.annotation import ENTITY, Annotation
from core.engine import Engine
from core.expression import terms_in
from core.meaning import Named, Things, walk
from core.outcome import Analysis, Answer, Choice, Outcome, Question, Reason, Refusal
from core.text import tokenise
from kb.sources import Data
from kb.taught.notebook import Notebook, Written, spelling
from kb.taught.outcomes import Declined, Recalled, WrittenAnswer
from kb.taught.trees import Trees

if TYPE_CHECKING:
    from kb.recall import Recall, Suggestion

Example = tuple[str, str, Literal["written", "reading", "decline"]]

MODEL_FORMAT = 1  # raise it when a stored model of kb.recall can no longer be read
MOST_OWN_READINGS = 2
NEAR_CASE = 0.35  # the likeness from which written answers join a choice that must be made anyway
SURE_NAME = 0.3  # the cost below which several words are surely that name
_FINAL = (Reason.TOO_LONG, Reason.GREETING, Reason.THANKS)


class Confirmed:
    """The experts' answers, and those of the question-and-answer sheets."""

    def __init__(self, notebook: Notebook, data: Data) -> None:
        self._notebook = notebook
        dates = {source.name: source.date for source in data.sources}
        newest = max(dates.values(), default=date.today())
        self._rows = [
            Written(-number, row.answer, dates.get(row.source, newest), row.question)
            for number, row in enumerate(data.written, 1)
        ]
        self._sheets = {spelling(row.title): row for row in self._rows}

    @cached_property
    def examples(self) -> list[Example]:
        """What recall learns from, oldest first."""
        found: list[Example] = [(row.title, _key(row), "written") for row in self._rows]
        for entry in self._notebook.live:
            if entry.case is None:
                continue
            if entry.written is not None:
                found.append((entry.case.question, _key(self._notebook.written[entry.written]), "written"))
            elif entry.lesson.decline:
                found.append((entry.case.question, "", "decline"))
            elif entry.case.reading and entry.lesson.question and not entry.case.after:
                found.append((entry.case.question, entry.case.reading, "reading"))
        return found

    @cached_property
    def fingerprint(self) -> str:
        """Names the model that these examples would train."""
        return hashlib.sha256(json.dumps(self.examples).encode()).hexdigest()

    def is_case(self, text: str) -> bool:
        return spelling(text) in self._notebook.by_spelling

    def exact(self, question: Question, engine: Engine) -> Outcome | None:
        if not (self._sheets or self._notebook.entries):
            return None
        key = spelling(question.text)
        entry = self._notebook.by_spelling.get(key)
        written = self._notebook.written.get(entry.written or 0) if entry else self._sheets.get(key)
        if written and written.holds_on(question.today):
            return WrittenAnswer(question, engine.likely_languages(question.text)[0], engine, None, written)
        if entry and entry.lesson.decline:
            return Declined(question, engine.likely_languages(question.text)[0], engine, None)
        return None

    def recalled(self, question: Question, own: Outcome, recall: "Recall", trees: Trees) -> Outcome | None:
        """What to say in place of the rules' `own` outcome, which was reached without the picks."""
        if isinstance(own, Refusal) and own.reason in _FINAL:
            return None
        suggestion = recall.suggest(question.text)
        sure = isinstance(own, Answer) or (isinstance(own, Choice) and not _is_guess(own))
        if sure and not self._knows_better(own, suggestion):
            return None
        common = question, own.language, own.engine, own.analysis
        found = [self._option(option.key, question, own, trees) for option in suggestion.options]
        if suggestion.at_once and not isinstance(own, Answer) and isinstance(found[0], WrittenAnswer):
            return found[0]
        options = [each for each in found if isinstance(each, WrittenAnswer) or (each and not sure)]
        if not options and not (suggestion.declined and isinstance(own, Answer)):
            return None
        offered = {each.query for each in options if isinstance(each, Answer)}
        options += [each for each in _readings(own, trees) if each.query not in offered]
        if not question.picks:
            return Recalled(*common, options)
        pick = question.picks[0]
        return options[pick] if 0 <= pick < len(options) else Refusal(*common, Reason.NO_SUCH_OPTION)

    def _knows_better(self, own: Outcome, suggestion: "Suggestion") -> bool:
        """Whether to doubt a reading that the rules are sure of: only if a taught answer's cases come near
        and have its every term. A written answer about one name says nothing about another."""
        if own.analysis is None or own.analysis.parse is None:
            return False
        spans = [
            term.annotation for term in terms_in(own.analysis.parse.expression) if term.annotation.senses
        ]
        words = {token.key for each in spans for token in own.analysis.tokens[each.start : each.end]}
        keys = [""] * suggestion.declined + [option.key for option in suggestion.options]
        if not keys or keys[0] not in self._words:
            return False
        if isinstance(own, Choice) and suggestion.likeness >= NEAR_CASE:
            return True
        return words <= set().union(*(self._words.get(key, ()) for key in keys))

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        """Those of each written answer's cases, and of the cases to decline."""
        words: dict[str, set[str]] = {}
        for question, key, kind in self.examples:
            if kind != "reading":
                words.setdefault(key, set()).update(token.key for token in tokenise(question))
        return words

    @cached_property
    def _answers(self) -> dict[str, Written]:
        """By key. A model trained before the last change may still name others."""
        taught = [self._notebook.written[entry.written] for entry in self._notebook.live if entry.written]
        return {_key(answer): answer for answer in (*self._rows, *taught)}

    def _option(
        self, key: str, question: Question, own: Outcome, trees: Trees
    ) -> WrittenAnswer | Answer | None:
        if written := self._answers.get(key):
            answer = WrittenAnswer(question, own.language, own.engine, own.analysis, written, exact=False)
            return answer if written.holds_on(question.today) else None
        case = next((e.case for e in self._notebook.live if e.case and e.case.reading == key), None)
        if case is None or own.analysis is None:
            return None
        outcome = own.engine.ask(
            Question(case.question, (), question.today, prefer=frozenset(case.choose)), trees
        )
        if not isinstance(outcome, Answer):
            return None
        if not _has_the_same_names(own.analysis, outcome):
            return None
        return replace(outcome, question=question, analysis=own.analysis)  # and not in another's wording


def _key(written: Written) -> str:
    if written.id > 0:
        return f"#{written.id}"
    return "#" + hashlib.sha256(written.text.encode()).hexdigest()[:16]  # rows move when a sheet is edited


def _has_the_same_names(question: Analysis, recalled: Answer) -> bool:
    """Otherwise it has the same words about someone else, or about nobody in particular."""
    names = [each for each in question.annotations if each.type == ENTITY and each.senses]
    sure = [each for each in names if each.cost < SURE_NAME and each.end - each.start > 1]
    meant = [
        (name, {iri for sense in name.senses for iri in sense.iris})
        for name in names
        if not any(_is_inside(name, longer) for longer in sure)
    ]
    nodes = [node for node in walk(recalled.query) if isinstance(node, Things | Named)]
    named, used = {iri for _, iris in meant for iri in iris}, {iri for node in nodes for iri in node.iris}
    return all(named.intersection(node.iris) for node in nodes) and all(
        used & iris for name, iris in meant if name in sure
    )


def _is_inside(inner: Annotation, outer: Annotation) -> bool:
    return set(range(inner.start, inner.end)) < set(range(outer.start, outer.end))


def _is_guess(choice: Choice) -> bool:
    return len(choice.options) == 1 or choice.unsure


def _readings(own: Outcome, trees: Trees) -> list[Answer]:
    if not isinstance(own, Choice):
        return [own] if isinstance(own, Answer) else []
    picks = range(min(len(own.options), MOST_OWN_READINGS) if _is_guess(own) else len(own.options))
    picked = [own.engine.ask(replace(own.question, picks=(*own.question.picks, at)), trees) for at in picks]
    return [outcome for outcome in picked if isinstance(outcome, Answer)]
