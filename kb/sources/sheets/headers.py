"""Tells a row of headers from the titles above it and the data below."""

import re
from collections.abc import Sequence

from kb.sources.sheets.grid import Cell, Grid
from kb.sources.sheets.people import is_personal_name
from kb.sources.values import looks_like_value, text_of
from kb.sources.words import Phrases, phrases

_TELLING_HEADERS = ("ordinal", "full_name", "family_name", "name", "code", "question", "answer", "common")


def words(name: str) -> Phrases:
    return phrases("sheets", name)


def filled(row: list[Cell]) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def _could_be_header(row: list[Cell]) -> bool:
    cells = filled(row)
    texts = [cell for cell in cells if isinstance(cell, str) and not looks_like_value(cell)]
    years = [cell for cell in cells if re.fullmatch(r"(19|20)\d\d", text_of(cell))]
    return (
        (len(texts) == len(cells) or (len(years) > 1 and len(texts) + len(years) == len(cells)))
        and not 0 < sum(":" in text for text in texts) < len(texts)
        and not all(": " in text for text in texts)
        and not any(words("letterhead").found_in(text) for text in texts)
    )


def _telling(row: list[Cell]) -> int:
    texts = [cell for cell in row if isinstance(cell, str) and 0 < len(cell) < 40]
    return sum(
        any(text in words(name) for name in _TELLING_HEADERS)
        or any(words(name).rest_of(text) is not None for name in ("name", "code"))
        for text in texts
    )


def header_place(grid: Grid, numbers: list[int]) -> int | None:
    rows = [grid.rows[number] for number in numbers]
    counts = [len(filled(row)) for row in rows]
    width = max(counts, default=0)
    if width == 1:  # a bare list: its header is the last line of the titles
        return next((place for place, row in enumerate(rows[:5]) if _telling(row)), 0)
    for place, row in enumerate(rows):
        below = rows[place + 1] if place + 1 < len(rows) else []
        if counts[place] < 2:
            continue
        if _telling(row) >= 2 and (_could_be_header(row) or counts[place] == width):
            return place
        wide = counts[place] > width / 2 or is_subheader(row, below)
        outdone = _could_be_header(below) and _telling(below) > _telling(row) and not is_subheader(row, below)
        if wide and _could_be_header(row) and not (outdone and counts[place + 1] > counts[place]):
            return place
        if counts[place] == width > 2 and not _telling(below):
            # Headers may be dates or numbers, but then the first cells are words.
            return place if _telling(row) else None
    return None


def opens_a_table(row: list[Cell], titled: bool) -> bool:
    return len(filled(row)) > 1 and _telling(row) >= (1 if titled else 2) and _could_be_header(row)


def is_a_person(row: list[Cell], below: Sequence[Cell] = ()) -> bool:
    """A list without a header: its first member must not become the name of a column."""
    pairs = zip(row, below, strict=False)
    return not _telling(row) and any(is_personal_name(str(a)) and is_personal_name(str(b)) for a, b in pairs)


def is_subheader(upper: list[Cell], lower: list[Cell]) -> bool:
    """Whether the lower row fills only the columns under headers that span several."""
    used = [column for column, cell in enumerate(lower) if cell != ""]
    return (
        len(used) > 1
        and all("" in upper[column : column + 2] for column in used)
        and any(upper[column] != "" for column in used)
        and (_could_be_header(lower) or any(a != "" and b == "" for a, b in zip(upper, lower, strict=True)))
    )
