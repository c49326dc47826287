"""Spreadsheets as facts: file -> grids -> tables -> typed columns -> linked sheets -> triples."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kb.cache import without_collection
from kb.sources.data import Data, Note, Progress, Source, Written
from kb.sources.faults import FileError
from kb.sources.sheets import naming
from kb.sources.sheets.grid import read_csv
from kb.sources.sheets.layout import Table, tables
from kb.sources.sheets.links import link
from kb.sources.sheets.members import classes_in
from kb.sources.sheets.sheet import Sheet, written_answers
from kb.sources.sheets.triples import assign_iris, terms, write
from kb.sources.sheets.workbook import read_workbook


class _Part(NamedTuple):
    subject: str  # the same for this term's sheet and the next
    table: Table
    content: Sheet | list[Written]


@dataclass
class Book:
    """A file's tables, typed but not yet linked. Loading changes them, so a book is loaded once."""

    date: date
    parts: list[_Part]
    notes: list[Note]

    @property
    def sheets(self) -> list[Sheet]:
        return [part.content for part in self.parts if isinstance(part.content, Sheet)]

    @property
    def written(self) -> list[Written]:
        return [pair for part in self.parts if isinstance(part.content, list) for pair in part.content]


@without_collection()
def read_book(name: str, path: Path, suffix: str, progress: Progress) -> Book:
    reader, notes = read_csv if suffix in (".csv", ".tsv") else read_workbook, list[Note]()
    parts = [_part(table, progress) for grid in reader(name, path, notes) for table in tables(grid)]
    if not parts:
        raise FileError(name, "no_table")
    return Book(date.fromtimestamp(path.stat().st_mtime), parts, notes)


@without_collection()
def load(data: Data, books: Mapping[str, Book], progress: Progress, superseding: Collection[str]) -> None:
    """Add the books. They come together, and after the ontologies, as they may refer to either."""
    _supersede(books, superseding)
    sheets = [sheet for book in books.values() for sheet in book.sheets]
    link(sheets, list(classes_in(data.store)) if data.sources else [])
    assign_iris(sheets)
    for name, book in books.items():
        before = len(data.store)
        for sheet in book.sheets:
            write(data.store, sheet, sheets, progress)
        data.written += book.written
        data.notes += book.notes
        data.sources.append(
            Source(
                name,
                book.date,
                triples=len(data.store) - before,
                written=len(book.written),
                terms=frozenset(iri for sheet in book.sheets for iri in terms(sheet)),
            )
        )


def _supersede(books: Mapping[str, Book], superseding: Collection[str]) -> None:
    for place, (name, book) in enumerate(books.items()):
        newer = {part.subject for part in book.parts if name in superseding}
        for older, old in list(books.items())[:place]:
            gone = [part.table.name for part in old.parts if part.subject in newer]
            old.notes += [Note("superseded", older, {"sheet": sheet, "newer": name}) for sheet in gone]
            old.parts = [part for part in old.parts if part.subject not in newer]


def _part(table: Table, progress: Progress) -> _Part:
    if (answers := written_answers(table)) is not None:
        return _Part(_subject(naming.class_labels(table, "")[0]), table, answers)
    sheet = Sheet(table, progress)
    return _Part(_subject(sheet.label), table, sheet)


def _subject(label: str) -> str:
    return naming.with_marks(label) or naming.key(label) or naming.class_iri(label)
