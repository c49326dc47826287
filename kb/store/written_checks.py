"""Whether the data that a written answer mentions has changed since an expert last wrote or confirmed it."""

from kb.store.database import Reader, Statement


def record(written: int, text_digest: str, data_digest: str) -> Statement:
    """A new text starts afresh."""
    return Statement(
        "INSERT INTO written_checks VALUES (?1, ?2, ?3, 0) ON CONFLICT (written) DO UPDATE"
        " SET outdated = text_digest = ?2 AND (outdated OR data_digest != ?3),"
        " text_digest = ?2, data_digest = ?3",
        (written, text_digest, data_digest),
    )


def confirm(written: int) -> Statement:
    return Statement("UPDATE written_checks SET outdated = 0 WHERE written = ?", (written,))


async def digests(db: Reader) -> set[tuple[int, str, str]]:
    return {(row[0], row[1], row[2]) for row in await db.rows("SELECT * FROM written_checks")}


async def outdated(db: Reader) -> set[int]:
    return {row["written"] for row in await db.rows("SELECT written FROM written_checks WHERE outdated")}
