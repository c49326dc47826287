"""What each button does. The chat network carries only a random token, so a press can forge nothing."""

import json
import time
from dataclasses import dataclass
from typing import Any

from kb.store.database import Reader, Statement
from kb.store.messages import About


@dataclass(frozen=True)
class StoredButton:
    token: str
    chat: int
    owner: int | None
    action: str
    data: dict[str, Any]


def add(button: StoredButton, about: About | None, seconds: float) -> Statement:
    now = time.time()
    values = button.token, button.chat, button.owner, button.action, json.dumps(button.data)
    return Statement(
        "INSERT INTO buttons VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*values, *(about or (None, None)), now, now + seconds),
    )


async def find(db: Reader, token: str, chat: int) -> StoredButton | None:
    row = await db.row(
        "SELECT * FROM buttons WHERE token = ? AND chat = ? AND expires_at > ?", token, chat, time.time()
    )
    return StoredButton(token, chat, row["asker"], row["action"], json.loads(row["data"])) if row else None


def remove(token: str) -> Statement:
    return Statement("DELETE FROM buttons WHERE token = ?", (token,))
