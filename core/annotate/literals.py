"""Numbers, money, dates and times. Their shapes are in the word lists; their arithmetic is here."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate

from core.annotate.annotation import DATE, NUMBER, TIME, Annotation, Entry
from core.language import Language
from core.meaning import Moment, Scalar
from core.text import Phrase, key_of

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN = re.compile(r"-?\d+(?:[.,]\d+)?")


def find_literals(tokens: Phrase, language: Language) -> Iterator[Annotation]:
    """Match each shape against the folded text, wherever a token starts."""
    if all(token.key.isalpha() or (len(token.key) == 1 and not token.key.isdigit()) for token in tokens):
        return
    text = key_of(tokens) + " "
    starts = list(accumulate((len(token.key) + 1 for token in tokens), initial=0))
    index_at = {offset: index for index, offset in enumerate(starts)}
    for shape, heading in language.literals:
        for match in shape.finditer(text):
            groups = {name: value for name, value in match.groupdict().items() if value}
            entry = Entry.parse(heading)
            value = _READERS[entry.type](groups, language)
            if value is not None:
                span = index_at[match.start()], index_at[match.end() + 1]
                yield Annotation(entry.type, *span, entry.cost, dict(entry.features), value=value)


def constant_value(features: Mapping[str, str]) -> Scalar | None:
    """A number given as `value=`, or a stretch of time as `from=` and `to=`."""
    if _PLAIN.fullmatch(number := features.get("value", "").replace(",", ".")):
        return float(number) if "." in number else int(number)
    bounds = features.get("from", ""), features.get("to", "")
    return Moment(*bounds) if all(re.fullmatch(r"[\d:-]+", bound) for bound in bounds) else None


def listed_value(features: Mapping[str, str], today: date) -> Scalar | None:
    """The value of a listed word: a constant, or a date counted from today."""
    if "days" in features:
        day = (today + timedelta(int(features["days"]))).isoformat()
        return Moment(day, day)
    if "weeks" in features:
        monday = today + timedelta(7 * int(features["weeks"]) - today.weekday())
        return Moment(monday.isoformat(), (monday + timedelta(6)).isoformat())
    if "months" in features:
        year, month = divmod(12 * today.year + today.month - 1 + int(features["months"]), 12)
        return Moment(*[f"{year}-{month + 1:02}"] * 2)
    if "years" in features:
        return Moment(*[str(today.year + int(features["years"]))] * 2)
    return constant_value(features)


def _number(groups: Mapping[str, str], language: Language) -> int | float | None:
    digits = groups["number"]
    if len(digits) > 24:
        return None
    grouped = _GROUPED.fullmatch(digits)
    # One mark before three digits is read as the language writes it: 3.500 is not 3,500.
    if (
        grouped and (grouped[1] == language.lists["thousands_mark"] or len(re.findall("[.,]", digits)) > 1)
    ) or (grouped and digits.endswith("000")):
        digits = digits.replace(grouped[1], "")
    if "rest" in groups:  # 15tr5 is 15.5 million
        digits += "." + groups["rest"]
    if not _PLAIN.fullmatch(digits):
        return None
    value = Decimal(digits.replace(",", ".")) + Decimal("0.5") * ("half" in groups)
    value *= language.lists["scales"].get(groups.get("scale"), 1)
    return int(value) if value == int(value) else float(value)


def _date(groups: Mapping[str, str], language: Language) -> Moment | None:
    months = language.lists.get("months", {})
    year = groups.get("year") or ("20" + groups["short_year"].zfill(2) if "short_year" in groups else None)
    month, day = int(months.get(groups.get("month"), groups.get("month", 0))), int(groups.get("day", 0))
    try:
        date(int(year or 2000), month if "month" in groups else 1, day if "day" in groups else 1)
    except ValueError:
        return None
    text = "-".join([year or "-", *(f"{part:02}" for part in (month, day) if part)])
    return Moment(text, text)


def _time(groups: Mapping[str, str], _: Language) -> Moment | None:
    hour, minute = int(groups["hour"]), 30 if "half" in groups else int(groups.get("minute", 0))
    hour += 12 * ("afternoon" in groups and hour < 12)
    return Moment(*[f"{hour:02}:{minute:02}"] * 2) if hour < 24 and minute < 60 else None


_READERS = {NUMBER: _number, DATE: _date, TIME: _time}
