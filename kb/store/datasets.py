"""Uploaded data files, which of them are live, and what admins made public or staff-only.

The reads block, as they go with reading the data: call them from a worker thread or before the loop starts.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from core.errors import InputError
from kb.store import state
from kb.store.database import Statement, Transaction, explained, migrate

EDITIONS_KEPT = 10
PREVIEW_SECONDS = 7 * 86_400  # as long as a preview's buttons work
_MEMORY = "served_before"


def choices(path: Path) -> tuple[int, list[dict[str, Any]], dict[str, str]]:
    """The live edition's id and layers (0 and none before any upload), and the visibility overrides."""
    migrate(path)
    edition, layers = next(iter(_last_editions(path)), (0, "[]"))
    return edition, json.loads(layers), dict(_rows(path, "SELECT iri, visibility FROM visibility"))


def memory(path: Path) -> dict[str, Any]:
    """The lists and columns that have served, as `remember` stored them."""
    rows = _rows(path, "SELECT value FROM state WHERE name = ?", _MEMORY)
    return dict(json.loads(rows[0][0])) if rows else {}


def remember(served: dict[str, Any]) -> Statement:
    return state.put(_MEMORY, served)


def previous_edition(path: Path) -> tuple[int, list[dict[str, Any]]]:
    edition, layers = next(iter(_last_editions(path)[1:]), (0, "[]"))
    return edition, json.loads(layers)


def content(path: Path, upload: int) -> bytes:
    for (found,) in _rows(path, "SELECT content FROM uploads WHERE id = ?", upload):
        return bytes(found)
    raise InputError(f"upload {upload} is no longer in {path}; send the file again")


def faults(path: Path) -> list[str]:
    """What SQLite finds wrong with the file."""
    migrate(path)
    return [text for (text,) in _rows(path, "PRAGMA quick_check") if text != "ok"]


async def add_upload(transaction: Transaction, data: bytes) -> int:
    row = await transaction.row("INSERT INTO uploads VALUES (NULL, ?, ?) RETURNING id", data, time.time())
    assert row
    return int(row["id"])


async def add_edition(transaction: Transaction, layers: list[dict[str, Any]]) -> int:
    row = await transaction.row("INSERT INTO editions VALUES (NULL, ?) RETURNING id", json.dumps(layers))
    assert row
    return int(row["id"])


def remove_edition(edition: int) -> Statement:
    return Statement("DELETE FROM editions WHERE id = ?", (edition,))


def discard_upload(upload: int) -> Statement:
    return Statement(f"DELETE FROM uploads WHERE id = ? AND {_UNUSED}", (upload,))


def prune() -> list[Statement]:
    """Old files hold private facts too, so they do not stay for ever."""
    return [
        Statement(
            "DELETE FROM editions WHERE id NOT IN (SELECT id FROM editions ORDER BY id DESC LIMIT ?)",
            (EDITIONS_KEPT,),
        ),
        Statement(
            f"DELETE FROM uploads WHERE created_at < ? AND {_UNUSED}", (time.time() - PREVIEW_SECONDS,)
        ),
    ]


def set_visibility(iri: str, visibility: str | None) -> Statement:
    if visibility is None:
        return Statement("DELETE FROM visibility WHERE iri = ?", (iri,))
    return Statement("INSERT OR REPLACE INTO visibility VALUES (?, ?)", (iri, visibility))


_UNUSED = "id NOT IN (SELECT json_extract(value, '$.upload') FROM editions, json_each(editions.layers))"


def _last_editions(path: Path) -> list[Any]:
    return _rows(path, "SELECT id, layers FROM editions ORDER BY id DESC LIMIT 2")


def _rows(path: Path, sql: str, *values: object) -> list[Any]:
    with explained(path), closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql, values).fetchall()
