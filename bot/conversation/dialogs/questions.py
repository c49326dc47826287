"""Asking: the answer in pages, the buttons that settle an ambiguity, and "Why?".

No answer is stored. A button holds the question's id and the picks so far, and the question is asked again
at each press, with the data and the role of that moment.
"""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from core.outcome import Outcome, Question

from bot.answers import View, explain, present
from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button
from bot.conversation.text import Text, italic, lines, pages
from bot.conversation.turn import Turn
from bot.locales import Locale
from core.errors import InputError
from kb.store import people, questions
from kb.store.messages import About
from kb.store.people import Role
from kb.store.questions import Asked

dialog = Dialog("questions")

MOST_OPTIONS = 90  # a keyboard holds 100 buttons
LABEL_LENGTH = 40  # a phone cuts a longer label short, so such options are also written out


@dataclass(frozen=True)
class Response:
    asked: Asked  # with the picks that still hold
    outcome: Outcome
    view: View


@dialog.text(Role.STUDENT)
async def text(turn: Turn, message: Message) -> None:
    await _ask(turn, message.text)


@dialog.command("ask", Role.STUDENT, groups=True)
async def ask(turn: Turn, message: Message) -> None:
    if message.text:
        await _ask(turn, message.text)
    else:
        turn.tell("questions.usage")


@dialog.action("example", Role.STUDENT)
async def example(turn: Turn, data: dict[str, Any]) -> None:
    await _ask(turn, data["text"])


@dialog.action("pick", Role.STUDENT)
async def pick(turn: Turn, data: dict[str, Any]) -> None:
    response = await respond(turn, await _asked(turn, data))
    turn.keep(questions.save(response.asked))
    show(turn, response)


@dialog.action("none", Role.STUDENT)
async def none_of_these(turn: Turn, data: dict[str, Any]) -> None:
    asked = replace(await _asked(turn, data), status="decline")
    turn.keep(questions.save(asked))
    locale = Locale(asked.language)
    rows = lines(locale.say("questions.rephrase"), *_contact(turn, locale))
    turn.reply(rows, about=About("question", asked.id), in_place=True)


@dialog.action("page", Role.STUDENT)
async def page(turn: Turn, data: dict[str, Any]) -> None:
    show(turn, await respond(turn, await _asked(turn, data)), data["page"])


@dialog.action("why", Role.STUDENT)
async def why(turn: Turn, data: dict[str, Any]) -> None:
    """The first press opens a new message; its own page buttons then turn it in place."""
    response = await respond(turn, await _asked(turn, data))
    reasons = await asyncio.to_thread(explain, response.outcome, staff=turn.confidential)
    rows, turners = _page(response.asked, "why", reasons or [response.view.text], data.get("page", 0))
    turn.reply(lines(*rows), [turners], about=About("question", response.asked.id), in_place="page" in data)


async def respond(turn: Turn, asked: Asked) -> Response:
    knowledge, staff = turn.app.knowledge, turn.confidential
    today = datetime.fromtimestamp(asked.created_at, turn.app.settings.time_zone).date()

    def follow_picks() -> Response:
        picks: tuple[int, ...] = ()
        while True:
            outcome = knowledge.ask(Question(asked.text, picks=picks, today=today), staff=staff)
            view = present(outcome)
            labels = [option.label for option in view.options]
            chosen, remaining = asked.picks[: len(picks)], asked.picks[len(picks) :]
            if not remaining or remaining[0] not in labels:
                now = replace(asked, picks=chosen, language=view.language, status=view.status)
                return Response(now, outcome, view)
            picks += (labels.index(remaining[0]),)

    return await asyncio.to_thread(follow_picks)


def show(turn: Turn, response: Response, number: int = 0, *, in_place: bool = True) -> None:
    asked, view = response.asked, response.view
    locale = Locale(view.language)
    rows, turners = _page(asked, "page", list(view.lines), number)
    if view.status == "ask":
        listing, keys = _options(asked, [option.label for option in view.options][:MOST_OPTIONS])
        rows += listing
        keys.append([_button(asked, locale.say("questions.none"), "none")])
    else:
        keys = [[_button(asked, locale.say("questions.why"), "why")]]
    if view.understood:
        rows += ["", italic(view.understood)]
    if view.status == "decline":
        rows += _contact(turn, locale)
    turn.reply(lines(*rows), [turners, *keys], about=About("question", asked.id), in_place=in_place)


async def _ask(turn: Turn, question: str) -> None:
    response = await respond(turn, Asked(turn.person.id, turn.event.chat, question))
    turn.keep(questions.save(response.asked))
    if response.view.status != "decline" and turn.person.language != response.view.language:
        turn.keep(people.set_language(turn.person.id, response.view.language))
    show(turn, response, in_place=False)


async def _asked(turn: Turn, data: dict[str, Any]) -> Asked:
    asked = await questions.find(turn.app.db, data["question"])
    if asked is None:
        raise InputError(turn.say("questions.gone"))
    return replace(asked, picks=tuple(data["picks"]))


def _button(asked: Asked, label: str, action: str, **data: object) -> Button:
    return Button(label, action, {"question": asked.id, "picks": asked.picks, **data})


def _options(asked: Asked, labels: list[str]) -> tuple[list[Text], list[list[Button]]]:
    shown = labels
    if long := any(len(label) > LABEL_LENGTH for label in labels):
        shown = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    keys = [
        [_button(asked, caption, "pick", picks=[*asked.picks, label])]
        for caption, label in zip(shown, labels, strict=True)
    ]
    return list(shown) if long else [], keys


def _page(asked: Asked, action: str, rows: list[str], number: int) -> tuple[list[Text], list[Button]]:
    """One page of the rows, and the buttons that lead to its neighbours."""
    locale = Locale(asked.language)
    book = pages(rows)
    number = min(number, len(book) - 1)
    shown: list[Text] = list(book[number])
    if len(book) > 1:
        shown.append(italic(locale.say("questions.page", page=number + 1, pages=len(book))))
    return shown, [
        _button(asked, locale.say(f"questions.{name}"), action, page=target)
        for name, target in (("previous", number - 1), ("next", number + 1))
        if 0 <= target < len(book)
    ]


def _contact(turn: Turn, locale: Locale) -> list[Text]:
    contact = turn.app.settings.contact
    return [locale.say("questions.contact", contact=contact)] if contact else []
