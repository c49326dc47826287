"""Meanings: expressions mapped onto the ontology. Queries, replay and "understood as" use these alone.

A `Set` denotes things or values; a `Query` is what is asked about sets. Nodes of the ontology are IRIs,
except that a text value is written as in N-Triples, in quotes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace


class Moment(NamedTuple):
    """A stretch of time between two parts of ISO forms: 2027-04, --04-30 (any year), 07:30."""

    first: str
    last: str


Scalar = int | float | Moment


class Step(Struct, frozen=True, order=True):
    property: str
    forward: bool = True
    repeat: str = ""  # "+" or "*" along a transitive property, as in SPARQL

    def turned(self) -> "Step":
        return Step(self.property, not self.forward, self.repeat)


Path = tuple[Step, ...]


def turned(path: Path) -> Path:
    return tuple([step.turned() for step in reversed(path)])


class Meaning(Struct, frozen=True, cache_hash=True):
    pass


class Set(Meaning, frozen=True):
    pass


class Query(Meaning, frozen=True):
    pass


class Things(Set, frozen=True):
    iris: tuple[str, ...]


class Named(Set, frozen=True):
    """One of these namesakes. It becomes `Things` once the context or the asker has said which."""

    iris: tuple[str, ...]
    span: tuple[int, int]
    doubtful: bool = False

    def __hash__(self) -> int:
        """Not of every namesake: there may be thousands, and mapping hashes a name again and again."""
        return hash((self.iris[:1], len(self.iris), self.span))


class Kind(Set, frozen=True):
    cls: str


class Anything(Set, frozen=True):
    """What a question word stands for. `types` says where to look when nothing else does."""

    types: frozenset[str] = frozenset()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Anything)

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Anything)

    def __hash__(self) -> int:
        return 0


class Values(Set, frozen=True):
    """The values that compare so with the operand, or with every value of a set."""

    operator: str  # = != < <= > >=
    operand: Scalar | Set


class Related(Set, frozen=True):
    """Whatever the path leads from to some member of `to`."""

    path: Path
    to: Set


class All(Set, frozen=True):
    parts: tuple[Set, ...]


class Either(Set, frozen=True):
    parts: tuple[Set, ...]


class Not(Set, frozen=True):
    part: Set


class Ranked(Set, frozen=True):
    """The leaders of a set, ties kept: by the value at the path's end, or by how many it reaches."""

    of: Set
    path: Path
    highest: bool
    counting: Set | None = None
    top: int = 1
    place: int = 1


class Counted(Set, frozen=True):
    """The members of `of` from which the path reaches as many members of `counting` as `number` allows."""

    of: Set
    path: Path
    counting: Set
    number: Set


class Asked(Set, frozen=True):
    """Marks the set that a question word points at, until the question is turned round it."""

    part: Set
    how_many: bool = False


class Listing(Query, frozen=True):
    of: Set


class Aggregate(Query, frozen=True):
    function: str  # count, sum or average
    of: Set


class Exists(Query, frozen=True):
    """Whether every one of the sets has a member."""

    sets: tuple[Set, ...]


class Amounts(Query, frozen=True):
    """Whether the aggregate is one of the values."""

    aggregate: Aggregate
    to: Set


class Definition(Query, frozen=True):
    of: Set


class Parts(Query, frozen=True):
    parts: tuple[Query, ...]


ANYTHING = Anything()
M = TypeVar("M", bound=Meaning)


def all_of(*sets: Set) -> Set:
    """The intersection, flattened, without repeats and without parts that say nothing."""
    distinct: dict[Set, None] = {}
    for each in sets:
        for part in each.parts if type(each) is All else (each,):
            if part is not ANYTHING:
                distinct[part] = None
    parts = tuple(distinct)
    return All(parts) if len(parts) > 1 else parts[0] if parts else ANYTHING


def conjuncts(meaning: Set) -> tuple[Set, ...]:
    return meaning.parts if isinstance(meaning, All) else (meaning,)


def beyond(link: Related) -> Set:
    """What a link says of the node after its first step."""
    return Related(link.path[1:], link.to) if link.path[1:] else link.to


def walk(meaning: Meaning) -> list[Meaning]:
    """The meaning and everything inside it, outermost first."""
    nodes, pending = [], [meaning]
    while pending:
        nodes.append(node := pending.pop())
        for name in _NESTED_FIELDS[type(node)][::-1]:
            if type(value := getattr(node, name)) is tuple:
                pending += value[::-1]
            elif isinstance(value, Meaning):
                pending.append(value)
    return nodes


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
    kind: [name for name in kind.__struct_fields__ if name in _NESTED]
    for kind in (*Set.__subclasses__(), *Query.__subclasses__())
}
