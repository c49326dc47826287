"""Annotations: typed spans with features. They overlap; the rules and the ontology decide among them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from core.meaning import Scalar

CONCEPT = "Concept"  # names a class
RELATION = "Relation"  # names a property
ENTITY = "Entity"  # names individuals, or a text value
NUMBER = "Number"
DATE = "Date"
TIME = "Time"
ADJECTIVE = "Adjective"
QUESTION_WORD = "QuestionWord"
ASKING = (QUESTION_WORD, "Which", "HowMany")
TITLE = "Title"  # stands before a person's name
UNIT = "Unit"
DEPENDENT = (TITLE, UNIT, "Weekday", "Ordinal")  # they only qualify a neighbour, so they rival nothing
PRONOUN = "Pronoun"
THAT = "That"
SELF = "Self"  # the asker
WORD = "Word"  # a phrase that some rule quotes
LIGHT = "Light"  # patterns step over it, and see it only as a mark on what follows


class Sense(Struct, frozen=True):
    """Something in the ontology that a span may stand for."""

    iris: tuple[str, ...]  # several for namesakes of one type
    cost: float = 0.0
    types: frozenset[str] = frozenset()  # of an entity; of the owners that a relation is limited to
    doubtful: bool = False  # a near miss, to be confirmed
    reversed: bool = False  # a measure that falls as its adjective grows, as a birth date does with age


class Annotation(Struct, frozen=True, eq=False):
    type: str
    start: int  # in tokens
    end: int
    cost: float = 0.0  # how far the typing is from the listed form, and how unlikely this reading is
    features: Mapping[str, str] = field(default_factory=dict)
    senses: tuple[Sense, ...] = ()
    value: Scalar | None = None
    unknown: bool = False  # only a tagger vouches for it


def with_senses(
    kind: str, start: int, end: int, senses: list[Sense], features: Mapping[str, str] | None = None
) -> Annotation:
    """The annotation costs what its best sense does, and each sense what it costs beyond that."""
    if len(senses) == 1:
        return Annotation(kind, start, end, senses[0].cost, features or {}, (replace(senses[0], cost=0.0),))
    senses.sort(key=lambda sense: (sense.cost, sense.iris[0]))
    least = senses[0].cost
    best: dict[tuple[str, int, frozenset[str]], Sense] = {}
    for sense in senses:
        key = (sense.iris[0], len(sense.iris), sense.types)
        best.setdefault(key, replace(sense, cost=sense.cost - least))
    return Annotation(kind, start, end, least, features or {}, tuple(best.values()))


@dataclass(frozen=True, slots=True)
class Constant:
    """A term spelt out by a rule or a synonym: its type, its features and what it stands for."""

    type: str
    features: tuple[tuple[str, str], ...] = ()
    iris: tuple[str, ...] = ()


class Entry(NamedTuple):
    """The heading of a word list, such as `QuestionWord category=Who kind=person`."""

    type: str
    features: tuple[tuple[str, str], ...] = ()
    cost: float = 0.0

    @classmethod
    def parse(cls, heading: str) -> Self:
        name, *pairs = heading.split()
        features = dict(pair.split("=", 1) for pair in pairs)
        cost = float(features.pop("cost", 0))
        return cls(name, tuple(features.items()), cost)
