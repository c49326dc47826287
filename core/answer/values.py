"""The values that answers are made of."""

from datetime import date, datetime, time
from typing import Any

from pyoxigraph import Literal

from core.ontology.vocabulary import datatype_family


class Iri(str):
    """A thing, as opposed to a text."""

    __slots__ = ()


Value = Iri | str | bool | int | float | date | time


def value_of(term: Any) -> Value:
    """A literal that does not match its datatype stays text."""
    if type(term) is not Literal:
        return Iri(term.value)
    text: str = term.value
    try:
        match datatype_family(term.datatype.value):
            case "number":
                return int(text) if text.lstrip("-").isdigit() else float(text)
            case "date" if len(text) == 4:
                return int(text)
            case "date":
                moment = datetime.fromisoformat(text.removesuffix("Z"))
                return moment if moment.time() != time() else moment.date()
            case "time":
                return time.fromisoformat(text)
            case "boolean":
                return text in ("true", "1")
    except ValueError:
        pass
    return text


def sort_key(value: Value) -> tuple[int, Any]:
    """Numbers sort as numbers; dates, times and text as their ISO or plain text."""
    if isinstance(value, int | float):
        return 0, value
    return 1, value.isoformat() if isinstance(value, date | time) else value
