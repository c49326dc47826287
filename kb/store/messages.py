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


async def about(db: Reader, chat: int, message: int) -> About | None:
    row = await db.row("SELECT kind, subject FROM messages WHERE chat = ? AND message = ?", chat, message)
    return About(*row) if row else None
