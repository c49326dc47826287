"""Updates, written before the chat network is told that they arrived."""

import time
from typing import NamedTuple

from kb.store.database import Reader, Statement


class Received(NamedTuple):
    position: int
    event: str
    attempts: int


def add(update_id: int, event: str) -> Statement:
    """A repeat of an update is ignored."""
    return Statement(
        "INSERT OR IGNORE INTO inbox (update_id, event, created_at) VALUES (?, ?, ?)",
        (update_id, event, time.time()),
    )


async def waiting(db: Reader, after: int, limit: int) -> list[Received]:
    rows = await db.rows(
        "SELECT position, event, attempts FROM inbox"
        " WHERE position > ? AND event IS NOT NULL ORDER BY position LIMIT ?",
        after,
        limit,
    )
    return [Received(*row) for row in rows]


async def last_position(db: Reader) -> int:
    return int((await db.rows("SELECT coalesce(max(position), 0) FROM inbox"))[0][0])


def set_attempts(position: int, attempts: int) -> Statement:
    return Statement("UPDATE inbox SET attempts = ? WHERE position = ?", (attempts, position))


def finish(position: int) -> Statement:
    return Statement("UPDATE inbox SET event = NULL WHERE position = ?", (position,))
