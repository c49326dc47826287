"""The questions that people asked, and how each fared. Answers are never kept."""

import json
import secrets
import sqlite3
import time
from dataclasses import dataclass, field, fields

from kb.store.database import Reader, Statement


def new_id() -> int:
    """Made here, so that buttons can name a row before it is written."""
    return secrets.randbits(62)


@dataclass(frozen=True)
class Asked:
    asker: int
    chat: int
    text: str
    picks: tuple[str, ...] = ()  # labels, not positions: the options can change with the data
    language: str = ""
    status: str = ""
    reason: str = ""  # for a refusal
    prefer: tuple[str, ...] = ()  # the IRIs of the remembered picks that it used
    follows: int | None = None  # the question that it cannot be understood without
    personal: bool = False  # about the asker
    resent: bool = False  # nobody asked it: it carries an expert's answer to an earlier question
    topic: int = 0  # equal for repeats of one question
    created_at: float = field(default_factory=time.time)
    id: int = field(default_factory=new_id)


_COLUMNS = (*(each.name for each in fields(Asked)), "shown_at")
_SAVE = (
    f"INSERT INTO questions ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
    f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS)}"
)


def save(asked: Asked) -> Statement:
    values = [json.dumps(value) if isinstance(value, tuple) else value for value in vars(asked).values()]
    return Statement(_SAVE, (*values, time.time()))


async def find(db: Reader, question: int) -> Asked | None:
    row = await db.row("SELECT * FROM questions WHERE id = ?", question)
    return from_row(row) if row else None


async def latest(db: Reader, asker: int, chat: int, since: float) -> Asked | None:
    row = await db.row(
        "SELECT * FROM questions WHERE asker = ? AND chat = ? AND shown_at > ?"
        " ORDER BY shown_at DESC LIMIT 1",
        asker,
        chat,
        since,
    )
    return from_row(row) if row else None


async def thread(db: Reader, question: int, longest: int) -> list[Asked]:
    """The question and those that it follows, oldest first."""
    rows = await db.rows(
        "WITH RECURSIVE thread AS (SELECT *, 1 AS depth FROM questions WHERE id = ?"
        " UNION ALL SELECT q.*, depth + 1 FROM questions q, thread WHERE q.id = thread.follows AND depth < ?)"
        " SELECT * FROM thread ORDER BY depth DESC",
        question,
        longest,
    )
    return [from_row(row) for row in rows]


def from_row(row: sqlite3.Row) -> Asked:
    values = {each.name: row[each.name] for each in fields(Asked)}
    lists = {name: tuple(json.loads(row[name])) for name in ("picks", "prefer")}
    flags = {name: bool(row[name]) for name in ("personal", "resent")}
    return Asked(**{**values, **lists, **flags})
