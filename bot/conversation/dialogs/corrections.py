"""An expert replies to an answer or a card, sees what that would teach, and saves it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.conversation.answering import respond
from bot.conversation.cards import send_answer, still_open, stored_question, tell_asker, waiting_for
from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.questions import answer
from bot.conversation.dialogs.rule_changes import announce, needs_approval
from bot.conversation.discretion import is_public, verdict_on
from bot.conversation.events import Message
from bot.conversation.lessons import lesson_from_pick, lesson_in, taken_as
from bot.conversation.previews import Previewer
from bot.conversation.replies import Button, Reply
from bot.conversation.settling import answer_instead, settle
from bot.conversation.text import Text
from bot.conversation.turn import Turn, Work
from bot.rulelog.times import last_day_in
from core.errors import InputError
from kb.store import drafts, reports
from kb.store.drafts import Draft
from kb.store.messages import About
from kb.store.people import Role
from kb.store.questions import Asked, new_id
from kb.taught.notebook import spelling
from kb.teaching import Entry, Lesson, Preview, Rejected, State, Teacher, Verdict

dialog = Dialog("corrections")


@dialog.job("waiting_students", every=timedelta(seconds=2))
async def answer_those_waiting(work: Work) -> None:
    await settle(work.app)


@dialog.reply_to("question", Role.EXPERT)
async def correct_answer(turn: Turn, message: Message, question: int) -> None:
    await _correct(turn, question, message.text, from_card=False)


@dialog.reply_to("card", Role.EXPERT)
async def correct_card(turn: Turn, message: Message, question: int) -> None:
    await _correct(turn, question, message.text, from_card=True)


@dialog.reply_to("draft", Role.EXPERT)
async def correct_again(turn: Turn, message: Message, number: int) -> None:
    draft = await _draft(turn, number)
    await _correct(turn, draft.question, message.text, from_card=draft.from_card)


@dialog.action("accept_pick", Role.EXPERT)
async def accept_pick(turn: Turn, data: dict[str, Any]) -> None:
    """The preview is that of "these words mean this one"."""
    asked = await stored_question(turn, data["question"])
    before = await respond(turn.app, replace(asked, picks=asked.picks[:-1]), staff=False)
    picked = await respond(turn.app, asked, staff=False)
    lesson = lesson_from_pick(before, picked)
    await _preview(turn, Draft(asked.id, "", lesson, from_card=True), in_place=False)


@dialog.action("preview", Role.EXPERT)
async def preview(turn: Turn, data: dict[str, Any]) -> None:
    await _preview(turn, await _draft(turn, data["draft"]))


@dialog.action("take_as", Role.EXPERT)
async def take_as(turn: Turn, data: dict[str, Any]) -> None:
    draft = await _draft(turn, data["draft"])
    lesson = await asyncio.to_thread(taken_as, data["kind"], draft.reply, draft.lesson, turn.app.knowledge)
    await _preview(turn, replace(draft, lesson=lesson, id=new_id()))


@dialog.action("just_ask", Role.EXPERT)
async def just_ask(turn: Turn, data: dict[str, Any]) -> None:
    """The reply was no correction, but the expert's own next question."""
    draft = await _draft(turn, data["draft"])
    turn.keep(drafts.discard(draft))
    await answer(turn, Asked(turn.person.id, turn.event.chat, draft.reply, follows=draft.question))


@dialog.action("cancel", Role.EXPERT)
async def cancel(turn: Turn, data: dict[str, Any]) -> None:
    turn.keep(drafts.discard(await _draft(turn, data["draft"])))
    turn.reply(turn.say("corrections.cancelled"), in_place=True)


def _editable(detail: str) -> None:
    """A button that asks for a detail of the lesson, and the reply that gives it."""

    @dialog.action(detail, Role.EXPERT)
    async def prompt(turn: Turn, data: dict[str, Any]) -> None:
        turn.reply(turn.say(f"corrections.prompts.{detail}"), about=About(detail, data["draft"]))

    @dialog.reply_to(detail, Role.EXPERT)
    async def edit(turn: Turn, message: Message, number: int) -> None:
        draft = await _draft(turn, number)
        if detail == "expiry":
            lesson = replace(draft.lesson, expires=last_day_in(message.text, turn.app.settings, turn.locale))
        elif detail == "title":
            lesson = replace(draft.lesson, title=message.text)
        else:
            lesson = replace(draft.lesson, question=message.text)
        await _preview(turn, replace(draft, lesson=lesson, id=new_id()))


for _detail in ("reword", "title", "expiry"):
    _editable(_detail)


