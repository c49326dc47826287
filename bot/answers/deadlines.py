"""Says so when a date in an answer is a deadline that has passed."""

from datetime import date, datetime

from bot.answers.wording import Wording
from core.answer.values import Value
from core.meaning import Aggregate, Listing, Query, Ranked, Related, Set, conjuncts
from kb.sources.words import phrases


def marked(value: Value, prop: str | None, wording: Wording, today: date) -> str:
    """The value of a property, in words."""
    text = wording.value(value)
    day = value.date() if isinstance(value, datetime) else value
    if prop and isinstance(day, date) and day < today and _is_deadline(prop, wording):
        return wording.locale.say("data.passed", date=text)
    return text


def asked_property(query: Query) -> str | None:
    """The property whose values the query lists."""
    return _held_by(query.of) if isinstance(query, Listing | Aggregate) else None


def _held_by(values: Set) -> str | None:
    for part in conjuncts(values):
        if isinstance(part, Ranked):
            return _held_by(part.of)
        if isinstance(part, Related) and not part.path[0].forward:
            return part.path[0].property
    return None


def _is_deadline(prop: str, wording: Wording) -> bool:
    return any(phrases("sheets", "deadlines").found_in(label.text) for label in wording.ontology.labels(prop))
