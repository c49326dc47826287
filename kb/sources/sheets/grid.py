"""A sheet's cells as they lie, and the reading of a CSV file into them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from kb.sources import limits
from kb.sources.data import Note
from kb.sources.faults import FileError

if TYPE_CHECKING:
    from _csv import Reader

Cell = str | float | bool | date | time
"""An empty cell is an empty string."""

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|_x000D_")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")
_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}  # as Excel writes them to CSV
_DELIMITERS = ";\t,|"


@dataclass
class Grid:
    source: str
    name: str
    notes: list[Note]
    rows: list[list[Cell]] = field(default_factory=list)  # of equal length
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()  # corners, as (row, column) from 0
    hidden_columns: Sequence[range] = ()
    lengths: Sequence[int] = ()  # how many fields each line of a CSV file had

    def note(self, kind: str, cells: Sequence[tuple[int, int]], column: str = "") -> None:
        """Tell the operator of these cells, if there are any, by the first of them."""
        if cells:
            details = {"sheet": self.name, "cell": address(*cells[0]), "column": column}
            self.notes.append(Note(kind, self.source, {**details, "count": len(cells)}))


def address(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, last = divmod(column, 26)
        letters, column = chr(ord("A") + last) + letters, column - 1
    return f"{letters}{row + 1}"


def tidy(text: str) -> str:
    text = _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if not text.isprintable():
        lines = _INVISIBLE.sub("", text).splitlines()
        text = "\n".join(" ".join(line.split()) for line in lines)
    elif "  " in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())


def enforce_size(name: str, rows: int, columns: int, sheet: str = "") -> None:
    limits.enforce(name, rows, limits.ROWS, "rows", sheet=sheet)
    limits.enforce(name, columns, limits.COLUMNS, "columns", sheet=sheet)
    limits.enforce(name, rows * columns, limits.CELLS, "cells", sheet=sheet)


def read_csv(name: str, path: Path, notes: list[Note]) -> Iterator[Grid]:
    content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise FileError(name, "csv_encoding", line=line) from error
    if "\0" in text:
        raise FileError(name, "csv_encoding")
    rows: list[list[Cell]] = []
    width = line = 0
    try:
        reader = _reader(text, max(_DELIMITERS, key=lambda mark: _regularity(text, mark)), strict=True)
        for row in reader:
            line, width = reader.line_num, max(width, len(row))
            enforce_size(name, len(rows) + 1, width)
            rows.append([_unguarded(tidy(cell)) for cell in row])
    except csv.Error as error:
        raise FileError(name, "quotes", line=line + 1, cause=error) from error
    lengths = [len(row) for row in rows]
    errors = [
        (at, column) for at, row in enumerate(rows) for column, cell in enumerate(row) if cell in _ERRORS
    ]
    for at, column in errors:
        rows[at][column] = ""
    for cells in rows:
        cells += [""] * (width - len(cells))
    grid = Grid(name, Path(name).stem, notes, rows, lengths=lengths)
    grid.note("error_cell", errors)
    yield grid


def _reader(text: str, delimiter: str, strict: bool = False) -> "Reader":
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of fields.

    csv.Sniffer is misled by title rows and decimal commas.
    """
    widths = Counter(len(row) for row in islice(_reader(text[:100_000], delimiter), 200) if len(row) > 1)
    return max(widths.values(), default=0)


def _unguarded(text: str) -> str:
    """Exports write ="007" or '007 to keep a spreadsheet from dropping the zeros."""
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if text.startswith("'") and text[1:].isdigit() else text
