"""What each of the bot's messages was about, so that a reply to it can be understood."""

import time
from typing import NamedTuple

from kb.store.database import Reader, Statement


class About(NamedTuple):
    kind: str  # such as "question"
    subject: int  # an id in that kind's table


def add(chat: int, message: int, about: About) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?, ?)", (chat, message, *about, time.time())
    )


async def about(db: Reader, chat: int, message: int, token: str) -> About | None:
    """If we never heard that a message arrived, its id is not on record, but the `token` of its button is."""
    row = await db.row(
        "SELECT kind, subject FROM messages WHERE chat = ?1 AND message = ?2"
        " UNION ALL SELECT kind, subject FROM buttons WHERE token = ?3 AND chat = ?1 AND kind NOT NULL",
        chat,
        message,
        token,
    )
    return About(*row) if row else None
