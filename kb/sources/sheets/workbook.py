"""Reads .xlsx. calamine gives the values; the sheets' XML is searched for what it does not tell."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from kb.sources import limits
from kb.sources.data import Note
from kb.sources.faults import FileError
from kb.sources.sheets.grid import Cell, Grid, enforce_size, tidy

_FILLED_CELL = rb'<(?:\w+:)?c (?=[^>]*\br="([A-Z]+)(\d+)")%s[^>/]*>'
_UNSAVED_FORMULA = rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</(?:\w+:)?f>)(?:<v ?/>|<v></v>)?</"
_SHARED_TEXT = rb' t="s"[^>]*>\s*<(?:\w+:)?v>(\d+)'
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


def read_workbook(name: str, path: Path, notes: list[Note]) -> Iterator[Grid]:
    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file:
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.enforce(name, unpacked / limits.MEGABYTE, limits.UNPACKED_MB, "unpacked")
            # A part that is longer than it claims fails its checksum here, before calamine unpacks it all.
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(damaged)
            parts, formats = _sheet_parts(archive), _telling_formats(archive)
            text_sizes = _shared_text_sizes(archive)
            book = CalamineWorkbook.from_filelike(file)
            for about in book.sheets_metadata:
                grid = Grid(name, tidy(about.name), notes)
                if about.visible != SheetVisibleEnum.Visible:
                    grid.note("hidden_sheet", [(0, 0)])
                elif about.typ == SheetTypeEnum.WorkSheet:
                    xml = archive.read(parts[about.name])
                    _enforce_extent(name, grid.name, xml)
                    unpacked += sum(text_sizes[int(at)] for at in re.findall(_SHARED_TEXT, xml))
                    limits.enforce(name, unpacked / limits.MEGABYTE, limits.UNPACKED_MB, "unpacked")
                    _fill(grid, book.get_sheet_by_name(about.name, load_merged_cells=True))
                    _apply_formats(grid, xml, formats)
                    grid.hidden_columns = list(_hidden_columns(xml))
                    if re.search(_UNSAVED_FORMULA, xml):
                        pattern = _FILLED_CELL % rb'(?![^>]*t="str")' + _UNSAVED_FORMULA
                        grid.note("unsaved_formula", [_place(*at) for at in re.findall(pattern, xml)])
                    yield grid
    except (zipfile.BadZipFile, zlib.error, LookupError, RuntimeError, SyntaxError, CalamineError) as error:
        raise FileError(name, "workbook") from error


def _fill(grid: Grid, sheet: Any) -> None:
    grid.rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    grid.merged = sheet.merged_cell_ranges or ()
    errors, tidied = [], cache(tidy)  # equal texts then share their memory too
    for number, row in enumerate(grid.rows):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                row[column] = tidied(cell)
            elif isinstance(cell, CellError):
                row[column] = ""
                errors.append((number, column))
            elif isinstance(cell, timedelta):
                row[column] = _duration(cell)
    grid.note("error_cell", errors)


def _duration(length: timedelta) -> Cell:
    return (datetime.min + length).time() if length.days == 0 else str(length)


def _enforce_extent(name: str, sheet: str, xml: bytes) -> None:
    """calamine allocates the whole rectangle, so one stray cell far away would exhaust the memory."""
    last_row, letters = 0, {b"A"}
    for cell in re.finditer(_FILLED_CELL % b"", xml):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    enforce_size(name, last_row, max(_place(column, b"1")[1] for column in letters) + 1, sheet)


def _apply_formats(grid: Grid, xml: bytes, formats: dict[bytes, str]) -> None:
    """Show 123 as 00123 and 0.15 as 15% where the sheet does."""
    if not formats:
        return
    for letters, digits, style in re.findall(
        _FILLED_CELL % rb'(?=[^>]*\bs="(%s)")' % b"|".join(formats), xml
    ):
        row, column = _place(letters, digits)
        cells = grid.rows[row] if row < len(grid.rows) else []
        if column < len(cells) and isinstance(value := cells[column], int | float):
            if "%" in formats[style]:
                # Four decimal places cannot be taken for a group of thousands.
                cells[column] = f"{value * 100:.4f}%"
            elif value == int(value):
                cells[column] = str(int(value)).zfill(formats[style].count("0"))


def _hidden_columns(xml: bytes) -> Iterator[range]:
    for tag in re.finditer(rb"<(?:\w+:)?col [^<>]*", xml[: xml.find(b"sheetData")]):
        about = dict(re.findall(rb' (min|max)="(\d{1,9})"', tag[0]))
        if re.search(rb' hidden="(1|true)"', tag[0]):
            yield range(int(about[b"min"]) - 1, int(about[b"max"]))


def _place(letters: bytes, digits: bytes) -> tuple[int, int]:
    column = 0
    for letter in letters:
        column = column * 26 + letter - ord("A") + 1
    return int(digits) - 1, column - 1


def _shared_text_sizes(archive: zipfile.ZipFile) -> list[int]:
    """A text is stored once, but takes memory in every cell that shows it."""
    parts = [part for part in archive.namelist() if part.lower() == "xl/sharedstrings.xml"]
    return [len(item) for part in parts for item in re.split(rb"<(?:\w+:)?si\b", archive.read(part))[1:]]


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {
        link.attrib["Id"]: link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links
    }
    return {
        sheet.attrib["name"]: "xl/" + targets[value]
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _telling_formats(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """The number formats that change what a value means, by style number."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    custom = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    codes = [
        (_BUILT_IN_FORMATS | custom).get(each.get("numFmtId", ""), "")
        for each in styles.iterfind("{*}cellXfs/*")
    ]
    return {
        b"%d" % style: code for style, code in enumerate(codes) if re.fullmatch(r"0[0\\ ]+|[#,0.]+%", code)
    }
