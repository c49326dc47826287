"""Who may use the bot, and as what."""

from dataclasses import dataclass
from enum import IntEnum

from kb.store.database import Reader, Statement


class Role(IntEnum):
    """Each role may do all that the lower ones may."""

    REMOVED = -1
    STRANGER = 0
    STUDENT = 1
    EXPERT = 2
    ADMIN = 3


@dataclass(frozen=True)
class Person:
    id: int
    role: Role = Role.STRANGER
    name: str | None = None  # kept for staff only
    language: str | None = None


async def find(db: Reader, person: int) -> Person:
    row = await db.row("SELECT * FROM people WHERE id = ?", person)
    return Person(person, Role(row["role"]), row["name"], row["language"]) if row else Person(person)


async def staff_ids(db: Reader) -> set[int]:
    return {row["id"] for row in await db.rows("SELECT id FROM people WHERE role >= ?", Role.EXPERT)}


async def names(db: Reader) -> dict[int, str]:
    return {
        row["id"]: row["name"] for row in await db.rows("SELECT id, name FROM people WHERE name NOT NULL")
    }


def set_role(person: int, role: Role) -> Statement:
    return _set("role", person, role)


def set_name(person: int, name: str | None) -> Statement:
    return _set("name", person, name)


def set_language(person: int, language: str | None) -> Statement:
    return _set("language", person, language)


def _set(column: str, person: int, value: object) -> Statement:
    return Statement(
        f"INSERT INTO people (id, {column}) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET {column} = ?",
        (person, value, value),
    )
