"""Changing what was taught. Except for an undo, each change is shown first and made on a second tap."""

import asyncio
from dataclasses import replace
from datetime import date
from typing import Any

from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.rule_log import read_log
from bot.conversation.discretion import given_away
from bot.conversation.events import Message
from bot.conversation.replies import Button, Reply
from bot.conversation.settling import settle
from bot.conversation.text import Text, lines
from bot.conversation.turn import Turn
from bot.rulelog.lines import RuleLog, gist_lines
from bot.rulelog.times import last_day_in, moment_in
from core.errors import InputError
from kb.store import reports, state
from kb.store.messages import About
from kb.store.outbox import TERMINAL
from kb.store.people import Role
from kb.teaching import Entry, Plan, State, Teacher

dialog = Dialog("rules")

APPROVAL = "lessons_need_approval"


@dialog.command("approval", Role.ADMIN)
async def approval(turn: Turn, message: Message) -> None:
    await set_approval(turn, {"required": await state.get(turn.app.db, APPROVAL, False)})


@dialog.action("approval", Role.ADMIN)
async def set_approval(turn: Turn, data: dict[str, Any]) -> None:
    turn.keep(state.put(APPROVAL, data["required"]))
    key = "rules.approval.on" if data["required"] else "rules.approval.off"
    pending = [entry for entry in await Teacher(turn.app).entries() if entry.state is State.PENDING]
    keys = [[Button(turn.say(f"{key}_button"), "approval", {"required": not data["required"]})]]
    keys += [
        [Button(turn.say("rules.approval.pending", id=e.id), "rule", {"lesson": e.id})] for e in pending[:20]
    ]
    turn.reply(turn.say(key), keys, in_place=True)


async def needs_approval(turn: Turn) -> bool:
    return turn.person.role < Role.ADMIN and await state.get(turn.app.db, APPROVAL, False)


async def announce(turn: Turn, entry: Entry) -> None:
    """Tell the other admins of a new lesson. The operator's are announced by a job, a batch at a time."""
    if turn.person.id == TERMINAL:
        return
    app, pending = turn.app, entry.state is State.PENDING
    for admin in await app.staff(Role.ADMIN):
        if admin.id != turn.person.id:
            locale = app.locale(admin.language)
            log = RuleLog(app.knowledge, app.settings, locale, {entry.author: turn.event.sender.name}, {})
            keys = [
                Button(log.say(f"buttons.{change}"), "plan", {"change": change, "lesson": entry.id})
                for change in (("approve", "undo") if pending else ("disable",))
            ]
            keys.append(Button(log.say("buttons.details"), "rule", {"lesson": entry.id}))
            heading = log.say("awaits_approval" if pending else "new_lesson")
            turn.send(
                admin.id,
                Reply(
                    lines(heading, *log.summary(entry)[:-1], *gist_lines(locale, entry.learnt.gists)), [keys]
                ),
            )


@dialog.action("undo", Role.EXPERT, once=True)
async def undo(turn: Turn, data: dict[str, Any]) -> None:
    """One tap, unless other lessons go with it. Only the lesson's author is given this button."""
    data = {**data, "change": "undo"}
    plan = await _plan(turn, data)
    if len(plan.entries) == 1 or not turn.confidential:
        await _apply(turn, plan)
    else:
        await _show(turn, data, plan)


@dialog.command("rollback", Role.ADMIN)
async def roll_back(turn: Turn, message: Message) -> None:
    moment = moment_in(message.text, turn.app.settings, turn.locale)
    await show_plan(turn, {"change": "roll_back", "moment": moment.timestamp()})


@dialog.command("import", Role.ADMIN)
async def import_file(turn: Turn, message: Message) -> None:
    if message.upload is None:
        raise InputError(turn.say("rules.usage.import"))
    try:
        text = (await turn.app.network.download(message.upload)).decode("utf-8-sig")
    except UnicodeError:
        raise InputError(turn.say("rules.usage.import")) from None
    await show_plan(turn, {"change": "import", "text": text})