@dialog.action("save", Role.EXPERT)
async def save(turn: Turn, data: dict[str, Any]) -> None:
    app, teacher = turn.app, Teacher(turn.app)
    draft = await _draft(turn, data["draft"])
    asked = await stored_question(turn, draft.question)
    verdict = await verdict_on(app, draft.lesson)
    shown = verdict.case_only if isinstance(verdict, Rejected) else verdict
    saved: Entry | Verdict = verdict
    if isinstance(shown, Preview) and shown.digest == data["digest"]:
        async with turn.transaction() as transaction:
            await _draft(turn, draft.id)  # a second tap finds it gone
            if draft.from_card:
                await still_open(turn, transaction, asked)
            pending = await needs_approval(turn)
            saved = await teacher.commit(shown, turn.person.id, pending=pending, within=transaction)
            if isinstance(saved, Entry):
                waiting = await waiting_for(app, await reports.open_on(transaction, asked.topic))
                turn.keep(drafts.discard(draft), reports.close(asked.topic, turn.person.id, saved.id))
                _confirm(turn, saved, len(waiting))
                await announce(turn, replace(saved, lesson=draft.lesson))
    if isinstance(saved, Entry):
        await teacher.refresh()
        await settle(app)
    else:
        await _preview(turn, draft, [turn.say("corrections.stale"), ""])


@dialog.action("send_only", Role.EXPERT)
async def send_only(turn: Turn, data: dict[str, Any]) -> None:
    draft = await _draft(turn, data["draft"])
    asked, lesson = await stored_question(turn, draft.question), draft.lesson
    async with turn.transaction() as transaction:
        waiting = await waiting_for(turn.app, await still_open(turn, transaction, asked))
        for each in waiting:
            if lesson.rephrase:
                send_answer(turn, each, await answer_instead(turn.app, each, lesson.rephrase, lesson.choose))
            else:
                tell_asker(turn, each, "answered", Reply(draft.reply))
        turn.keep(drafts.discard(draft), reports.close(asked.topic, turn.person.id))
        turn.reply(turn.say("review.sent", count=len(waiting)), in_place=True)


async def _correct(turn: Turn, question: int, reply: str, *, from_card: bool) -> None:
    asked = await stored_question(turn, question)
    response = await respond(turn.app, asked, staff=asked.chat == turn.person.id)
    today = datetime.fromtimestamp(asked.created_at, turn.app.settings.time_zone).date()
    about = Lesson(asked.text, choose=response.chosen, today=today)
    lesson = await asyncio.to_thread(lesson_in, reply, about, turn.app.knowledge)
    await _preview(turn, Draft(question, reply, lesson, from_card))


async def _preview(turn: Turn, draft: Draft, notice: Sequence[Text] = (), *, in_place: bool = True) -> None:
    app, lesson = turn.app, draft.lesson
    asked = await stored_question(turn, draft.question)
    reported = await (
        still_open(turn, app.db, asked) if draft.from_card else reports.open_on(app.db, asked.topic)
    )
    previewer = Previewer(turn.locale, draft, len(await waiting_for(app, reported)))
    unfit = "personal" if asked.personal else "follow_up" if asked.follows else ""
    if unfit and spelling(lesson.question) == spelling(asked.text):
        reply, public = await _for_the_asker_alone(turn, previewer, asked, unfit)
    else:
        verdict = await verdict_on(app, lesson)
        reply = await asyncio.to_thread(previewer.message, verdict, notice)
        public = turn.confidential or await asyncio.to_thread(is_public, verdict, app.knowledge)
    turn.keep(*map(drafts.save, (draft, *previewer.drafts)))
    # Stored cases are other people's words, so even a public preview stays out of students' groups.
    if turn.confidential or (public and turn.event.chat == await app.experts_group()):
        turn.show(reply, in_place=in_place)
    else:
        turn.send(turn.person.id, reply)
        turn.tell("corrections.in_private")


async def _for_the_asker_alone(
    turn: Turn, previewer: Previewer, asked: Asked, why: str
) -> tuple[Reply, bool]:
    """With whether it is public."""
    lesson = previewer.draft.lesson
    if lesson.rephrase:
        response = await answer_instead(turn.app, asked, lesson.rephrase, lesson.choose)
        return previewer.for_the_asker_alone(response.outcome, why), True
    verdict = await verdict_on(turn.app, Lesson(asked.text, text=previewer.draft.reply))
    if isinstance(verdict, Rejected) and verdict.why == "private":
        return previewer.message(verdict), False
    return previewer.for_the_asker_alone(None, why), True


def _confirm(turn: Turn, entry: Entry, waiting: int) -> None:
    key = "pending" if entry.state is State.PENDING else "saved_and_sent" if waiting else "saved"
    undo = Button(turn.say("corrections.buttons.undo"), "undo", {"lesson": entry.id})
    turn.reply(turn.say(f"corrections.{key}", id=entry.id, count=waiting), [[undo]], in_place=True)


async def _draft(turn: Turn, number: int) -> Draft:
    draft = await drafts.find(turn.app.db, number)
    if draft is None:
        raise InputError(turn.say("corrections.gone"))
    return draft
