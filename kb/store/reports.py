"""The experts' queue: the questions that were reported, and the refusals that were not."""

from enum import StrEnum
from typing import NamedTuple

from kb.store.database import Reader, Statement, Transaction
from kb.store.questions import Asked, from_row

_JOINED = "questions LEFT JOIN reports ON question = id"
_FAILED = "status = 'decline' AND reason != 'declined' AND NOT personal AND NOT resent"
_OPEN = f"closed_by IS NULL AND (kind NOT NULL OR ({_FAILED}))"


class Kind(StrEnum):
    WRONG = "wrong"
    PERSON = "person"  # the asker wants a person to answer
    SUGGESTION = "suggestion"  # many made the same pick
    UNREPORTED = "unreported"


class Report(NamedTuple):
    asked: Asked
    kind: Kind
    note: str  # what the student said when asked back

    @property
    def awaits_answer(self) -> bool:
        return self.kind in (Kind.WRONG, Kind.PERSON)


class Card(NamedTuple):
    """The open questions of one topic."""

    question: int  # any of them
    reported: bool
    askers: int


def add(question: int, kind: Kind) -> Statement:
    return Statement("INSERT OR REPLACE INTO reports (question, kind) VALUES (?, ?)", (question, kind))


def set_note(question: int, note: str) -> Statement:
    return Statement("UPDATE reports SET note = ? WHERE question = ?", (note, question))


def close(topic: int, expert: int, lesson: int | None = None) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO reports SELECT id, coalesce(kind, ?1), coalesce(note, ''), ?2, ?3,"
        f" ?3 NOT NULL AND coalesce(kind, ?1) IN (?4, ?5) FROM {_JOINED} WHERE topic = ?6 AND {_OPEN}",
        (Kind.UNREPORTED, expert, lesson, Kind.WRONG, Kind.PERSON, topic),
    )


def reopen(lesson: int) -> Statement:
    return Statement(
        "UPDATE reports SET closed_by = NULL, lesson = NULL, owed = 0 WHERE lesson = ?", (lesson,)
    )


async def owed(db: Reader) -> list[tuple[Asked, int]]:
    """The questions whose askers have not yet been sent the answer, each with its lesson."""
    rows = await db.rows("SELECT * FROM reports JOIN questions ON question = id WHERE owed")
    return [(from_row(row), row["lesson"]) for row in rows]


async def pay(transaction: Transaction, question: int) -> bool:
    """Whether it was still owed."""
    return bool(
        await transaction.row("UPDATE reports SET owed = 0 WHERE question = ? AND owed RETURNING 1", question)
    )


async def open_on(db: Reader, topic: int) -> list[Report]:
    rows = await db.rows(f"SELECT * FROM {_JOINED} WHERE topic = ? AND {_OPEN} ORDER BY created_at", topic)
    return [Report(from_row(row), Kind(row["kind"] or Kind.UNREPORTED), row["note"] or "") for row in rows]


async def open_from(db: Reader, asker: int) -> int:
    rows = await db.rows(
        f"SELECT count(*) FROM {_JOINED} WHERE asker = ? AND kind IN (?, ?) AND closed_by IS NULL",
        asker,
        Kind.WRONG,
        Kind.PERSON,
    )
    return int(rows[0][0])


async def queue(db: Reader) -> list[Card]:
    """What was reported, most asked first; then the other refusals."""
    rows = await db.rows(
        "SELECT id, max(coalesce(kind, ?1) != ?1) AS reported, count(DISTINCT asker) AS askers"
        f" FROM {_JOINED} WHERE {_OPEN} GROUP BY topic ORDER BY reported DESC, askers DESC, min(created_at)",
        Kind.UNREPORTED,
    )
    return [Card(row["id"], bool(row["reported"]), row["askers"]) for row in rows]
