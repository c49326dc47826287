"""Keeping staff-only data from students and groups, when it is an expert who would bring it there."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from bot.answers import present
from bot.conversation.app import App
from core.choices import terms_of
from core.outcome import Answer, Choice, Outcome, Question
from core.text import key_of, tokenise
from kb.knowledge import Knowledge
from kb.teaching import Contradiction, Lesson, Readings, Rejected, Teacher, Verdict
from kb.teaching.secrets import secrets_in


async def verdict_on(app: App, lesson: Lesson) -> Verdict:
    """A written answer that gives staff-only data away is refused, not only warned of."""
    if lesson.text and (found := await asyncio.to_thread(given_away, lesson, app.knowledge)):
        return Rejected(lesson, "private", found)
    return await Teacher(app).preview(lesson)


def given_away(lesson: Lesson, knowledge: Knowledge) -> str:
    """The staff-only codes in a written answer, and the values that only staff get for its question."""
    question = Question(lesson.question, prefer=frozenset(lesson.choose))
    outcome = knowledge.staff.ask(question, knowledge.rules)
    withheld = [] if _is_public(outcome, knowledge) else present(outcome).labels
    public = present(knowledge.public.ask(question, knowledge.rules)).labels if withheld else []
    said = _words(lesson.text)
    values = [label for label in withheld if label not in public and _words(label) in said]
    return ", ".join(dict.fromkeys([*secrets_in(lesson.text, knowledge.facts), *values]))


def _words(text: str) -> str:
    return f" {key_of(tokenise(text))} ".replace(",", ".")  # either may be the decimal point


def is_public(verdict: Verdict, knowledge: Knowledge) -> bool:
    """Whether all that its message would show is what a student could be shown."""
    if knowledge.public is knowledge.staff:
        return True
    if isinstance(verdict, Rejected) and verdict.why == "private":
        return False
    return all(_is_public(outcome, knowledge) for outcome in _outcomes(verdict))


def _is_public(outcome: Outcome, knowledge: Knowledge) -> bool:
    if not isinstance(outcome, Answer):
        return not isinstance(outcome, Choice)  # namesakes are told apart by any of their facts
    if terms_of(outcome.query) & knowledge.public.ontology.hidden:
        return False
    public, staff = (
        present(replace(outcome, engine=engine, results=engine.run(outcome.query, outcome.language)[0]))
        for engine in (knowledge.public, knowledge.staff)
    )
    return public == staff


def _outcomes(verdict: Verdict) -> Iterator[Outcome]:
    if isinstance(verdict, Readings):
        yield from (answer for answer, _ in verdict.options)
    elif verdict.outcome:
        yield verdict.outcome
    if isinstance(verdict, Contradiction):
        yield from (clash.outcome for clash in verdict.clashes)
