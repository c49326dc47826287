"""The way to the experts: reports, /review, asking a student back, dismissing, and the daily digest."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.conversation import cards
from bot.conversation.answering import respond
from bot.conversation.cards import still_open, stored_question, tell_asker, tell_experts, waiting_for
from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.outdated import outdated_card, outdated_lessons
from bot.conversation.events import Message
from bot.conversation.replies import Button, Reply
from bot.conversation.text import Text, bold, code, lines, shortened
from bot.conversation.turn import Turn, Work
from bot.locales import Locale
from bot.rulelog.counters import counters_for
from core.errors import InputError
from kb.store import questions, reports, usage
from kb.store.messages import About
from kb.store.people import Role
from kb.store.questions import Asked
from kb.store.reports import Kind, Report

dialog = Dialog("review")

MOST_ANNOUNCED = 5  # open reports of one student; further ones wait in the queue without a message
DIGEST_LENGTH = 5


@dialog.action("wrong", Role.STUDENT)
async def wrong(turn: Turn, data: dict[str, Any]) -> None:
    asked = await stored_question(turn, data["question"])
    response = await respond(turn.app, asked, staff=turn.confidential)
    if await _ask_for_help(turn, asked, Kind.WRONG):
        turn.keep(
            *usage.count(
                counters_for(response.outcome, turn.app.knowledge.notebook), usage.Counts(reported=1)
            )
        )


@dialog.action("person", Role.STUDENT)
async def person(turn: Turn, data: dict[str, Any]) -> None:
    await _ask_for_help(turn, await stored_question(turn, data["question"]), Kind.PERSON)


async def _ask_for_help(turn: Turn, asked: Asked, kind: Kind) -> bool:
    """Whether this was news. Corrected answers carry buttons that all of a group can press."""
    if asked.asker != turn.person.id:
        raise InputError(turn.say("chat.not_your_button"))
    waiting = await waiting_for(turn.app, await reports.open_on(turn.app.db, asked.topic))
    repeated = any(each.asker == asked.asker for each in waiting)
    turn.reply(Locale(asked.language).say("review.already_reported" if repeated else "review.reported"))
    if not repeated:
        await report(turn, asked, kind)
    return not repeated


async def report(turn: Turn, asked: Asked, kind: Kind) -> None:
    """The experts get a card for the first report of a topic; later ones are only counted."""
    db = turn.app.db
    compose = await cards.card(turn.app, [*await reports.open_on(db, asked.topic), Report(asked, kind, "")])
    async with turn.transaction() as transaction:
        known = any(each.kind != Kind.UNREPORTED for each in await reports.open_on(transaction, asked.topic))
        turn.keep(reports.add(asked.id, kind))
        if not known and await reports.open_from(transaction, asked.asker) < MOST_ANNOUNCED:
            await tell_experts(turn, compose)


@dialog.command("review", Role.EXPERT, groups=True)
async def review(turn: Turn, message: Message) -> None:
    await walk(turn, {"position": 0})


@dialog.action("review", Role.EXPERT)
async def walk(turn: Turn, data: dict[str, Any]) -> None:
    """Each card is a new message, so that a reply to an earlier one still finds its own question."""
    if not turn.event.private and turn.event.chat != await turn.app.experts_group():
        raise InputError(turn.say("review.not_here"))
    queue = await reports.queue(turn.app.db)
    position = data["position"]
    stale = [] if "after" in data else await outdated_lessons(turn.app)
    for entry in stale[:DIGEST_LENGTH]:
        turn.show(outdated_card(entry, turn.app, turn.locale))
    if any(card.question == data.get("after") for card in queue):  # else the next has moved up to its place
        position += 1
    while position < len(queue) and await _mended(turn, queue[position]):
        del queue[position]
    if position >= len(queue):
        turn.tell("review.end" if queue or stale else "review.empty")
        return
    asked = await stored_question(turn, queue[position].question)
    card = (await cards.card(turn.app, await still_open(turn, turn.app.db, asked)))(turn.locale)
    label = turn.say("review.next", position=position + 1, count=len(queue))
    onward = Button(label, "review", {"position": position, "after": asked.id}, shared=True)
    turn.show(replace(card, buttons=[*card.buttons, [onward]]))


async def _mended(turn: Turn, card: reports.Card) -> bool:
    """A refusal that nobody waits on, and that a lesson or new data has since put right, closes itself."""
    asked = await stored_question(turn, card.question)
    if card.reported or (await respond(turn.app, asked, staff=False)).view.status != "answer":
        return False
    turn.keep(reports.close(asked.topic, turn.person.id))
    return True


@dialog.action("dismiss", Role.EXPERT)
async def dismiss(turn: Turn, data: dict[str, Any]) -> None:
    asked = await stored_question(turn, data["question"])
    contact = turn.app.settings.contact
    async with turn.transaction() as transaction:
        for each in await waiting_for(turn.app, await still_open(turn, transaction, asked)):
            office = Reply(Locale(each.language).say("questions.contact", contact=contact))
            tell_asker(turn, each, "dismissed", office if contact else None)
        turn.keep(reports.close(asked.topic, turn.person.id))
        turn.reply(turn.say("review.dismissed"))


@dialog.action("send_answer", Role.EXPERT)
async def confirm_answer(turn: Turn, data: dict[str, Any]) -> None:
    """The answer was right after all, or another lesson or new data has since made it so."""
    asked = await stored_question(turn, data["question"])
    async with turn.transaction() as transaction:
        waiting = await waiting_for(turn.app, await still_open(turn, transaction, asked))
        for each in waiting:
            cards.send_answer(turn, each, await respond(turn.app, each, staff=False))
        turn.keep(reports.close(asked.topic, turn.person.id))
        turn.tell("review.sent", count=len(waiting))


@dialog.action("ask_back", Role.EXPERT)
async def prompt_for_question(turn: Turn, data: dict[str, Any]) -> None:
    turn.reply(turn.say("review.ask_back_prompt"), about=About("ask_back", data["question"]))


@dialog.reply_to("ask_back", Role.EXPERT)
async def ask_back(turn: Turn, message: Message, question: int) -> None:
    asked = await stored_question(turn, question)
    waiting = await waiting_for(turn.app, await still_open(turn, turn.app.db, asked))
    for each in waiting:
        text = lines(message.text, "", Locale(each.language).say("review.to_student.how_to_reply"))
        tell_asker(turn, each, "asked_back", Reply(text, about=About("clarification", each.id)))
    turn.tell("review.sent", count=len(waiting))


@dialog.reply_to("clarification", Role.STUDENT)
async def clarify(turn: Turn, message: Message, question: int) -> None:
    asked = await stored_question(turn, question)
    if asked.asker != turn.person.id:
        raise InputError(turn.say("review.not_your_question"))
    reported = await still_open(turn, turn.app.db, asked)
    note = shortened(message.text)
    turn.keep(reports.set_note(question, note))
    noted = [each._replace(note=note) if each.asked.id == question else each for each in reported]
    await tell_experts(turn, await cards.card(turn.app, noted))
    turn.reply(Locale(asked.language).say("review.passed_on"))


@dialog.job("digest", every=timedelta(days=1))
async def digest(work: Work) -> None:
    queue = await reports.queue(work.app.db)
    stale = len(await outdated_lessons(work.app))
    reported = sum(card.reported for card in queue)
    top: list[Text] = [
        [f"{card.askers} × ", code(shortened(asked.text, 200))]
        for card in queue[:DIGEST_LENGTH]
        if (asked := await questions.find(work.app.db, card.question))
    ]

    def compose(locale: Locale) -> Reply:
        heading = locale.say("review.digest", reported=reported, others=len(queue) - reported)
        start = Button(locale.say("review.start"), "review", {"position": 0}, shared=True)
        written = [locale.say("review.outdated.digest", count=stale)] if stale else []
        return Reply(lines(bold(heading), *top, *written), [[start]])

    if queue or stale:
        await tell_experts(work, compose)
