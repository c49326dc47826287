"""Putting other data into service. It is read beside the old, which answers until the new is ready."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import TypeVar

from bot.conversation.app import App
from bot.conversation.replies import Button, Reply
from bot.conversation.text import Text, bold, lines, shortened
from bot.conversation.turn import Turn, Work
from bot.locales import Locale
from core.errors import InputError
from kb.datasets import Recipe, Served
from kb.sources import Progress
from kb.store import datasets
from kb.store.database import Statement

Result = TypeVar("Result")

FIRST_NOTICE, NEXT_NOTICES = 3, 20  # seconds
MOST_LINES = 10  # of a section
LONGEST_LINE = 300


def served(app: App) -> Served:
    assert isinstance(app.knowledge.facts, Served)
    return app.knowledge.facts


def prepared(app: App, facts: Served) -> Served:
    """With its indexes built, experts' corrections included, so that no question waits for them."""
    knowledge = replace(app.knowledge, facts=facts)
    for engine in (knowledge.public, knowledge.staff):
        engine.interpreter(engine.languages[0].code)
    return facts


def built(app: App, recipe: Recipe, progress: Progress | None = None) -> Served:
    return prepared(app, Served.read(recipe, progress))


async def remembering(facts: Served) -> Statement:
    """Write it whenever facts go into service, so that the next file is compared with them."""
    return datasets.remember(await asyncio.to_thread(lambda: asdict(facts.memory)))


def switch(app: App, facts: Served) -> None:
    app.knowledge = replace(app.knowledge, facts=facts)


async def with_progress(turn: Turn, work: Callable[[Progress], Result]) -> Result:
    """Do slow work in a thread, and meanwhile tell the admin how it goes."""
    latest = ["", 0, 1]

    def note(step: str, done: int, total: int) -> None:
        latest[:] = step, done + 1, total

    task = asyncio.ensure_future(asyncio.to_thread(work, note))
    delay, told = FIRST_NOTICE, latest.copy()
    while not (await asyncio.wait([task], timeout=delay))[0]:
        step, done, total = latest
        key = "data.indexing" if latest == told else "data.reading"  # only reading reports its steps
        notice = Work(turn.app)  # of its own, as the turn's replies wait for its end
        notice.send(turn.event.chat, Reply(turn.say(key, step=step, done=done, total=total)))
        await notice.commit()
        delay, told = NEXT_NOTICES, latest.copy()
    try:
        return task.result()
    except InputError as error:
        raise InputError(f"{turn.say('data.unreadable')}\n{error.said_in(turn.locale.language)}") from None


async def publish(turn: Turn, facts: Served, message: str) -> None:
    """Record the facts' uploads as the live edition, and serve them. Hold `app.switching`."""
    turn.keep(await remembering(facts))
    async with turn.transaction() as transaction:
        edition = await datasets.add_edition(transaction, list(map(asdict, facts.recipe.layers)))
        buttons = [back_button(turn.locale, edition), Button(turn.say("privacy.button"), "privacy")]
        turn.reply(message, [buttons])
    facts.recipe = replace(facts.recipe, edition=edition)
    switch(turn.app, facts)


def back_button(locale: Locale, edition: int) -> Button:
    return Button(locale.say("data.back"), "data_back", {"edition": edition})


def section(locale: Locale, key: str, rows: Iterable[str], empty: str = "") -> list[Text]:
    """A heading over a few bullets. Without rows, the sentence at `empty`, or nothing."""
    listed = list(rows)
    shown = [f"• {shortened(row, LONGEST_LINE)}" for row in listed[:MOST_LINES]]
    if len(listed) > MOST_LINES:
        shown.append(locale.say("data.more", count=len(listed) - MOST_LINES))
    if not shown:
        return ["", locale.say(empty)] if empty else []
    return ["", lines(bold(locale.say(key)), *shown)]