def _editable(change: str) -> None:
    """A button that asks for a new text, and the reply that gives it."""

    @dialog.action(change, Role.EXPERT)
    async def prompt(turn: Turn, data: dict[str, Any]) -> None:
        turn.reply(turn.say(f"rules.prompts.{change}"), about=About(change, data["lesson"]))

    @dialog.reply_to(change, Role.EXPERT)
    async def edit(turn: Turn, message: Message, lesson: int) -> None:
        if await needs_approval(turn):
            raise InputError(turn.say("rules.approval.edits"))
        text = message.text
        if change in ("edit_text", "edit_title"):
            edited = replace(turn.app.knowledge.notebook.entries[lesson].lesson, text=text)
            if found := await asyncio.to_thread(given_away, edited, turn.app.knowledge):
                raise InputError(turn.say("corrections.rejected.private", detail=found))
        if change == "edit_expiry":
            text = str(last_day_in(text, turn.app.settings, turn.locale) or "")
        await show_plan(turn, {"change": change, "lesson": lesson, "text": text})


for _change in ("edit_text", "edit_title", "edit_expiry", "edit_case"):
    _editable(_change)


@dialog.action("plan", Role.ADMIN)
async def show_plan(turn: Turn, data: dict[str, Any]) -> None:
    await _show(turn, data, await _plan(turn, data))


@dialog.action("apply", Role.ADMIN, once=True)
@dialog.action("apply_own", Role.EXPERT, once=True)
async def apply(turn: Turn, data: dict[str, Any]) -> None:
    plan = await _plan(turn, data)
    if plan.revision == data["revision"]:
        await _apply(turn, plan)
    else:
        await _show(turn, data, plan, turn.say("rules.stale"))


async def _show(turn: Turn, data: dict[str, Any], plan: Plan, *notice: Text) -> None:
    action = "apply" if turn.person.role == Role.ADMIN else "apply_own"
    confirm = Button(turn.say("rules.buttons.confirm"), action, {**data, "revision": plan.revision})
    turn.reply(lines(*notice, *(await read_log(turn)).changes(plan)), [[confirm]] if plan else [])


async def _apply(turn: Turn, plan: Plan) -> None:
    async with turn.transaction() as transaction:
        await Teacher(turn.app).apply(plan, turn.person.id, within=transaction)
        turn.keep(*(reports.reopen(entry.id) for entry in plan.entries if entry.state is State.UNDONE))
        done = turn.say("rules.done", action=turn.say(f"rules.actions.{plan.action}"))
        turn.reply(done if plan else turn.say("rules.no_change"), in_place=True)
    await Teacher(turn.app).refresh()
    await settle(turn.app)


async def _plan(turn: Turn, data: dict[str, Any]) -> Plan:
    teacher, change, text = Teacher(turn.app), data["change"], data.get("text", "")
    if change == "roll_back":
        return await teacher.roll_back(data["moment"])
    if change == "import":
        return await teacher.import_text(text)
    entry = (await teacher.refresh()).notebook.entries[data["lesson"]]
    written = entry.written or 0
    plans = {
        "undo": lambda: teacher.undo(entry.id),
        "disable": lambda: teacher.disable(entry.id),
        "enable": lambda: teacher.enable(entry.id),
        "approve": lambda: teacher.approve(entry.id),
        "erase": lambda: teacher.erase(entry.id),
        "edit_case": lambda: teacher.reword(entry.id, text),
        "edit_text": lambda: teacher.edit_written(written, text=text),
        "edit_title": lambda: teacher.edit_written(written, title=text),
        "edit_expiry": lambda: teacher.expire_written(written, date.fromisoformat(text) if text else None),
    }
    plan = await plans[change]()
    others = [each for each in plan.entries if each.author != turn.person.id and each.state is not State.LIVE]
    if change == "undo" and others and turn.person.role < Role.ADMIN:
        raise InputError(turn.say("rules.built_upon"))
    return plan
