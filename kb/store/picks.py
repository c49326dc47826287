"""What each person chose when the bot asked which they meant."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from kb.store.database import Reader, Statement


class Pick(NamedTuple):
    iris: tuple[str, ...]
    own: bool  # as in "my class"


def remember(asker: int, words: str, pick: Pick) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO picks VALUES (?, ?, ?, ?, ?)",
        (asker, words, json.dumps(pick.iris), pick.own, time.time()),
    )


def forget(asker: int, iris: Sequence[str]) -> Statement:
    return Statement(
        "DELETE FROM picks WHERE asker = ?"
        " AND json_extract(option, '$[0]') IN (SELECT value FROM json_each(?))",
        (asker, json.dumps(iris)),
    )


async def remembered(db: Reader, asker: int, since: float) -> list[Pick]:
    """Newest first. What is the asker's own does not lapse."""
    rows = await db.rows(
        "SELECT * FROM picks WHERE asker = ? AND (own OR created_at > ?) ORDER BY created_at DESC",
        asker,
        since,
    )
    return [Pick(tuple(json.loads(row["option"])), bool(row["own"])) for row in rows]


async def votes(db: Reader, words: str, iris: Sequence[str], but: int) -> tuple[int, int]:
    """How many people besides `but` took the words for this option, and how many for another."""
    rows = await db.rows(
        "SELECT count(*) FILTER (WHERE option = ?1), count(*) FILTER (WHERE option != ?1) FROM picks"
        " WHERE words = ?2 AND asker != ?3 AND NOT own",
        json.dumps(iris),
        words,
        but,
    )
    return rows[0][0], rows[0][1]
