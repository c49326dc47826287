"""`kbqas rules`: the rule log. A change is only shown until --yes is given; a running bot then sees it."""

import argparse
import asyncio
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from bot.conversation.text import Text, lines, printable
from bot.locales import Locale
from bot.rulelog.lines import RuleLog
from bot.rulelog.times import moment_in
from bot.settings import load_settings
from core.errors import InputError
from kb.knowledge import Knowledge
from kb.store.database import open_database
from kb.store.outbox import TERMINAL
from kb.teaching import Desk, Plan, Teacher

LESSONS_A_PAGE = 50
CHANGES = {
    "disable": "switch a lesson off, with its exceptions",
    "enable": "switch a lesson on again",
    "approve": "let a pending lesson go live",
    "erase": "erase a case's text for good, and keep its rule",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    parser.set_defaults(action="list", words=[], by=None, page=1)
    listing = actions.add_parser("list", help="the lessons, newest first (the default)")
    listing.add_argument("words", nargs="*", help="only those with all these words")
    listing.add_argument("--by", type=int, metavar="ID", help="only this person's; 0 is the command line")
    listing.add_argument("--page", type=int, default=1, help=f"of {LESSONS_A_PAGE} lessons")
    actions.add_parser("show", help="one rule in full").add_argument("rule", help="a number or a rule's name")
    changing = [actions.add_parser(name, help=summary) for name, summary in CHANGES.items()]
    for each in changing:
        each.add_argument("rule", help="a lesson's number or a rule's name")
    rollback = actions.add_parser("rollback", help="undo every change since a point in time")
    rollback.add_argument("time", nargs="+", help="such as 2027-03-01 14:30, in KBQAS_TIME_ZONE")
    importing = actions.add_parser("import", help="take in the lessons of an export")
    importing.add_argument("file", type=Path)
    for each in (*changing, rollback, importing):
        each.add_argument(
            "-y", "--yes", action="store_true", help="make the change, instead of only showing it"
        )
    actions.add_parser("export", help="the lessons as text").add_argument("file", type=Path, nargs="?")
    actions.add_parser("spreadsheet", help="the log as .xlsx").add_argument("file", type=Path)
    picture = actions.add_parser("picture", help="draw the tree as PNG files, one for each page")
    picture.add_argument("file", type=Path)
    picture.add_argument("rule", nargs="?", default="", help="only the part around this rule; or a language")


def run(arguments: argparse.Namespace) -> int:
    asyncio.run(_run(arguments))
    return 0


async def _run(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    knowledge = Knowledge.load(settings.ontology, settings.db)
    async with open_database(settings.db) as db:
        teacher = Teacher(Desk(db, knowledge))
        log = await RuleLog.read(db, await teacher.refresh(), settings, Locale("en"))
        match arguments.action:
            case "list":
                await _list(arguments, teacher, log)
            case "show":
                entry = log.find(arguments.rule)
                _print(
                    log.in_full(entry, await teacher.log(entry.id))
                    if entry
                    else log.seed_rule(arguments.rule)
                )
            case "export" if arguments.file:
                _write(arguments.file, (await teacher.export_text()).encode())
            case "export":
                print(await teacher.export_text(), end="")
            case "spreadsheet":
                from bot.rulelog.spreadsheet import workbook  # openpyxl is slow to import

                _write(arguments.file, workbook(log, await teacher.log()))
            case "picture":
                _draw(arguments.file, arguments.rule, replace(log, locale=Locale(settings.language)))
            case _:
                plan = await _plan(arguments, teacher, log)
                _print(log.changes(plan))
                if plan and arguments.yes:
                    await teacher.apply(plan, TERMINAL)
                if plan:
                    print("\nDone." if arguments.yes else "\nNothing was changed. Add --yes to go ahead.")


async def _list(arguments: argparse.Namespace, teacher: Teacher, log: RuleLog) -> None:
    entries = await teacher.entries(" ".join(arguments.words), author=arguments.by)
    pages = max(0, len(entries) - 1) // LESSONS_A_PAGE + 1
    if not 1 <= arguments.page <= pages:
        raise InputError(f"--page must be from 1 to {pages}")
    for entry in entries[(arguments.page - 1) * LESSONS_A_PAGE :][:LESSONS_A_PAGE]:
        _print([*log.summary(entry), ""])
    print(
        log.say("found", count=len(entries)),
        log.locale.say("questions.page", page=arguments.page, pages=pages),
    )


async def _plan(arguments: argparse.Namespace, teacher: Teacher, log: RuleLog) -> Plan:
    if arguments.action == "rollback":
        return await teacher.roll_back(
            moment_in(" ".join(arguments.time), log.settings, log.locale).timestamp()
        )
    if arguments.action == "import":
        try:
            return await teacher.import_text(arguments.file.read_text("utf-8-sig"))
        except (OSError, UnicodeError) as error:
            raise InputError(f"cannot read {arguments.file}: {error}") from None
    entry = log.find(arguments.rule)
    if entry is None:
        raise InputError(f"there is no taught lesson {arguments.rule!r}; `kbqas rules list` shows them")
    plan: Plan = await getattr(teacher, arguments.action)(entry.id)
    return plan


def _draw(file: Path, subject: str, log: RuleLog) -> None:
    from bot.rulelog.pictures import tree_pages, tree_picture  # Pillow is slow to import

    pages = tree_pages(log, subject)
    for number in range(len(pages)):
        target = file.with_stem(f"{file.stem}-{number + 1:02}") if len(pages) > 1 else file
        _write(target, tree_picture(log, pages, number))


def _print(rows: Iterable[Text]) -> None:
    print(printable(lines(*rows)))


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    print(f"Saved {file}")
