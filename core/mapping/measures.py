"""Mapping the modifiers that rank or count: the cheapest, the one with the most members, more than five."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.expression import Expression, Term
from core.mapping.fit import NO_HEAD, Fit, Head, is_numeric, unasked
from core.mapping.links import UNDECIDED, is_named, routes
from core.mapping.paths import Route
from core.mapping.world import World
from core.meaning import ANYTHING, Anything, Counted, Path, Ranked, Set, all_of

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

UNSAID_MEASURE_COST = 0.6


def most(
    mapper: "Mapper",
    head: Head,
    adjective: Term,
    relation: Term | None,
    scope: Expression | None,
    ordinal: Term | None,
) -> Iterator[Fit]:
    place = ordinal.annotation.value if ordinal else 1
    if not isinstance(place, int) or place < 1:
        return
    for fit in _rankings(mapper.world, head, adjective, relation):
        ranked = fit.meaning
        assert isinstance(ranked, Ranked)
        for field in mapper.modifiers(scope, Head(fit.types)) if scope else [mapper.anything]:
            yield fit.joined(
                field, replace(ranked, of=all_of(field.meaning, ranked.of), place=place), fit.types
            )


def _rankings(world: World, head: Head, adjective: Term, relation: Term | None) -> Iterator[Fit]:
    """By the property that is named, or that the adjective implies, or the only one there could be."""
    features, schema = adjective.annotation.features, world.schema
    highest = features.get("order") == "high"
    amounts = world.numbers - world.kinds["date"]
    measures = amounts if "quantity" in features else world.ordered  # no date or year is "the most"
    if relation is None and NO_HEAD in head.types:
        yield Fit(Ranked(ANYTHING, (), highest), head.types)
    elif relation is None and head.types <= schema.value_types():
        yield from (
            [Fit(Ranked(ANYTHING, (), highest), values)] if (values := head.types & world.ordered) else []
        )
    elif found := [
        _ranking(route, highest != (falls or ("ago" in features and route.ends <= world.kinds["date"])))
        for route, falls in routes(world, head.types, relation or adjective, measures)
        if _measures(world, route, relation)
    ]:
        yield from found
    elif relation is None:
        if "counts" in features:
            yield from _by_count(world, head, highest, None, [Fit(Anything(world.people), world.people)])
        for route in world.paths.implicit(head.types, world.numbers & measures):
            if len(route.path) == 1:
                yield _ranking(
                    replace(route, cost=UNSAID_MEASURE_COST, doubtful="vague" not in features), highest
                )


def _ranking(route: Route, highest: bool) -> Fit:
    return Fit(Ranked(Anything(route.starts), route.path, highest), route.starts, route.cost, route.doubtful)


def _measures(world: World, route: Route, relation: Term | None) -> bool:
    """Whether the route gives each thing one value to be ranked by, or one for each of its rows."""
    path = route.path
    if path == UNDECIDED or (len(path) > 1 and (route.doubtful or relation is None)):
        return False
    single = world.paths.is_single(path[1:] if world.paths.is_row(path[0]) else path)
    return single and (relation is None or is_named(world, path[-1], relation))


def most_of(
    mapper: "Mapper", head: Head, adjective: Term, relation: Term | None, things: Expression | None
) -> Iterator[Fit]:
    features = adjective.annotation.features
    if (
        "measure" not in features or "quantity" in features or "vague" in features
    ):  # "earliest" counts nothing
        yield from _by_count(
            mapper.world, head, features.get("order") == "high", relation, mapper.sets(things)
        )


def _by_count(
    world: World, head: Head, highest: bool, relation: Term | None, ends: list[Fit]
) -> Iterator[Fit]:
    for fit, path, counting in _countable(world, head, relation, ends):
        if not world.paths.is_exclusive(path):  # where each has one, none has the most
            yield replace(fit, meaning=Ranked(Anything(fit.types), path, highest, counting))


def counted(
    mapper: "Mapper", head: Head, relation: Term | None, number: Expression, things: Expression | None
) -> Iterator[Fit]:
    for values in mapper.sets(number)[:1]:
        if is_numeric(values.meaning):
            for fit, path, counting in _countable(mapper.world, head, relation, mapper.sets(things)):
                yield replace(fit, meaning=Counted(Anything(fit.types), path, counting, values.meaning))


def _countable(
    world: World, head: Head, relation: Term | None, ends: list[Fit]
) -> Iterator[tuple[Fit, Path, Set]]:
    """Things are counted, never values: two courses of three credits are not "one credit value"."""
    for end in ends:
        if types := end.types & world.schema.thing_types:
            for route, _ in routes(world, head.types, relation, types):
                fit = Fit(ANYTHING, route.starts, route.cost, route.doubtful)
                yield fit.joined(end, ANYTHING, route.starts), route.path, unasked(end.meaning)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"most": most, "most_of": most_of, "counted": counted}
