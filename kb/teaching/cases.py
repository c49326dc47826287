"""Cases, and replaying those that a change could touch. Readings are compared, never answers."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import starmap
from typing import NamedTuple

from core.annotate.annotation import ENTITY
from core.engine import Engine
from core.meaning import ANYTHING, Kind, Query, rewrite
from core.notation import notation
from core.outcome import Answer, Choice, Outcome, Question
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.seed import CODES, seed_rules
from kb.taught.notebook import Case, Entry, Learnt
from kb.taught.trees import Trees, grow
from kb.teaching.reach import keys_of, needs_a_phrase, phrases_of, reach, words_of
from kb.teaching.verdicts import Clash

MANY_CASES = 40  # beyond this, cases that differ only in their names are replayed once
MOST_CLASHES = 5


class Replay(NamedTuple):
    cases: int
    clashes: list[Clash]


def reading_of(outcome: Outcome) -> str:
    if isinstance(outcome, Choice):
        options = (notation(each.query) if each.query else " ".join(each.iris) for each in outcome.options)
        return f"ask({', '.join(sorted(options))})"
    return notation(outcome.query) if isinstance(outcome, Answer) else ""


def outline(query: Query) -> str:
    """The reading without its classes: "who teaches it" and "which lecturer teaches it" have one outline."""
    return notation(rewrite(query, lambda node: ANYTHING if isinstance(node, Kind) else node))


def agrees(outcome: Outcome, target: Answer) -> bool:
    def values(answer: Answer) -> set[object]:
        return {row.value for result in answer.results for row in result.rows}

    return (
        isinstance(outcome, Answer)
        and outline(outcome.query) == outline(target.query)
        and values(outcome) == values(target)
    )


def question_of(case: Case) -> Question:
    return Question(case.question, today=case.today or date.today(), prefer=frozenset(case.choose))


def outcome_of(case: Case, engine: Engine, trees: Trees) -> Outcome:
    """What the rules make of it now. A follow-up is asked after its question."""
    question = question_of(case)
    context = engine.ask(replace(question, text=case.after), trees).context if case.after else None
    return engine.ask(replace(question, context=context), trees)


def case_of(outcome: Outcome, after: str = "") -> Case:
    question, analysis = outcome.question, outcome.analysis
    assert analysis
    shape = [token.key + token.marks for token in analysis.tokens]
    for segment in reversed(analysis.parse.segments if analysis.parse else ()):
        kind, (first, *_) = next(iter(segment.annotations.items()))
        if len(segment.annotations) == 1 and kind == ENTITY:
            shape[segment.start : segment.end] = sorted({cls for each in first.senses for cls in each.types})
    choose, keys = tuple(sorted(question.prefer)), keys_of(outcome)
    return Case(question.text, reading_of(outcome), choose, question.today, keys, " ".join(shape), after)


def indexed_anew(case: Case, engine: Engine, trees: Trees) -> Case:
    """With the keys and the shape that it has now, and the reading that it must have."""
    outcome = outcome_of(case, engine, trees)
    return replace(case_of(outcome, case.after), reading=case.reading) if outcome.analysis else case


def holds(case: Case, engine: Engine, trees: Trees) -> bool:
    return reading_of(outcome_of(case, engine, trees)) == case.reading


def touched(entries: Iterable[Entry], changes: Iterable[Learnt]) -> list[Entry]:
    """The entries whose cases could be read differently with or without these rules and synonyms."""
    reaches = reach(changes)
    return [entry for entry in entries if entry.case and entry.case.reading and reaches(entry.case)]


def replay(knowledge: Knowledge, trial: Trees, learnt: Learnt, besides: str = "") -> Replay:
    """`besides` is the spelling of the lesson's own question. A case that already fails is no clash."""
    entries = touched(knowledge.notebook.live, [learnt])
    phrases = frozenset().union(*phrases_of(learnt))
    cases: list[tuple[Engine, Case, Entry | None]] = [
        *((university().staff, case, None) for case in (seed_cases(learnt) if knowledge.seeded else ())),
        *((knowledge.staff, entry.case, entry) for entry in entries if entry.case),
    ]
    clashes, shapes = [], set()
    for engine, case, entry in cases:
        if entry and case.spelling == besides:
            continue
        if len(entries) > MANY_CASES and all(word in case.shape for word in phrases & case.keys):
            if case.shape in shapes:
                continue
            shapes.add(case.shape)
        if not holds(case, engine, trial):
            now = outcome_of(case, engine, knowledge.rules)
            if reading_of(now) == case.reading:
                clashes.append(Clash(case, entry, now))
                if len(clashes) == MOST_CLASHES:
                    break
    return Replay(len(cases), clashes)


def seed_cases(learnt: Learnt | None = None) -> list[Case]:
    """The seed rules' cornerstones, on the bundled university whatever else is loaded.

    Given a lesson, only those that it could change. Each is read when it is first needed.
    """
    codes = [learnt.language] if learnt else CODES
    rules = [(rule, code) for code in codes for rule in seed_rules(code) if rule.case]
    if learnt and needs_a_phrase(learnt):
        phrases = list(phrases_of(learnt))
        rules = [(r, code) for r, code in rules if any(map(words_of(r.case, code).issuperset, phrases))]
    questions = dict.fromkeys((rule.case, rule.after) for rule, _ in rules)
    cases = [case for case in starmap(_seed_case, questions) if case.reading]
    return list(filter(reach([learnt]), cases)) if learnt else cases


@cache
def university() -> Knowledge:
    return Knowledge(Facts.load(None), grow())


@cache
def _seed_case(question: str, after: str) -> Case:
    bundled = university()
    return case_of(outcome_of(Case(question, "", after=after), bundled.staff, bundled.rules), after)
