"""Asking: follow-ups, the answer in pages, the picks that settle an ambiguity, and "Why?"."""

import asyncio
import time
from dataclasses import replace
from typing import Any

from bot.answers import explain
from bot.conversation.answering import Response, respond
from bot.conversation.cards import stored_question
from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.review import report
from bot.conversation.events import Message
from bot.conversation.picking import named_as_own, typed_pick, with_remembered_picks
from bot.conversation.showing import message_for, page_of, refusal
from bot.conversation.text import lines
from bot.conversation.turn import Turn
from bot.locales import Locale
from bot.rulelog.counters import counters_for
from core.outcome import Choice, Reason
from kb.store import messages, people, picks, questions, reports, usage
from kb.store.messages import About
from kb.store.people import Role
from kb.store.picks import Pick
from kb.store.questions import Asked
from kb.taught.notebook import spelling

dialog = Dialog("questions")

CONVERSATION_LASTS = 1800  # seconds; after that, a follow-up must reply to its message
MANY_PICKS = 5  # people, with at least four for each one who picked otherwise


@dialog.text(Role.STUDENT)
@dialog.command("ask", Role.STUDENT, groups=True)
async def ask(turn: Turn, message: Message) -> None:
    if not message.text:
        turn.tell("questions.usage")
        return
    asked = Asked(turn.person.id, turn.event.chat, message.text, created_at=message.sent_at or time.time())
    last = await _last_question(turn, message)
    if last and last.asker == asked.asker and await _settles(turn, last, message.text):
        return
    await answer(turn, replace(asked, follows=last.id) if last and last.status == "answer" else asked)


@dialog.action("example", Role.STUDENT)
async def example(turn: Turn, data: dict[str, Any]) -> None:
    await answer(turn, Asked(turn.person.id, turn.event.chat, data["text"]), in_place=False)


@dialog.action("pick", Role.STUDENT)
async def pick(turn: Turn, data: dict[str, Any]) -> None:
    *earlier, label = data["picks"]
    await _pick(turn, await _again(turn, {**data, "picks": earlier}), label)


@dialog.action("choose_again", Role.STUDENT)
async def choose_again(turn: Turn, data: dict[str, Any]) -> None:
    asked = await stored_question(turn, data["question"])
    turn.keep(picks.forget(turn.person.id, asked.prefer))
    _show(turn, await respond(turn.app, replace(asked, picks=(), prefer=()), staff=turn.confidential))


@dialog.action("none", Role.STUDENT)
async def none_of_these(turn: Turn, data: dict[str, Any]) -> None:
    asked = replace((await _again(turn, data)).asked, status="decline", reason="none_fits")
    turn.keep(questions.save(asked))
    advice = Locale(asked.language).say("questions.rephrase")
    turn.show(refusal(asked, [advice], turn.app.settings.contact), in_place=True)


@dialog.action("page", Role.STUDENT)
async def page(turn: Turn, data: dict[str, Any]) -> None:
    turn.show(message_for(await _again(turn, data), turn.app.settings.contact, data["page"]), in_place=True)


@dialog.action("why", Role.STUDENT)
async def why(turn: Turn, data: dict[str, Any]) -> None:
    """The first press opens a new message; its own page buttons then turn it in place."""
    response = await _again(turn, data)
    reasons = await asyncio.to_thread(explain, response.outcome, staff=turn.confidential)
    rows, turners = page_of(response.asked, "why", reasons or [response.view.text], data.get("page", 0))
    turn.reply(lines(*rows), [turners], about=About("question", response.asked.id), in_place="page" in data)


async def answer(turn: Turn, asked: Asked, *, in_place: bool = True) -> Response:
    response = await with_remembered_picks(turn, await respond(turn.app, asked, staff=turn.confidential))
    if response.view.status != "decline" and turn.person.language != response.view.language:
        turn.keep(people.set_language(turn.person.id, response.view.language))
    _show(turn, response, in_place=in_place)
    return response


def _show(turn: Turn, response: Response, *, in_place: bool = True) -> None:
    if not response.small_talk:
        turn.keep(questions.save(response.asked))
    if response.view.status != "ask":
        turn.keep(
            *usage.count(counters_for(response.outcome, turn.app.knowledge.notebook), usage.Counts(fired=1))
        )
    turn.show(message_for(response, turn.app.settings.contact), in_place=in_place)


async def _again(turn: Turn, data: dict[str, Any]) -> Response:
    asked = replace(await stored_question(turn, data["question"]), picks=tuple(data["picks"]))
    return await respond(turn.app, asked, staff=turn.confidential)


async def _last_question(turn: Turn, message: Message) -> Asked | None:
    db = turn.app.db
    if message.reply_to is None:
        return await questions.latest(db, turn.person.id, message.chat, time.time() - CONVERSATION_LASTS)
    about = await messages.about(db, message.chat, message.reply_to, message.reply_token)
    return await questions.find(db, about.subject) if about and about.kind == "question" else None


async def _settles(turn: Turn, last: Asked, text: str) -> bool:
    """Whether the text was a typed answer to what the bot had just asked back."""
    if last.status != "ask" and last.reason != Reason.PERSONAL:
        return False
    choice = await respond(turn.app, last, staff=turn.confidential)
    if label := typed_pick(text, choice):
        await _pick(turn, choice, label)
        return True
    if last.personal and (settled := await named_as_own(turn, choice, text)):
        _show(turn, settled)
        return True
    return False


async def _pick(turn: Turn, choice: Response, label: str) -> None:
    asked, outcome = choice.asked, choice.outcome
    response = await answer(turn, replace(asked, picks=(*asked.picks, label)))
    iris = next((option.iris for option in choice.view.options if option.label == label), ())
    if not iris or not isinstance(outcome, Choice):
        return
    words = "" if outcome.about_the_asker else spelling(outcome.words or asked.text)
    turn.keep(picks.remember(turn.person.id, words, Pick(iris, outcome.about_the_asker)))
    if response.view.status == "answer" and not (response.asked.personal or asked.follows):
        agreeing, others = await picks.votes(turn.app.db, words, iris, but=turn.person.id)
        if agreeing + 1 == max(MANY_PICKS, 4 * others):
            await report(turn, response.asked, reports.Kind.SUGGESTION)
