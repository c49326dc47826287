"""The rule log as a workbook."""

import io
from collections.abc import Iterable, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from bot.rulelog import times
from bot.rulelog.counters import counts_of
from bot.rulelog.lines import RuleLog
from kb.teaching import Entry, LogLine

WIDEST_COLUMN = 60


def workbook(log: RuleLog, history: Sequence[LogLine]) -> bytes:
    book = Workbook()
    book.remove(book.active)
    _add_sheet(
        book, log, "lessons", (_lesson(log, entry) for entry in log.knowledge.notebook.entries.values())
    )
    _add_sheet(book, log, "history", (_change(log, line) for line in history))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _lesson(log: RuleLog, entry: Entry) -> Sequence[object]:
    place = log.place(entry)
    return (
        *(entry.id, times.written(entry.created_at, log.settings), log.who(entry.author)),
        *(log.kind(entry), log.say(f"states.{entry.state}"), log.cornerstone(entry), log.given(entry)),
        *((place.parent, place.edge, place.after) if place else (None, None, None)),
        *counts_of(entry, log.counts),
        entry.learnt.text,
    )


def _change(log: RuleLog, line: LogLine) -> Sequence[object]:
    when, action = times.written(line.at, log.settings), log.say(f"actions.{line.action}")
    return when, log.who(line.author), action, line.lesson, line.written, line.before, line.after


def _add_sheet(book: Workbook, log: RuleLog, name: str, rows: Iterable[Sequence[object]]) -> None:
    title, *headers = log.locale.entry(f"rules.sheets.{name}")
    sheet = book.create_sheet(title)
    for row in (headers, *rows):
        sheet.append(
            [ILLEGAL_CHARACTERS_RE.sub(" ", each) if isinstance(each, str) else each for each in row]
        )
    for column in sheet.columns:
        for cell in column:
            if isinstance(cell.value, str):  # otherwise "=..." would be a formula, now or once edited
                cell.data_type, cell.number_format = "s", "@"
        column[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in column) + 2
        sheet.column_dimensions[column[0].column_letter].width = min(width, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
