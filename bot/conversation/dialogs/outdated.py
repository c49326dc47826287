"""A written answer returns to the experts when the data that it mentions changes."""

import asyncio
import hashlib
from datetime import date, timedelta
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from pyoxigraph import BlankNode, NamedNode

from bot.conversation.app import App
from bot.conversation.cards import quoted, tell_experts
from bot.conversation.dialog import Dialog
from bot.conversation.replies import Button, Reply
from bot.conversation.text import bold, lines
from bot.conversation.turn import Turn, Work
from bot.locales import Locale
from core.annotate.annotation import ENTITY
from core.annotate.phrasebook import Phrasebook
from core.text import tokenise
from kb.facts import Facts
from kb.store import written_checks
from kb.store.people import Role
from kb.teaching import Entry

dialog = Dialog("review")

MOST_ANNOUNCED = 5  # at once; /review and the digest have the rest

_digests: WeakKeyDictionary[Facts, dict[str, str]] = WeakKeyDictionary()  # by text


@dialog.job("outdated", every=timedelta(seconds=10))
async def check(work: Work) -> None:
    knowledge = work.app.knowledge

    def digests() -> set[tuple[int, str, str]]:
        written = knowledge.notebook.written.values()
        return {(each.id, _digest(each.text), _mentioned(each.text, knowledge.corrected)) for each in written}

    if changed := await asyncio.to_thread(digests) - await written_checks.digests(work.app.db):
        async with work.transaction() as transaction:
            known = await written_checks.outdated(transaction)
            await transaction.write(*(written_checks.record(*each) for each in changed))
            news = await written_checks.outdated(transaction) - known
            for entry in _lessons_of(news, work.app)[:MOST_ANNOUNCED]:
                await tell_experts(work, partial(outdated_card, entry, work.app))


@dialog.action("still_right", Role.EXPERT)
async def still_right(turn: Turn, data: dict[str, Any]) -> None:
    turn.keep(written_checks.confirm(data["written"]))
    turn.tell("review.outdated.confirmed")


async def outdated_lessons(app: App) -> list[Entry]:
    return _lessons_of(await written_checks.outdated(app.db), app)


def outdated_card(entry: Entry, app: App, locale: Locale) -> Reply:
    text = app.knowledge.notebook.written[entry.written or 0].text
    keys = [
        Button(locale.say("review.outdated.confirm"), "still_right", {"written": entry.written}, shared=True),
        Button(locale.say("rules.buttons.edit_text"), "edit_text", {"lesson": entry.id}, shared=True),
    ]
    return Reply(lines(bold(locale.say("review.outdated.heading", id=entry.id)), quoted(text)), [keys])


def _lessons_of(written: set[int], app: App) -> list[Entry]:
    """One live lesson for each of these written answers."""
    return list(
        {each.written: each for each in app.knowledge.notebook.live if each.written in written}.values()
    )


def _mentioned(text: str, facts: Facts) -> str:
    """A digest of the facts about the things that the text names."""
    known = _digests.setdefault(facts, {})
    if text not in known:
        annotator = facts.staff.interpreter(facts.staff.likely_languages(text)[0]).annotator
        things = {
            iri
            for line in text.splitlines()
            for each in annotator.annotate(tokenise(line), Phrasebook(), date.today())
            if each.type == ENTITY and each.cost < 0.5
            for iri in each.senses[0].iris
            if not each.senses[0].doubtful and not iri.startswith('"')
        }
        quads = (
            quad for iri in things for quad in facts.data.store.quads_for_pattern(NamedNode(iri), None, None)
        )
        known[text] = _digest(
            str(sorted(str(quad) for quad in quads if not isinstance(quad.object, BlankNode)))
        )
    return known[text]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
