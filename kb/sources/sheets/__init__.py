"""Spreadsheets as facts: file -> grids -> tables -> typed columns -> linked sheets -> triples."""

from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from core.errors import InputError
from kb.cache import without_collection
from kb.sources.data import Data, Note, Progress, Source, Written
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


@without_collection()
def load(
    data: Data, files: Mapping[str, tuple[Path, str]], progress: Progress, superseding: Collection[str]
) -> None:
    """Add files, each a path and its suffix. They come together as they may refer to each other."""
    parts: list[_Part] = []
    for done, (name, (path, suffix)) in enumerate(files.items()):
        progress(name, done, len(files))
        reader = read_csv if suffix in (".csv", ".tsv") else read_workbook
        found = [_part(table, progress) for grid in reader(name, path, data.notes) for table in tables(grid)]
        if not found:
            raise InputError(f"{name}: no table found; a sheet needs a row of headers with rows under it")
        newer = {part.subject for part in found if name in superseding}
        data.notes += [
            Note("superseded", old.table.grid.source, {"sheet": old.table.name, "newer": name})
            for old in parts
            if old.subject in newer
        ]
        parts = [old for old in parts if old.subject not in newer] + found
    sheets = [part.content for part in parts if isinstance(part.content, Sheet)]
    data.written += [pair for part in parts if isinstance(part.content, list) for pair in part.content]
    link(sheets, list(classes_in(data.store)) if data.sources else [])
    assign_iris(sheets)
    for name, (path, _) in files.items():
        own = [sheet for sheet in sheets if sheet.grid.source == name]
        before = len(data.store)
        for sheet in own:
            write(data.store, sheet, sheets, progress)
        data.sources.append(
            Source(
                name,
                date.fromtimestamp(path.stat().st_mtime),
                triples=len(data.store) - before,
                rows=sum(len(set(sheet.iris) - {""}) for sheet in own),
                written=sum(answer.source == name for answer in data.written),
                terms=frozenset(iri for sheet in own for iri in terms(sheet)),
            )
        )


def _part(table: Table, progress: Progress) -> _Part:
    if (answers := written_answers(table)) is not None:
        return _Part(_subject(naming.class_labels(table, "")[0]), table, answers)
    sheet = Sheet(table, progress)
    return _Part(_subject(sheet.label), table, sheet)


def _subject(label: str) -> str:
    return naming.with_marks(label) or naming.key(label) or naming.class_iri(label)
