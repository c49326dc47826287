"""Numbers, dates and times as people type them. A text may have two readings; its column chooses."""

import re
from datetime import date, datetime, time
from decimal import Decimal
from typing import NamedTuple

from kb.sources.words import entries

Value = str | bool | Decimal | date | time

_WORDS = entries("sheets")
_UNITS = "|".join(map(re.escape, sorted(_WORDS["currencies"] + _WORDS["units"], key=len, reverse=True)))
_SCALES = "|".join(_WORDS["scales"])
_AMOUNT = re.compile(
    rf"(?P<sign>[-+−]?)(?P<prefix>[$€₫]?) ?(?P<digits>[.,]?\d[\d.,' ]{{0,30}}?)(?P<power>e[-+]?\d\d?)?"
    rf" ?(?P<scale>{_SCALES})? ?(?P<unit>(?:{_UNITS})(?: ?/ ?[^\W\d][^\d]*)?)?"
)
_MILLIONS_AND_MORE = re.compile(r"^(\d+)tr(\d\d?)0?$")  # 1tr2 is 1,2 million
_HEADER_SCALE = re.compile(rf"(?:x ?)?((?:{_SCALES})\b|1(?:[., ]?000)+)\.? ?")
_GROUPED = r"([1-9]\d{0,2}(?:[%s' ]\d{3})+|\d*)(?:[%s](\d+))?"
_COMMA_DECIMAL, _POINT_DECIMAL = re.compile(_GROUPED % (".", ",")), re.compile(_GROUPED % (",", "."))
_DATES = [re.compile(pattern) for pattern in _WORDS["date_patterns"]]
_TIME = re.compile(_WORDS["time_pattern"])
_WITH_WEEKDAY = re.compile(_WORDS["weekday_and_date"].replace("DAY", _WORDS["weekday_pattern"]))
_CENTURY_PIVOT = 50


class Readings(NamedTuple):
    """A text as read in Vietnam (1.200,5 and day first) and in the United States."""

    local: Value | None
    american: Value | None
    unit: str = ""


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        cell = Decimal(f"{cell:.15g}")  # all that a spreadsheet shows: 0.1 + 0.2 is 0.3
    if isinstance(cell, Decimal):
        return f"{cell.normalize():f}"
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def looks_like_value(text: str) -> bool:
    return readings(text) is not None


def readings(text: str) -> Readings | None:
    if len(text) > 40 or not re.search(r"\d", text):
        return None
    text = text.lower()
    if dated := _WITH_WEEKDAY.fullmatch(text):
        text = dated["after"] or dated["before"]
    if found := _number(text) or _date(text):
        return found
    if (clock := _time(text)) is not None:
        return Readings(clock, clock)
    return _moment(text)


def scale_of(unit: str) -> tuple[int, str]:
    """The factor in a header's unit, and the unit without it: "triệu đồng" is a million and "đồng"."""
    found = _HEADER_SCALE.match(unit.lower())
    if not found:
        return 1, unit
    return _WORDS["scales"].get(found[1]) or int(re.sub(r"\D", "", found[1])), unit[found.end() :]


def _number(text: str) -> Readings | None:
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    found = _AMOUNT.fullmatch(_MILLIONS_AND_MORE.sub(r"\1,\2tr", text))
    if not found:
        return None
    factor = _WORDS["scales"].get(found["scale"], 1) * (-1 if found["sign"] in ("-", "−") else 1)
    values = [
        Decimal(f"{re.sub(r'[^0-9]', '', parts[1]) or 0}.{parts[2] or 0}{found['power'] or ''}") * factor
        if (parts := convention.fullmatch(found["digits"].strip()))
        else None
        for convention in (_COMMA_DECIMAL, _POINT_DECIMAL)
    ]
    unit = found["unit"] or found["prefix"]
    currency, slash, period = (part.strip() for part in unit.partition("/"))
    if currency in _WORDS["currencies"] or (found["scale"] and not currency):
        unit = _WORDS["currency"] + slash + period
    return Readings(values[0], values[1], unit) if values != [None, None] else None


def _date(text: str) -> Readings | None:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _DATES)), None)
    if not found:
        return None
    if "first" in found.re.groupindex:
        local = _day(found["year"], found["second"], found["first"])
        american = _day(found["year"], found["first"], found["second"])
    else:
        local = american = _day(found["year"], found["month"], found["day"])
    return Readings(local, american) if local or american else None


def _day(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < _CENTURY_PIVOT else 1900
    named = (str(number) for number, name in enumerate(_WORDS["months"], 1) if name.startswith(month))
    try:
        return date(century + int(year), int(next(named, month)), int(day))
    except ValueError:
        return None


def _time(text: str) -> time | None:
    found = _TIME.fullmatch(text)
    if not found:
        return None
    hour = int(found["hour"])
    if hour <= 12 and (found["am"] or found["pm"]):
        hour = hour % 12 + (12 if found["pm"] else 0)
    try:
        return time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    except ValueError:
        return None


def _moment(text: str) -> Readings | None:
    for gap in re.finditer(r",? (?:- )?|(?<=\d)t(?=\d)", text):
        before, after = text[: gap.start()], text[gap.end() :]
        for day, clock in ((before, after), (after, before)):
            if (hour := _time(clock)) is not None and (days := _date(day)):
                local, american = (
                    datetime.combine(d, hour) if isinstance(d, date) else None for d in days[:2]
                )
                return Readings(local, american)
    return None
