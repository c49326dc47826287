"""How the bot is used: counts for each rule, and for the questions that are still kept."""

from collections.abc import Iterable
from typing import NamedTuple

from kb.store.database import Reader, Statement
from kb.store.reports import Kind


class Counts(NamedTuple):
    fired: int = 0
    reported: int = 0


class Totals(NamedTuple):
    questions: int
    answered: int
    asked_back: int  # whether or not the asker then picked
    declined: int
    reported: int


def count(rules: Iterable[str], more: Counts) -> list[Statement]:
    sql = (
        "INSERT INTO rule_counts VALUES (?1, ?2, ?3)"
        " ON CONFLICT (rule) DO UPDATE SET fired = fired + ?2, reported = reported + ?3"
    )
    return [Statement(sql, (rule, *more)) for rule in rules]


async def by_rule(db: Reader) -> dict[str, Counts]:
    return {rule: Counts(*counts) for rule, *counts in await db.rows("SELECT * FROM rule_counts")}


async def totals(db: Reader, since: float) -> Totals:
    rows = await db.rows(
        "SELECT count(*), count(*) FILTER (WHERE status = 'answer'),"
        " count(*) FILTER (WHERE status = 'ask' OR picks != '[]'),"
        " count(*) FILTER (WHERE status = 'decline'),"
        " count(*) FILTER (WHERE kind IN (?, ?))"
        " FROM questions LEFT JOIN reports ON question = id WHERE created_at > ? AND NOT resent",
        Kind.WRONG,
        Kind.PERSON,
        since,
    )
    return Totals(*rows[0])


async def refusals_by_reason(db: Reader, since: float) -> list[tuple[str, int]]:
    rows = await db.rows(
        "SELECT reason, count(*) FROM questions WHERE status = 'decline' AND created_at > ? AND NOT resent"
        " GROUP BY reason ORDER BY 2 DESC",
        since,
    )
    return [(reason, times) for reason, times in rows]


async def commonest_failures(db: Reader, since: float, most: int) -> list[tuple[str, int]]:
    """The questions most often declined or reported wrong, without those about the asker."""
    rows = await db.rows(
        "SELECT text, count(*) FROM questions LEFT JOIN reports ON question = id"
        " WHERE (status = 'decline' OR kind = ?) AND NOT personal AND created_at > ? AND NOT resent"
        " GROUP BY topic ORDER BY 2 DESC, min(created_at) LIMIT ?",
        Kind.WRONG,
        since,
        most,
    )
    return [(text, times) for text, times in rows]
