"""Finds the tables in a grid: their headers and data rows, without titles, totals and signatures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kb.sources import limits
from kb.sources.faults import FileError
from kb.sources.sheets.grid import Cell, Grid, address
from kb.sources.sheets.headers import filled, header_place, is_a_person, is_subheader, opens_a_table, words
from kb.sources.values import looks_like_value, text_of
from kb.sources.words import entries, spelling

_TITLE_ROWS = 40
_UNIT_ROWS = 4  # how far above its header a table's unit may be stated
_DITTO = frozenset(entries("sheets")["ditto"])
_UNIT_LINE = re.compile(entries("sheets")["unit_line"], re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\d{1,7}([.,]\d*)?")


@dataclass
class Table:
    grid: Grid
    name: str
    title: str
    header_row: int
    headers: dict[int, str]  # by column, without the one that numbers the rows
    subheaders: dict[int, str]  # the lower part of a header on two rows
    money_unit: str = ""  # from a line such as "Đơn vị tính: triệu đồng" above the header
    rows: list[int] = field(default_factory=list)
    sections: list[Cell] = field(default_factory=list)  # the heading that each row stands under

    def cells(self, column: int) -> list[Cell]:
        cells = [self.grid.rows[row][column] for row in self.rows]
        for place in range(1, len(cells)) if not _DITTO.isdisjoint(cells) else ():
            if cells[place] in _DITTO:
                cells[place] = cells[place - 1]
        return cells


def tables(grid: Grid) -> Iterator[Table]:
    numbers = [number for number, row in enumerate(grid.rows) if row.count("") < len(row)]
    start = header_place(grid, numbers[:_TITLE_ROWS])
    if start is None or is_a_person(*(grid.rows[number] for number in numbers[start : start + 2])):
        grid.note("no_table", [(number, 0) for number in numbers])
        return
    titles = [filled(grid.rows[number]) for number in numbers[:start]]
    reading = _Reading(
        grid, numbers, start, grid.name, _title([str(row[0]) for row in titles if len(row) == 1])
    )
    while True:
        following = reading.read()
        if reading.table.rows and reading.table.headers:
            yield reading.table
        else:
            grid.note("no_table", [(reading.table.header_row, 0)])
        if following is None:
            return
        reading = following


def _title(lines: list[str]) -> str:
    return next((line for line in lines if words("list_prefixes").rest_of(line)), lines[-1] if lines else "")


class _Reading:
    """One table, from its header to the end of the grid or the header of another."""

    def __init__(self, grid: Grid, numbers: list[int], start: int, name: str, title: str) -> None:
        self.grid, self.numbers = grid, numbers
        top = numbers[start]
        upper = grid.rows[top]
        lower = grid.rows[top + 1] if top + 1 < len(grid.rows) else []
        two_rows = is_subheader(upper, lower)
        self.start = start + 1 + two_rows
        self.header_rows = [list(upper), list(lower)] if two_rows else [list(upper)]
        self.table = Table(grid, name, title, top, {}, {})
        stated = (_UNIT_LINE.fullmatch(str(c)) for n in numbers[:start][-_UNIT_ROWS:] for c in grid.rows[n])
        self.table.money_unit = next((found[1] for found in stated if found), "")
        self.ordinal: int | None = None
        above = ""
        for column, cell in enumerate(upper):
            below = " ".join(text_of(lower[column]).split()) if two_rows else ""
            own = " ".join(text_of(cell).split()).rstrip(":* ")
            if not own and not below and above in words("full_name"):
                # "Họ và tên" is often merged over two columns.
                self.table.headers[column] = entries("sheets")["given_name"][0]
            above = own or (above if below else "")
            if self.ordinal is None and (above in words("ordinal") or above == "#") and self._counts(column):
                self.ordinal = column
            elif not self.table.subheaders and self._identifies_rows(below):
                self.table.headers[column] = below
            elif above or below:
                self.table.headers[column] = f"{above} {below}".strip()
                if above and below:
                    self.table.subheaders[column] = below

    def _identifies_rows(self, subheader: str) -> bool:
        """A table that opens with "Mã GV" and "Họ tên" lists lecturers, whatever heading stands over them."""
        if not self.table.headers:
            return bool(words("code").rest_of(subheader))
        opens_so = list(self.table.headers.values()) == [
            text_of(self.header_rows[-1][min(self.table.headers)])
        ]
        return opens_so and any(words(kind).rest_of(subheader) is not None for kind in ("full_name", "name"))

    def _counts(self, column: int) -> bool:
        cells = [text_of(self.grid.rows[number][column]) for number in self.numbers[self.start :][:20]]
        return not any(cells) or any(_ROW_NUMBER.fullmatch(cell) for cell in cells)

    def read(self) -> "_Reading | None":
        """Fill the table, and return the reading of the next one if there is one."""
        grid, table = self.grid, self.table
        spanning = self._unmerge()
        section = heading = ""
        skipped: list[tuple[int, int]] = []
        following, closed, signed = None, False, False
        for place in range(self.start, len(self.numbers)):
            number = self.numbers[place]
            row = grid.rows[number]
            cells = filled(row)
            after_gap = number > self.numbers[place - 1] + 1
            if row in self.header_rows or (place == self.start and _numbers_the_columns(cells)):
                closed = signed = False
            elif (after_gap or heading) and table.rows and opens_a_table(row, titled=bool(heading)):
                name = heading or f"{grid.name} {address(number, 0)}"
                following = _Reading(grid, self.numbers, place, name, heading)
                break
            elif self._is_numbered(row) and len(cells) == 1:
                continue  # a numbered line that nobody has filled in
            elif not self._is_numbered(row) and self._is_total(row, cells, closed):
                closed = True
                skipped.append((number, 0))
            elif not self._is_numbered(row) and (signed or self._is_footer(cells)) and self._is_sparse(cells):
                signed = signed or not words("remarks").found_in(str(cells[0]))
                skipped.append((number, 0))
            elif (
                after_gap
                and len(cells) == 1
                and any(opens_a_table(r, titled=True) for r in grid.rows[number + 1 : number + 2])
            ):
                heading = str(cells[0])
                continue
            elif text := self._heading(row, cells, number in spanning, after_gap or closed):
                section = heading = text
                skipped.append((number, 0))
                continue
            else:
                if heading and skipped:
                    skipped.pop()
                closed = signed = False
                table.rows.append(number)
                table.sections.append(section)
            heading = ""
        grid.note("skipped_rows", skipped)
        self._check_unheaded()
        return following

    def _unmerge(self) -> set[int]:
        """Copy merged values into the cells that they cover; return the rows that are one wide cell."""
        rows, spanning, covered = self.grid.rows, set(), 0
        first = self.table.header_row + len(self.header_rows)
        for (top, left), (bottom, right) in self.grid.merged:
            if not first <= top < len(rows) or left >= len(rows[top]):
                continue
            if right > left and len(filled(rows[top])) == 1:
                spanning.add(top)
                continue
            # A value merged across columns belongs to each, but "Tổng cộng" and headers are said once.
            across = self._is_numbered(rows[top]) or (
                self.ordinal is None and rows[top].index(rows[top][left]) > 0
            )
            for row in rows[top : bottom + 1] if rows[top] not in self.header_rows else ():
                columns = range(left, min(right + 1, len(row)) if across else left + 1)
                covered += len(columns)
                limits.enforce(self.grid.source, covered, limits.CELLS, "merged")
                for column in columns:
                    row[column] = rows[top][left]
        return spanning

    def _is_numbered(self, row: list[Cell]) -> bool:
        return self.ordinal is not None and bool(_ROW_NUMBER.fullmatch(text_of(row[self.ordinal])))

    def _is_sparse(self, cells: list[Cell]) -> bool:
        return len(cells) <= max(1, min(3, len(self.table.headers) - 1))

    def _is_total(self, row: list[Cell], cells: list[Cell], after_total: bool) -> bool:
        first = cells[0]
        if not isinstance(first, str) or looks_like_value(first):
            # Sums without a caption stand out only by their missing number.
            return self.ordinal is not None and row[self.ordinal] == "" and self._only_values(cells) and any(
                self._is_numbered(self.grid.rows[number]) for number in self.table.rows[-1:]
            ) and all(row[column] == "" for column in list(self.table.headers)[:1])  # fmt: skip
        if not self._only_values(cells[1:]):
            return False
        caption = re.split(r"[:(\d]", first)[0]
        if caption in words("averages"):  # also the name of a grade
            return after_total or self.ordinal is not None
        # Without its marks, "cộng" is a given name too.
        if caption in words("totals") and spelling(caption) != "cong":
            return True
        captioned = words("totals").rest_of(caption) is not None
        return captioned and (":" in first or (self.ordinal is not None and bool(self.table.rows)))

    @staticmethod
    def _only_values(cells: list[Cell]) -> bool:
        return all(not isinstance(cell, str) or len(cell) < 2 or cell[0].isdigit() for cell in cells)

    def _is_footer(self, cells: list[Cell]) -> bool:
        if not self._is_sparse(cells) or not all(isinstance(cell, str) for cell in cells):
            return False
        first = str(cells[0])
        return (
            any(words("footers").found_in(str(cell)) for cell in cells)
            or (len(cells) == 1 and bool(re.search(entries("sheets")["signing_date"], first, re.IGNORECASE)))
            or (
                len(cells) == 1
                and (first.startswith(("*", "#")) or first.partition(":")[0] in words("remarks"))
            )
        )

    def _heading(self, row: list[Cell], cells: list[Cell], spans: bool, set_apart: bool) -> str:
        """The text of a row that heads the rows below it, such as "I. Khoa Toán"."""
        texts = (
            [cell for cell in cells if not re.fullmatch(r"[IVX]+\.?|[A-H]\.?", str(cell))]
            if len(cells) < 3
            else []
        )
        if len(texts) != 1 or not isinstance(texts[0], str) or len(self.table.headers) < 2:
            return ""
        text = re.sub(r"^([IVX]+|[A-H])[./)] ", "", texts[0])
        if self.ordinal is not None:
            outside = row[self.ordinal] != ""
        else:
            outside = len(cells) == 1 and (
                text != texts[0] or (set_apart and (text.isupper() or ": " in text))
            )
        return text if spans or outside else ""

    def _check_unheaded(self) -> None:
        grid, table = self.grid, self.table
        for column in range(len(self.header_rows[0])):
            if column in table.headers or column == self.ordinal:
                continue
            stray = [(row, column) for row in table.rows if grid.rows[row][column] != ""]
            if stray and grid.lengths and column >= grid.lengths[table.header_row]:
                raise FileError(grid.source, "stray_field", cell=address(*stray[0]))
            grid.note("no_header", stray)


def _numbers_the_columns(cells: list[Cell]) -> bool:
    """Official forms put (1), (2), (3) under the headers."""
    return len(cells) > 2 and all(
        text_of(cell).strip("()-") == str(place) for place, cell in enumerate(cells, 1)
    )
