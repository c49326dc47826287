"""Gives a column its type and each of its cells its values."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from kb.sources.sheets import weekdays
from kb.sources.sheets.grid import Cell
from kb.sources.sheets.headers import words
from kb.sources.sheets.layout import Table
from kb.sources.values import Readings, Value, readings, scale_of, text_of
from kb.sources.words import Phrases, entries

_WORDS = entries("sheets")
_BLANK = frozenset(["", *_WORDS["blank"]])
_TRUTH = dict.fromkeys(_WORDS["yes"] + _WORDS["ticks"], True) | dict.fromkeys(_WORDS["no"], False)
_BRACKETS = re.compile(r"\s*[(\[]([^)\]]*)[)\]]")
_SEPARATOR = re.compile(r"\s*[;\n|]\s*(?:[-•+] )?")
_ATOM = re.compile(r"\S+@\S+|\+?\d[\d .]{7,}|[A-Z]+\d+\w*")  # an address, a phone number or a code
_WEEKDAY_HEADERS = Phrases(_WORDS["weekdays"]["headers"])
_MOSTLY_DAYS = 0.7
_MOST_DAY_FORMS = 500  # different cells; a column with more is not one of weekdays
_LONGEST_ITEM = 60
_EXCEL_EPOCH = date(1899, 12, 30)
_KINDS = {bool: "boolean", Decimal: "decimal", date: "date", datetime: "date", time: "time", str: "string"}


class Column:
    def __init__(self, table: Table, index: int, header: str, cells: list[Cell]) -> None:
        self.table, self.index, self.header = table, index, header
        self.label = _BRACKETS.sub("", header).strip() or header
        self.unit = self.header_unit = ", ".join(_BRACKETS.findall(header))
        self._is_money = self._is_headed("money") and not self._is_headed("not_money")
        if self._is_money and not self.unit:
            self.unit = table.money_unit
        # Equal cells are read once. Booleans become text first, or True and 1 would be one key.
        self._cells = [str(cell) if isinstance(cell, bool) else cell for cell in cells]
        shown = {cell: text_of(cell) for cell in self._cells}
        self._text = {cell: text for cell, text in shown.items() if text.lower() not in _BLANK}
        self.texts = [self._text.get(cell, "") for cell in self._cells]
        self.is_code = self._is_headed("code") and not self._is_headed("whole")
        self.is_phone = self._is_headed("phone") and self.unit.lower() not in _WORDS["units"]  # not "DT (m2)"
        self._is_dated = self._is_headed("dated") and not self._is_headed("whole")
        self._is_enumerated = self.label in words("enumerated")
        self.datatype = "string"
        self._values: dict[Cell, tuple[Value, ...]] = {}
        self.faults: list[tuple[str, list[int]]] = []  # told only if the column turns out not to be a link
        self.is_weekday = self._read_weekdays()
        if self.is_weekday:
            return
        if self.is_phone and not self.is_code:
            self._restore_zeros()
        if self._holds_identifiers():
            self._fault("rounded_code", lambda cell: bool(re.fullmatch(r"\d[.,]\d+E\+\d+", self._text[cell])))
            self._read_text()
        elif not (self._read_truth() or self._read_typed()):
            self._read_text()

    @property
    def values(self) -> list[tuple[Value, ...]]:
        return [self._values.get(cell, ()) for cell in self._cells]

    def note(self, kind: str, places: list[int]) -> None:
        self.table.grid.note(kind, [(self.table.rows[place], self.index) for place in places], self.header)

    def _fault(self, kind: str, applies: Callable[[Cell], bool]) -> None:
        if faulty := set(filter(applies, self._text)):
            self.faults.append((kind, [place for place, cell in enumerate(self._cells) if cell in faulty]))

    def _is_headed(self, kind: str) -> bool:
        return words(kind).found_in(self.label)

    def _holds_identifiers(self) -> bool:
        texts = self._text.values()
        if self.label in words("labels") and not self.is_code:
            # "Số phòng" is a room's number, or how many rooms there are.
            counts = words("number").rest_of(self.label) and all(
                re.fullmatch(r"0|[1-9]\d?", t) for t in texts
            )
            return not counts
        if self.is_code:
            return True
        if self.is_phone or self._is_headed("digits"):
            return not self._is_headed("whole") and not self._is_headed("fractional")
        return any(
            re.fullmatch(r"0\d{2,}|0\d{2,3}([ .]\d{3,4}){2}|\+?\d{16,}|\+84\d+", text) for text in texts
        )

    def _restore_zeros(self) -> None:
        """A phone number stored as a number has lost its first zero."""
        short = {cell for cell, text in self._text.items() if re.fullmatch(r"[35789]\d{8}|2\d{9}", text)}
        self._fault("restored_zero", short.__contains__)
        self._text |= {cell: "0" + self._text[cell] for cell in short}

    def _read_weekdays(self) -> bool:
        if len(self._text) > _MOST_DAY_FORMS:
            return False
        headed = self.label in _WEEKDAY_HEADERS
        # Beside days that are spelt out, "CN" and "T7" are days too. Bare numbers need the header.
        spelt_out = any(weekdays.days_in(text, headed=False) for text in self._text.values())
        days = {
            cell: found
            for cell, text in self._text.items()
            if (found := weekdays.days_in(text, headed or (spelt_out and not text[0].isdigit())))
        }
        filled = len(self.texts) - self.texts.count("")
        # With a 1 among them the numbers are ranks, or count the days from another start.
        if (
            not days
            or "1" in self._text.values()
            or sum(c in days for c in self._cells) < _MOSTLY_DAYS * filled
        ):
            return False
        self._fault("not_a_weekday", lambda cell: cell not in days)
        self._values = {cell: days.get(cell, (text,)) for cell, text in self._text.items()}
        return True

    def _read_truth(self) -> bool:
        said = {text.lower() for text in self._text.values()}
        if not said or not said <= _TRUTH.keys():
            return False
        self.datatype = "boolean"
        self._values = {cell: (_TRUTH[text.lower()],) for cell, text in self._text.items()}
        if said <= set(_WORDS["ticks"]):
            self._values[""] = (False,)
        return True

    def _read_typed(self) -> bool:
        read = {cell: found for cell in self._text if (found := self._readings(cell))}
        if self._is_money and read:
            free = [cell for cell, text in self._text.items() if text.lower() in _WORDS["free"]]
            read |= {cell: [Readings(Decimal(0), Decimal(0))] for cell in free}
        kinds = {cell: _kind(found[0]) for cell, found in read.items()}
        tally = Counter(kinds[cell] for cell in self._cells if cell in kinds)
        if not tally:
            return False
        kind, count = tally.most_common(1)[0]
        if count * 2 < len(self.texts) - self.texts.count(""):
            return False
        read = {cell: found for cell, found in read.items() if all(_kind(one) == kind for one in found)}
        units = {one.unit for found in read.values() for one in found} - {""}
        if len(units) > 1:  # 6 tháng and 2 năm cannot be compared
            self._fault("mixed_units", lambda cell: cell in read and bool(read[cell][0].unit))
            return False
        factor, unit = scale_of(self.unit) if kind == "decimal" else (1, self.unit)
        self.unit = unit or next(iter(units), "")
        choose = self._chooser(kind, [one for found in read.values() for one in found], factor)
        for cell, found in read.items():
            chosen = [choose(one) for one in found]
            if None not in chosen:
                self._values[cell] = tuple(
                    value * factor if isinstance(value, Decimal) and not one.unit else value
                    for one, value in zip(found, chosen, strict=True)
                    if value is not None
                )
        self._fault("mixed_column", lambda cell: cell not in read)
        self._fault(f"ambiguous_{kind}", lambda cell: cell in read and cell not in self._values)
        if kind == "date":
            self._check_dates(read)
        self.datatype = self._narrowed(kind) if self._values else "string"
        self._values = {cell: (text,) for cell, text in self._text.items()} | self._values
        return True

    def _readings(self, cell: Cell) -> list[Readings]:
        if self._is_dated and re.fullmatch(r"[2-5]\d{4}", self._text[cell]):  # a date that lost its format
            day = _EXCEL_EPOCH + timedelta(int(self._text[cell]))
            return [Readings(day, day)]
        if not isinstance(cell, str):
            value = Decimal(self._text[cell]) if isinstance(cell, int | float) else cell
            return [Readings(value, value)]
        enumerated = "," in cell and self._is_enumerated
        if not enumerated and (whole := readings(cell)):
            return [whole]
        parts = [
            readings(part) for part in re.split(r"\s*[;\n,]\s*" if enumerated else r"\s*[;\n]\s*|, ", cell)
        ]
        return [part for part in parts if part] if all(parts) else []

    def _chooser(self, kind: str, found: list[Readings], factor: int) -> Callable[[Readings], Value | None]:
        """Settles 1.200 and 01/02/2027 by the cells that have one reading, or else by the header."""
        local = any(one.american is None for one in found)
        american = any(one.local is None for one in found)
        fractional = self._is_headed("fractional")
        whole = factor == 1 and (self._is_headed("whole") or words("whole").found_in(self.unit))

        def choose(one: Readings) -> Value | None:
            if one.local is None or one.american is None or one.local == one.american:
                return one.american if one.local is None else one.local
            if isinstance(one.local, Decimal) and isinstance(one.american, Decimal):
                if fractional and not whole:
                    return min(one.local, one.american, key=abs)
                if whole:
                    return max(one.local, one.american, key=abs)
            if local != american:
                return one.local if local else one.american
            return one.local if kind == "date" and not american else None

        return choose

    def _check_dates(self, read: dict[Cell, list[Readings]]) -> None:
        typed = [found[0] for cell, found in read.items() if isinstance(cell, str)]
        real = [cell for cell in read if isinstance(cell, date)]
        settled = any(one.american is None for one in typed)
        if any(one.local is None for one in typed):
            self._fault("month_first", lambda cell: cell in read and read[cell][0].local is None)
        elif not settled and all(header.isascii() for header in self.table.headers.values()):
            self._fault(
                "day_first", lambda cell: cell in read and read[cell][0].local != read[cell][0].american
            )
        # An American Excel turns 05/03 into 3 May and leaves 25/03 as text.
        if (
            real
            and typed
            and all(one.american is None for one in typed)
            and all(day.day <= 12 for day in real)
        ):
            self._fault("swapped_dates", lambda cell: isinstance(cell, date) and cell.day != cell.month)

    def _narrowed(self, kind: str) -> str:
        values = [value for found in self._values.values() for value in found]
        if kind == "decimal" and all(isinstance(v, Decimal) and v == v.to_integral_value() for v in values):
            return "integer"
        if any(isinstance(value, datetime) and value.time() != time.min for value in values):
            return "dateTime"
        return kind

    def _read_text(self) -> None:
        parts = {cell: [text] for cell, text in self._text.items()}
        if not self._is_headed("prose"):
            split = {cell: _SEPARATOR.split(re.sub("^[-•+] ", "", text)) for cell, text in self._text.items()}
            if all(
                len(part) <= _LONGEST_ITEM for found in split.values() if len(found) > 1 for part in found
            ):
                parts = self._split_commas(split)
        self._values = {cell: tuple(filter(None, found)) for cell, found in parts.items()}

    def _split_commas(self, parts: dict[Cell, list[str]]) -> dict[Cell, list[str]]:
        """A comma parts values where they also occur alone or in another order, or are codes."""
        alone = {part.lower() for found in parts.values() for part in found}
        lists = [re.split(r" ?, ?", part) for part in alone if ", " in part]
        recurring = alone | ({items[0] for items in lists} & {item for items in lists for item in items[1:]})
        recurs = 0 < len(lists) <= 2 * sum(any(item in recurring for item in items) for items in lists)
        capitals = all(
            after.isupper() for text in self._text.values() for after in re.findall(r", (.)", text)
        )
        is_list = self._is_headed("lists") or recurs or (capitals and self._is_headed("capitalised_lists"))

        def items_of(part: str) -> list[str]:
            if "," not in part and " / " not in part and " - " not in part:
                return [part]
            if all(map(_ATOM.fullmatch, atoms := re.split(r" ?, ?| [/-] ", part))) and (
                "," in part or self.is_phone
            ):
                return atoms
            items = re.split(r" ?,(?!\d) ?", part)
            return items if is_list and max(map(len, items)) <= _LONGEST_ITEM else [part]

        return {cell: [item for part in found for item in items_of(part)] for cell, found in parts.items()}


def _kind(found: Readings) -> str:
    return _KINDS[type(found.american if found.local is None else found.local)]
