"""The questions that people asked, and how each fared. Answers are never kept."""

import json
import secrets
import time
from dataclasses import dataclass, field

from kb.store.database import Reader, Statement


@dataclass(frozen=True)
class Asked:
    asker: int
    chat: int
    text: str
    picks: tuple[str, ...] = ()  # labels, not positions: the options can change with the data
    language: str = ""
    status: str = ""
    created_at: float = field(default_factory=time.time)
    # Made here, so that buttons can name the question before it is written.
    id: int = field(default_factory=lambda: secrets.randbits(62))


def save(asked: Asked) -> Statement:
    return Statement(
        "INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET picks = excluded.picks, status = excluded.status",
        (
            asked.id,
            asked.asker,
            asked.chat,
            asked.text,
            json.dumps(asked.picks),
            asked.language,
            asked.status,
            asked.created_at,
        ),
    )


async def find(db: Reader, question: int) -> Asked | None:
    row = await db.row("SELECT * FROM questions WHERE id = ?", question)
    return Asked(**{**dict(row), "picks": tuple(json.loads(row["picks"]))}) if row else None
