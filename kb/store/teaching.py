"""Lessons, their cases and written answers, the log of every change to them, and the recall model."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Sequence
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from core.annotate.annotation import Constant
from kb.store.database import Reader, Statement, Transaction
from kb.taught.lessons import Lesson
from kb.taught.notebook import Case, Entry, Gist, Learnt, Notebook, State, Synonym, Written


class LogLine(NamedTuple):
    """It holds no question, so that a case's text can be erased."""

    id: int
    at: float
    author: int
    # teach, undo, disable, enable, approve, roll_back, edit, expire, reword, erase, import or recheck
    action: str
    lesson: int | None
    written: int | None
    before: str | None  # a lesson's state, or a written answer as JSON; None if it is new
    after: str


async def load(db: Reader, known: Notebook) -> Notebook:
    """`known` itself if nothing has changed since; otherwise only the changed rows are read."""
    while True:
        revision = await _revision(db)
        if revision == known.revision:
            return known
        lessons = await db.rows(
            "SELECT * FROM lessons LEFT JOIN cases ON cases.lesson_id = lessons.id"
            " WHERE id IN (SELECT lesson FROM teaching_log WHERE id > ?) ORDER BY id",
            known.revision,
        )
        written = await db.rows(
            "SELECT id, answer FROM written WHERE id IN (SELECT written FROM teaching_log WHERE id > ?)",
            known.revision,
        )
        if revision == await _revision(db):  # otherwise the two reads may disagree
            answers = [written_from(row["id"], row["answer"]) for row in written]
            return await asyncio.to_thread(known.updated, map(_entry, lessons), answers, revision)


async def save(
    transaction: Transaction,
    before: Notebook,
    action: str,
    author: int,
    entries: Sequence[Entry],
    written: Sequence[Written] = (),
) -> None:
    def logged(*values: object) -> Statement:
        return Statement(
            "INSERT INTO teaching_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (now, author, action, *values)
        )

    now = time.time()
    edits = [(new, old) for new in written if (old := before.written.get(new.id)) != new]
    changes = [(entry, before.entries.get(entry.id)) for entry in entries]
    rows = chain(
        (
            Statement("INSERT OR REPLACE INTO written VALUES (?, ?)", (new.id, _json_of(new)))
            for new, _ in edits
        ),
        (logged(None, new.id, old and _json_of(old), _json_of(new)) for new, old in edits),
        map(_lesson_row, entries),
        map(_case_row, entries),
        (logged(entry.id, None, was and was.state, entry.state) for entry, was in changes),
    )
    await transaction.write(*await asyncio.to_thread(list, rows))  # an import has thousands
    if action in ("erase", "reword"):
        await transaction.write(Statement("DELETE FROM recall"))  # it holds the old text


async def log(db: Reader, *, entry: int | None = None, since: float = 0) -> list[LogLine]:
    sql = "SELECT * FROM teaching_log WHERE at > ?1 AND (?2 IS NULL OR lesson = ?2) ORDER BY id"
    return [LogLine(*row) for row in await db.rows(sql, since, entry)]


async def batches(db: Reader, author: int, after: int) -> list[tuple[int, int]]:
    """The first and last lesson of each save in which the author added some, past the lesson `after`."""
    sql = (
        "SELECT min(lesson), max(lesson) FROM teaching_log"
        " WHERE lesson > ? AND author = ? AND before IS NULL GROUP BY at ORDER BY 1"
    )
    return [(first, last) for first, last in await db.rows(sql, after, author)]


async def recall_model(db: Reader, model_format: int) -> tuple[str, bytes] | None:
    """The fingerprint of its examples, and the model."""
    row = await db.row("SELECT fingerprint, model FROM recall WHERE format = ?", model_format)
    return (row["fingerprint"], row["model"]) if row else None


def keep_recall_model(model_format: int, fingerprint: str, model: bytes, revision: int) -> Statement:
    """Unless a lesson has changed since that revision: the model might hold a text that was erased."""
    return Statement(
        "INSERT OR REPLACE INTO recall SELECT 1, ?, ?, ?"
        " WHERE NOT EXISTS (SELECT 1 FROM teaching_log WHERE id > ?)",
        (model_format, fingerprint, model, revision),
    )


def written_from(number: int, text: str) -> Written:
    answer, day, title, expires = json.loads(text)
    return Written(number, answer, date.fromisoformat(day), title, expires and date.fromisoformat(expires))


def _json_of(written: Written) -> str:
    return _json([written.text, written.date, written.title, written.expires])


async def _revision(db: Reader) -> int:
    return int((await db.rows("SELECT coalesce(max(id), 0) FROM teaching_log"))[0][0])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _lesson_row(entry: Entry) -> Statement:
    learnt = entry.learnt
    synonyms = [(phrase, each.type, each.features, each.iris) for phrase, each in learnt.synonyms]
    return Statement(
        "INSERT OR REPLACE INTO lessons VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(entry.id, entry.created_at, entry.author, entry.state, entry.cause),
            *(_json(entry.lesson.to_json()), learnt.language, learnt.text, _json(synonyms)),
            *(_json(learnt.gists), entry.written, _json(entry.was)),
        ),
    )


def _case_row(entry: Entry) -> Statement:
    if (case := entry.case) is None:
        return Statement("DELETE FROM cases WHERE lesson_id = ?", (entry.id,))
    day, keys = case.today and case.today.isoformat(), " ".join(sorted(case.keys))
    return Statement(
        "INSERT OR REPLACE INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (entry.id, case.question, case.reading, _json(case.choose), day, keys, case.shape, case.after),
    )


def _entry(row: sqlite3.Row) -> Entry:
    synonyms = tuple(_synonym(*each) for each in json.loads(row["synonyms"]))
    case = None
    if row["question"] is not None:
        choose, day = tuple(json.loads(row["choose"])), row["today"] and date.fromisoformat(row["today"])
        keys = frozenset(row["keys"].split())
        case = Case(row["question"], row["reading"], choose, day, keys, row["shape"], row["follows"])
    return Entry(
        row["id"],
        Lesson.from_json(json.loads(row["lesson"])),
        Learnt(row["language"], row["rules"], synonyms, tuple(map(Gist._make, json.loads(row["gists"])))),
        case,
        row["written"],
        tuple(json.loads(row["overridden"])),
        State(row["state"]),
        row["cause"],
        row["author"],
        row["created_at"],
    )


def _synonym(phrase: str, kind: str, features: list[Any], iris: list[str]) -> Synonym:
    return Synonym(phrase, Constant(kind, tuple(map(tuple, features)), tuple(iris)))
