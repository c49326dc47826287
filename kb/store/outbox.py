"""Messages that have yet to be delivered."""

from typing import NamedTuple

from kb.store.database import Reader, Statement

TERMINAL = 0  # the chat, and the person, at the operator's terminal; no network uses this id


class Queued(NamedTuple):
    position: int
    chat: int
    message: str
    content: bytes | None


def add(chat: int, message: str, content: bytes | None) -> Statement:
    return Statement("INSERT INTO outbox (chat, message, content) VALUES (?, ?, ?)", (chat, message, content))


async def waiting(db: Reader, after: int, limit: int, *, terminal: bool = False) -> list[Queued]:
    rows = await db.rows(
        "SELECT * FROM outbox WHERE position > ? AND (chat = ?) = ? ORDER BY position LIMIT ?",
        after,
        TERMINAL,
        terminal,
        limit,
    )
    return [Queued(*row) for row in rows]


def remove(position: int) -> Statement:
    return Statement("DELETE FROM outbox WHERE position = ?", (position,))
