"""The codes in invite links."""

import time

from kb.store.database import Reader, Statement
from kb.store.people import Role


def add(code: str, role: Role) -> Statement:
    return Statement("INSERT INTO invites VALUES (?, ?, ?)", (code, role, time.time()))


def revoke(code: str) -> Statement:
    return Statement("DELETE FROM invites WHERE code = ?", (code,))


async def role_of(db: Reader, code: str) -> Role | None:
    row = await db.row("SELECT role FROM invites WHERE code = ?", code)
    return Role(row["role"]) if row else None


async def codes(db: Reader, role: Role) -> list[str]:
    rows = await db.rows("SELECT code FROM invites WHERE role = ? ORDER BY created_at", role)
    return [row["code"] for row in rows]
