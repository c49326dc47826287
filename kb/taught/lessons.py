"""A lesson: a question and what is right for it."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from datetime import date
from typing import Any, Literal, NamedTuple, Self

from core.errors import InputError

Given = str | int | float | bool
Kind = Literal["rephrase", "answer", "rule", "alias", "text", "decline", "fact"]
KINDS: tuple[Kind, ...] = ("rephrase", "rule", "alias", "text", "decline", "fact", "answer")


class Fact(NamedTuple):
    """The right values of one thing's property. They are written as in N-Triples."""

    thing: str
    property: str
    forward: bool  # False if the thing is the property's object
    values: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    """Give `question` and one of the next six fields, or `alias` with `means`."""

    question: str = ""
    rephrase: str = ""
    answer: tuple[Given, ...] | None = None  # IRIs, names or values
    rule: str = ""
    text: str = ""
    decline: bool = False
    fact: Fact | None = None
    alias: str = ""
    means: str = ""
    language: str = ""  # whose trees a rule is for, if not those of its question
    choose: tuple[str, ...] = ()  # IRIs that settle ambiguous names
    reading: str = ""  # the one that the expert picked among several, in the notation
    title: str = ""  # what students may see a written answer called
    expires: date | None = None  # a written answer's last day
    today: date | None = None  # when the question was asked
    misread: bool = False  # the answer differs from ours because of the reading, not the data
    overrule: bool = False  # it replaces the cases that it contradicts

    @property
    def kind(self) -> Kind:
        for kind in KINDS:
            if getattr(self, kind) not in ("", None, False):
                return kind
        raise InputError("a lesson needs one of rephrase, answer, rule, text, decline, or alias with means")

    @property
    def gives_only_an_answer(self) -> bool:
        return self.answer is not None and not (self.rephrase or self.rule or self.text or self.decline)

    def to_json(self) -> dict[str, Any]:
        given = {f.name: getattr(self, f.name) for f in fields(self) if f.default is not MISSING}
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in given.items()
            if value not in ("", None, False) and (name, value) != ("choose", ())
        }

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Self:
        """Other fields are ignored, so that a question set is also a file of lessons."""
        given = {}
        for name, (wanted, read) in _FIELDS.items():
            if row.get(name) is not None:
                try:
                    given[name] = read(row[name])
                except (TypeError, ValueError):
                    raise InputError(f'"{name}" must be {wanted}') from None
        return cls(**given)


def _only(value: Any, *types: type) -> Any:
    if not isinstance(value, types):
        raise TypeError
    if isinstance(value, str):
        value.encode()  # half of a surrogate pair cannot be stored
    return value


def _strings(value: Any) -> tuple[str, ...]:
    return tuple(_only(each, str) for each in _only(value, list, tuple))


def _values(value: Any) -> tuple[Given, ...]:
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(_only(each, str, int, float) for each in listed)


def _fact(value: Any) -> Fact:
    thing, prop, forward, values = value
    return Fact(_only(thing, str), _only(prop, str), _only(forward, bool), _strings(values))


_TEXTS = ("question", "rephrase", "rule", "text", "alias", "means", "reading", "title", "language")
_FIELDS: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(_TEXTS, ("text", lambda value: _only(value, str))),
    **dict.fromkeys(("decline", "misread", "overrule"), ("true or false", lambda value: _only(value, bool))),
    **dict.fromkeys(("expires", "today"), ("a date such as 2027-06-30", date.fromisoformat)),
    "answer": ("a list of names or values", _values),
    "choose": ("a list of IRIs", _strings),
    "fact": ("[thing, property, forward, values]", _fact),
}
