"""A fit: one way to map an expression, and the operations that keep its meaning tidy."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from core.meaning import (
    ANYTHING,
    All,
    Asked,
    Either,
    Meaning,
    Named,
    Ranked,
    Related,
    Set,
    Things,
    Values,
    all_of,
    conjuncts,
    rewrite,
    walk,
)
from core.ontology.schema import Types

BEAM = 10
BEAM_WIDTH = 2.0
LOOSE_COST = 0.5
NO_HEAD = "(no head)"  # among a head's types while a modifier is judged alone


class Head(Struct, frozen=True):
    """What a modifier knows of the phrase that it modifies."""

    types: Types
    named: bool = False  # one thing, not a class of them


class Fit(Struct, frozen=True):
    meaning: Set
    types: Types  # of its members; for a modifier, those of the head that it can apply to
    cost: float = 0.0
    doubtful: bool = False  # it needs the asker's confirmation
    spread: bool = False  # it takes the values of many things, which only a total or a ranking implies
    loose: bool = False  # a question word taken so broadly that only a named relation can use it

    def joined(self, other: "Fit", meaning: Set, types: Types, cost: float = 0.0) -> "Fit":
        total = self.cost + other.cost + cost
        return Fit(meaning, types, total, self.doubtful or other.doubtful, self.spread or other.spread)


def best(fits: Iterable[Fit], daring: bool) -> list[Fit]:
    """The cheapest distinct fits; the doubtful ones only when daring."""
    kept = [fit for fit in fits if daring or not fit.doubtful]
    if len(kept) < 2:
        return kept
    kept.sort(key=lambda fit: fit.cost)
    distinct: dict[tuple[Set, Types], Fit] = {}
    for fit in kept[: 3 * BEAM]:
        if fit.cost <= kept[0].cost + BEAM_WIDTH:
            distinct.setdefault((fit.meaning, fit.types), fit)
    return list(distinct.values())[:BEAM]


def attach(head: Set, modifier: Set) -> Set:
    """Both sets at once. Restrictions narrow a ranking's field, wherever they stand in the sentence."""
    if isinstance(head, Asked):
        return replace(head, part=attach(head.part, modifier))
    joined = _without_implied(all_of(head, modifier))
    parts = conjuncts(joined)
    if Ranked not in map(type, parts) or any(map(is_one_thing, parts)):
        return joined
    ranking = next(part for part in parts if isinstance(part, Ranked))
    inside = [part for part in parts if part is not ranking and not asks(part)]
    return all_of(replace(ranking, of=all_of(*inside, ranking.of)), *filter(asks, parts))


def _without_implied(meaning: Set) -> Set:
    """Having this tuition implies having some tuition."""
    parts = conjuncts(meaning)
    links = [part for part in parts if isinstance(part, Related)]
    if len(links) < 2:
        return meaning
    specific = {link.path[:1] for link in links if link.to is not ANYTHING or len(link.path) > 1}
    return all_of(
        *[p for p in parts if not (isinstance(p, Related) and p.to is ANYTHING and p.path in specific)]
    )


def any_of(first: Set, second: Set) -> Set:
    """The union. Two links along one path become one, so that each value keeps its owner."""
    if isinstance(first, Related) and isinstance(second, Related) and first.path == second.path:
        return Related(first.path, any_of(first.to, second.to))
    sides = [side.parts if isinstance(side, Either) else (side,) for side in (first, second)]
    return Either(sides[0] + sides[1])


def asks(meaning: Meaning) -> bool:
    return Asked in map(type, walk(meaning))


def unasked(meaning: Set) -> Set:
    """Without its question words: "no club" is said as "not in which club"."""

    def strip(node: Meaning) -> Meaning:
        return (
            all_of(*node.parts) if isinstance(node, All) else node.part if isinstance(node, Asked) else node
        )

    return rewrite(meaning, strip)


def beyond_zero(meaning: Set, numbers: Types) -> Set:
    """To have free places is to have more than none, and not just a number in that column."""

    def some(node: Meaning) -> Meaning:
        if isinstance(node, Related) and node.to is ANYTHING and node.path[-1].forward:
            return Related(node.path, Values(">", 0)) if node.path[-1].property in numbers else node
        return node

    return rewrite(meaning, some)


def is_open(modifier: Set) -> bool:
    """Whether a modifier asks, by a question word or by naming a property and no value."""
    return asks(modifier) or all(
        isinstance(each, Related) and each.to is ANYTHING for each in conjuncts(modifier)
    )


def is_numeric(values: Set) -> bool:
    return all(
        isinstance(each, Values) and isinstance(each.operand, int | float) for each in conjuncts(values)
    )


def is_one_thing(meaning: Set) -> bool:
    first = conjuncts(meaning)[0]
    return isinstance(first, Named) or (isinstance(first, Things) and len(first.iris) == 1)
