"""Reading the rule log: the list, one rule, one person's lessons, the tree, and the export."""

import asyncio
import re
from typing import Any

from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button, File
from bot.conversation.showing import page_turners
from bot.conversation.text import Text, lines
from bot.conversation.turn import Turn
from bot.rulelog.lines import RuleLog
from kb.store.people import Role
from kb.teaching import Entry, State, Teacher

dialog = Dialog("rules")

LESSONS_A_PAGE = 5
CHANGES = {State.LIVE: ["disable"], State.PENDING: ["approve", "undo"]}


@dialog.command("rules", Role.EXPERT)
async def rules(turn: Turn, message: Message) -> None:
    await turn_page(turn, {"search": message.text, "author": None, "page": 0})


@dialog.command("lessons", Role.ADMIN)
async def lessons_of(turn: Turn, message: Message) -> None:
    if re.fullmatch(r"[0-9]{1,16}", message.text):
        await turn_page(turn, {"search": "", "author": int(message.text), "page": 0})
    else:
        turn.tell("rules.usage.lessons")


@dialog.action("rules_page", Role.EXPERT)
async def turn_page(turn: Turn, data: dict[str, Any]) -> None:
    entries = await Teacher(turn.app).entries(data["search"], author=data["author"])
    log = await read_log(turn)
    last = max(0, len(entries) - 1) // LESSONS_A_PAGE
    number = min(data["page"], last)
    shown = entries[number * LESSONS_A_PAGE :][:LESSONS_A_PAGE]
    rows: list[Text] = [log.say("found", count=len(entries))]
    for entry in shown:
        rows += ["", *log.summary(entry)]
    footer, turners = page_turners(turn.locale, number, last + 1, "rules_page", **data)
    details = [Button(f"#{entry.id}", "rule", {"lesson": entry.id}) for entry in shown]
    turn.reply(lines(*rows, *footer), [details, turners], in_place=True)


@dialog.command("rule", Role.EXPERT)
async def rule(turn: Turn, message: Message) -> None:
    if message.text:
        await show_rule(turn, {"lesson": message.text})
    else:
        turn.tell("rules.usage.rule")


@dialog.action("rule", Role.EXPERT)
async def show_rule(turn: Turn, data: dict[str, Any]) -> None:
    log, name = await read_log(turn), str(data["lesson"])
    entry = log.find(name)
    rows = log.in_full(entry, await Teacher(turn.app).log(entry.id)) if entry else log.seed_rule(name)
    keys = _changes(turn, entry) if entry else []
    if entry is None or (entry.learnt.rules and entry.state is State.LIVE):
        keys.append(Button(turn.say("rules.buttons.tree"), "tree", {"subject": name, "page": 0}))
    turn.reply(lines(*rows), [keys[at : at + 2] for at in range(0, len(keys), 2)])


@dialog.command("tree", Role.EXPERT)
async def tree(turn: Turn, message: Message) -> None:
    await draw_tree(turn, {"subject": message.text, "page": 0})


@dialog.action("tree", Role.EXPERT)
async def draw_tree(turn: Turn, data: dict[str, Any]) -> None:
    from bot.rulelog.pictures import tree_pages, tree_picture  # Pillow is slow to import

    log = await read_log(turn)
    pages = tree_pages(log, data["subject"])
    number = min(data["page"], len(pages) - 1)
    picture = File("rules.png", await asyncio.to_thread(tree_picture, log, pages, number), picture=True)
    _, turners = page_turners(turn.locale, number, len(pages), "tree", **data)
    turn.reply(turn.say("rules.picture.caption"), [turners], file=picture)


@dialog.command("export", Role.ADMIN)
async def export(turn: Turn, message: Message) -> None:
    from bot.rulelog.spreadsheet import workbook  # openpyxl is slow to import

    teacher = Teacher(turn.app)
    if not (text := await teacher.export_text()):  # Telegram refuses an empty file
        turn.tell("rules.found", count=0)
        return
    turn.reply(turn.say("rules.exported"), file=File("lessons.txt", text.encode()))
    sheets = await asyncio.to_thread(workbook, await read_log(turn), await teacher.log())
    turn.reply(turn.say("rules.spreadsheet"), file=File("rule-log.xlsx", sheets))


async def read_log(turn: Turn) -> RuleLog:
    return await RuleLog.read(turn.app.db, await Teacher(turn.app).refresh(), turn.app.settings, turn.locale)


def _changes(turn: Turn, entry: Entry) -> list[Button]:
    def button(name: str, action: str) -> Button:
        return Button(turn.say(f"rules.buttons.{name}"), action, {"change": name, "lesson": entry.id})

    edits = ["edit_text", "edit_title", "edit_expiry"] if entry.written else []
    keys = [button(name, name) for name in edits + ["edit_case"] * bool(entry.lesson.question)]
    if turn.person.role == Role.ADMIN:
        changes = CHANGES.get(entry.state, ["enable"]) + ["erase"] * bool(entry.lesson.question)
        return [button(name, "plan") for name in changes] + keys
    own = entry.author == turn.person.id and entry.state in CHANGES
    return [button("undo", "undo"), *keys] if own else keys
