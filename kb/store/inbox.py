"""Updates, written before the chat network is told that they arrived."""

import time
from typing import NamedTuple

from kb.store.database import Reader, Statement


class Received(NamedTuple):
    position: int
    event: str
    attempts: int


def add(receipt: str, event: str) -> Statement:
    """`receipt` names the update for good, so a repeat is ignored."""
    return Statement(
        "INSERT OR IGNORE INTO inbox (receipt, event, created_at) VALUES (?, ?, ?)",
        (receipt, event, time.time()),
    )


async def waiting(db: Reader, after: int, limit: int) -> list[Received]:
    rows = await db.rows(
        "SELECT position, event, attempts FROM inbox"
        " WHERE position > ? AND event IS NOT NULL ORDER BY position LIMIT ?",
        after,
        limit,
    )
    return [Received(*row) for row in rows]


async def is_waiting(db: Reader, position: int) -> bool:
    return bool(await db.row("SELECT 1 FROM inbox WHERE position = ? AND event IS NOT NULL", position))


async def last_position(db: Reader) -> int:
    return int((await db.rows("SELECT coalesce(max(position), 0) FROM inbox"))[0][0])


def set_attempts(position: int, attempts: int) -> Statement:
    return Statement("UPDATE inbox SET attempts = ? WHERE position = ?", (attempts, position))


def finish(position: int) -> Statement:
    return Statement("UPDATE inbox SET event = NULL WHERE position = ?", (position,))
