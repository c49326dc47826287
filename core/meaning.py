"""Meanings: expressions mapped onto the ontology. Queries, replay and "understood as" use these alone.

A `Set` denotes things or values; a `Query` is what is asked about sets. Nodes of the ontology are IRIs,
except that a text value is written as in N-Triples, in quotes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar


class Moment(NamedTuple):
    """A stretch of time between two parts of ISO forms: 2027-04, --04-30 (any year), 07:30."""

    first: str
    last: str


Scalar = int | float | Moment


class Step(NamedTuple):
    property: str
    forward: bool = True
    repeat: str = ""  # "+" or "*" along a transitive property, as in SPARQL

    def turned(self) -> "Step":
        return Step(self.property, not self.forward, self.repeat)


Path = tuple[Step, ...]


def turned(path: Path) -> Path:
    return tuple([step.turned() for step in reversed(path)])


class Meaning:
    __slots__ = ()


class Set(Meaning):
    __slots__ = ()


class Query(Meaning):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Things(Set):
    iris: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Named(Set):
    """One of these namesakes. It becomes `Things` once the context or the asker has said which."""

    iris: tuple[str, ...]
    span: tuple[int, int]
    doubtful: bool = False

    def __hash__(self) -> int:
        """Not of every namesake: there may be thousands, and mapping hashes a name again and again."""
        return hash((self.iris[:1], len(self.iris), self.span))


@dataclass(frozen=True, slots=True)
class Kind(Set):
    cls: str


@dataclass(frozen=True, slots=True)
class Anything(Set):
    """What a question word stands for. `types` says where to look when nothing else does."""

    types: frozenset[str] = field(default=frozenset(), compare=False)


@dataclass(frozen=True, slots=True)
class Values(Set):
    """The values that compare so with the operand, or with every value of a set."""

    operator: str  # = != < <= > >=
    operand: Scalar | Set


@dataclass(frozen=True, slots=True)
class Related(Set):
    """Whatever the path leads from to some member of `to`."""

    path: Path
    to: Set


@dataclass(frozen=True, slots=True)
class All(Set):
    parts: tuple[Set, ...]


@dataclass(frozen=True, slots=True)
class Either(Set):
    parts: tuple[Set, ...]


@dataclass(frozen=True, slots=True)
class Not(Set):
    part: Set


@dataclass(frozen=True, slots=True)
class Ranked(Set):
    """The leaders of a set, ties kept: by the value at the path's end, or by how many it reaches."""

    of: Set
    path: Path
    highest: bool
    counting: Set | None = None
    top: int = 1
    place: int = 1


@dataclass(frozen=True, slots=True)
class Counted(Set):
    """The members of `of` from which the path reaches as many members of `counting` as `number` allows."""

    of: Set
    path: Path
    counting: Set
    number: Set


@dataclass(frozen=True, slots=True)
class Asked(Set):
    """Marks the set that a question word points at, until the question is turned round it."""

    part: Set
    how_many: bool = False


@dataclass(frozen=True, slots=True)
class Listing(Query):
    of: Set


@dataclass(frozen=True, slots=True)
class Aggregate(Query):
    function: str  # count, sum or average
    of: Set


@dataclass(frozen=True, slots=True)
class Exists(Query):
    """Whether every one of the sets has a member."""

    sets: tuple[Set, ...]


@dataclass(frozen=True, slots=True)
class Amounts(Query):
    """Whether the aggregate is one of the values."""

    aggregate: Aggregate
    to: Set


@dataclass(frozen=True, slots=True)
class Definition(Query):
    of: Set


@dataclass(frozen=True, slots=True)
class Parts(Query):
    parts: tuple[Query, ...]


ANYTHING = Anything()
M = TypeVar("M", bound=Meaning)


def all_of(*sets: Set) -> Set:
    """The intersection, flattened, without repeats and without parts that say nothing."""
    flat = [part for each in sets for part in (each.parts if isinstance(each, All) else (each,))]
    parts = tuple(dict.fromkeys(part for part in flat if part is not ANYTHING))
    return All(parts) if len(parts) > 1 else parts[0] if parts else ANYTHING


def conjuncts(meaning: Set) -> tuple[Set, ...]:
    return meaning.parts if isinstance(meaning, All) else (meaning,)


def beyond(link: Related) -> Set:
    """What a link says of the node after its first step."""
    return Related(link.path[1:], link.to) if link.path[1:] else link.to


def walk(meaning: Meaning) -> Iterator[Meaning]:
    """The meaning and everything inside it, outermost first."""
    yield meaning
    for name in _NESTED_FIELDS[type(meaning)]:
        value = getattr(meaning, name)
        for child in value if type(value) is tuple else (value,):
            if isinstance(child, Meaning):
                yield from walk(child)


def rewrite(meaning: M, change: Callable[[Any], Any]) -> M:
    """Apply `change` to every node, innermost first."""
    changed: dict[str, Any] = {}
    for name in _NESTED_FIELDS[type(meaning)]:
        old = new = getattr(meaning, name)
        if type(old) is tuple:
            new = tuple([rewrite(child, change) for child in old])
            if all(a is b for a, b in zip(old, new, strict=True)):
                continue
        elif isinstance(old, Meaning):
            new = rewrite(old, change)
        if new is not old:
            changed[name] = new
    node: Any = meaning
    result: M = change(replace(node, **changed) if changed else node)
    return result


def replaced(meaning: M, old: Meaning, new: Meaning) -> M:
    return rewrite(meaning, lambda node: new if node == old else node)


_NESTED = {"of", "to", "part", "parts", "sets", "counting", "number", "operand", "aggregate"}
_NESTED_FIELDS: dict[type, list[str]] = {
    kind: [name for name in getattr(kind, "__match_args__", ()) if name in _NESTED]
    for kind in (*Set.__subclasses__(), *Query.__subclasses__())
}
