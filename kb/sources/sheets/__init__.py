"""Spreadsheets as facts: file -> grids -> tables -> typed columns -> linked sheets -> triples."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from core.errors import InputError
from kb.sources.data import Data, Progress, Source
from kb.sources.sheets.grid import read_csv
from kb.sources.sheets.layout import tables
from kb.sources.sheets.links import link
from kb.sources.sheets.sheet import Sheet, written_answers
from kb.sources.sheets.triples import assign_iris, class_iri, quads
from kb.sources.sheets.workbook import read_workbook


def load(data: Data, files: Mapping[str, tuple[Path, str]], progress: Progress) -> None:
    """Add files, each a path and its suffix. They come together as they may refer to each other."""
    sheets: list[Sheet] = []
    for done, (name, (path, suffix)) in enumerate(files.items()):
        progress(name, done, len(files))
        reader = read_csv if suffix in (".csv", ".tsv") else read_workbook
        found = [table for grid in reader(name, path, data.notes) for table in tables(grid)]
        if not found:
            raise InputError(f"{name}: no table found; a sheet needs a row of headers with rows under it")
        for table in found:
            if (answers := written_answers(table)) is not None:
                data.written += answers
            else:
                sheets.append(Sheet(table, progress))
    link(sheets)
    assign_iris(sheets)
    for name, (path, _) in files.items():
        own = [sheet for sheet in sheets if sheet.grid.source == name]
        before = len(data.store)
        for sheet in own:
            data.store.bulk_extend(quads(sheet, sheets, progress))
        data.sources.append(
            Source(
                name,
                date.fromtimestamp(path.stat().st_mtime),
                triples=len(data.store) - before,
                rows=sum(len(set(sheet.iris) - {""}) for sheet in own),
                written=sum(answer.source == name for answer in data.written),
                classes=tuple(dict.fromkeys(class_iri(sheet.label) for sheet in own)),
            )
        )
