"""Single named values, such as when a job last ran."""

import json
from typing import Any

from kb.store.database import Reader, Statement


async def get(db: Reader, name: str, default: object = None) -> Any:
    row = await db.row("SELECT value FROM state WHERE name = ?", name)
    return json.loads(row["value"]) if row else default


def put(name: str, value: object) -> Statement:
    return Statement("INSERT OR REPLACE INTO state VALUES (?, ?)", (name, json.dumps(value)))
