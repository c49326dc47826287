"""Cases, and replaying those that a change could touch. Readings are compared, never answers."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from core.annotate.annotation import ENTITY, WORD
from core.engine import Engine
from core.meaning import ANYTHING, Kind, Query, rewrite
from core.notation import notation
from core.outcome import Answer, Choice, Outcome, Question
from core.rules.matcher import required_by
from core.rules.rule import Test
from core.rules.syntax import patterns_in
from core.text import tokenise
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.seed import CODES, language, seed_rules
from kb.taught.notebook import Case, Entry, Learnt
from kb.taught.trees import Trees, grow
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


def case_of(outcome: Outcome) -> Case:
    question, analysis = outcome.question, outcome.analysis
    assert analysis
    tongue = language(outcome.language)
    words = [token.key for token in analysis.tokens]
    keys = {*words, *map(tongue.lemma, words), *(each.type for each in analysis.annotations)}
    keys.update(
        token.key for word in words for _, full in tongue.abbreviations.get(word, ()) for token in full
    )
    shape = [token.key + token.marks for token in analysis.tokens]
    for segment in reversed(analysis.parse.segments if analysis.parse else ()):
        kind, (first, *_) = next(iter(segment.annotations.items()))
        if len(segment.annotations) == 1 and kind == ENTITY:
            shape[segment.start : segment.end] = sorted({cls for each in first.senses for cls in each.types})
    choose = tuple(sorted(question.prefer))
    return Case(question.text, reading_of(outcome), choose, question.today, frozenset(keys), " ".join(shape))


def holds(case: Case, engine: Engine, trees: Trees) -> bool:
    return reading_of(engine.ask(question_of(case), trees)) == case.reading


def touched(entries: Iterable[Entry], changes: Iterable[Learnt]) -> list[Entry]:
    """The entries whose cases could be read differently with or without these rules and synonyms."""
    reaches = _reach(changes)
    return [entry for entry in entries if entry.case and entry.case.reading and reaches(entry.case)]


def replay(knowledge: Knowledge, trial: Trees, learnt: Learnt, besides: str = "") -> Replay:
    """`besides` is the spelling of the lesson's own question. A case that already fails is no clash."""
    entries = touched(knowledge.notebook.live, [learnt])
    phrases = frozenset().union(*_phrases(learnt))
    university, seeds = seed_cases() if knowledge.seeded else (knowledge.staff, [])
    cases: list[tuple[Engine, Case, Entry | None]] = [
        *((university, case, None) for case in filter(_reach([learnt]), seeds)),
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
            now = engine.ask(question_of(case), knowledge.rules)
            if reading_of(now) == case.reading:
                clashes.append(Clash(case, entry, now))
                if len(clashes) == MOST_CLASHES:
                    break
    return Replay(len(cases), clashes)


@cache
def seed_cases() -> tuple[Engine, list[Case]]:
    """The seed rules' cornerstones, on the bundled university whatever else is loaded."""
    engine, trees = Facts.load(None).staff, grow()
    questions = dict.fromkeys(rule.case for code in CODES for rule in seed_rules(code) if rule.case)
    cases = (case_of(engine.ask(Question(text), trees)) for text in questions)
    return engine, [case for case in cases if case.reading]


def _reach(changes: Iterable[Learnt]) -> Callable[[Case], bool]:
    """A new phrase can change how any question with its words is cut; a rule needs its types too."""
    triggers: set[frozenset[str]] = set()
    for learnt in changes:
        triggers.update(_phrases(learnt))
        for rule in learnt.rules:
            needed = (
                frozenset(test.type for test in required_by(rule.pattern)) if rule.pattern else frozenset()
            )
            if WORD not in needed:
                triggers.add(needed)
    return lambda case: any(map(case.keys.issuperset, triggers))


def _phrases(learnt: Learnt) -> Iterator[frozenset[str]]:
    patterns = [
        each for rule in learnt.rules for each in (rule.pattern, *(c.pattern for c in rule.conditions))
    ]
    tests = [part for each in patterns if each for part in patterns_in(each) if isinstance(part, Test)]
    quoted = [text for test in tests if test.type == WORD for _, text in test.features]
    for text in (*quoted, *(synonym.phrase for synonym in learnt.synonyms)):
        yield frozenset(token.key for token in tokenise(text))
