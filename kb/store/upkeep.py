"""Changes that reach every table with a certain column, so that a new table cannot be overlooked."""

import time

from kb.store import people, state
from kb.store.database import Reader, Statement

DAY = 86_400
REPEATS_END = 2 * DAY  # Telegram keeps an update for one day


async def forget(db: Reader, person: int) -> list[Statement]:
    tables = await _tables_with(db, "asker")
    return [
        *(Statement(f"DELETE FROM {table} WHERE asker = ?", (person,)) for table in tables),
        people.set_language(person, None),
    ]


async def expire(db: Reader, retention_days: int) -> list[Statement]:
    now = time.time()
    oldest = now - retention_days * DAY
    tables = [*await _tables_with(db, "asker"), "messages"]
    return [
        *(Statement(f"DELETE FROM {table} WHERE created_at < ?", (oldest,)) for table in tables),
        Statement("DELETE FROM buttons WHERE expires_at < ?", (now,)),
        Statement("DELETE FROM inbox WHERE event IS NULL AND created_at < ?", (now - REPEATS_END,)),
    ]


async def move_chat(db: Reader, old: int, new: int) -> list[Statement]:
    # Message ids start again in the new chat, so records of the old messages stay behind.
    tables = [table for table in await _tables_with(db, "chat") if table != "messages"]
    return [
        *(Statement(f"UPDATE OR IGNORE {table} SET chat = ? WHERE chat = ?", (new, old)) for table in tables),
        state.put(f"moved:{old}", new),
    ]


async def current_chat(db: Reader, chat: int) -> int:
    """The id that a group in the settings has now."""
    return int(await state.get(db, f"moved:{chat}", chat))


async def _tables_with(db: Reader, column: str) -> list[str]:
    rows = await db.rows(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = ?",
        column,
    )
    return [row["name"] for row in rows]
