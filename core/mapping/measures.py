"""Mapping the modifiers that rank or count: the cheapest, the one with the most members, more than five."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from core.expression import Expression, Term
from core.mapping.fit import Fit, unasked
from core.mapping.links import Head, is_attribute, routes
from core.meaning import ANYTHING, Anything, Counted, Moment, Path, Ranked, Set, Values, all_of, conjuncts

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
    for fit in _rankings(mapper, head, adjective, relation):
        assert isinstance(fit.meaning, Ranked)
        ranked = fit.meaning
        for field in mapper.modifiers(scope, fit.types) if scope else [mapper.anything]:
            of = all_of(field.meaning, ranked.of)
            meaning = Ranked(of, ranked.path, ranked.highest, ranked.counting, place=place)
            yield fit.joined(field, meaning, fit.types)


def _rankings(mapper: "Mapper", head: Head, adjective: Term, relation: Term | None) -> Iterator[Fit]:
    """By the property that is named, or that the adjective implies, or the only one there could be."""
    world, features = mapper.world, adjective.annotation.features
    highest = features.get("order") == "high"
    if (
        relation is None
        and (values := head.types & world.ordered)
        and (head.types <= world.schema.value_types() or head.types == mapper.anything.types)
    ):
        yield Fit(
            Ranked(ANYTHING, (), highest), values if head.types != mapper.anything.types else head.types
        )
        return
    found = [
        Fit(
            Ranked(Anything(route.starts), route.path, highest != falls),
            route.starts,
            route.cost,
            route.doubtful,
        )
        for route, falls in routes(mapper, head.types, relation or adjective, world.ordered)
        if route.path[0].property
        and (len(route.path) == 1 or not route.doubtful)
        and world.paths.is_single(route.path[world.paths.is_row(route.path[0]) :])
        and (is_attribute(mapper, route.path[-1], relation) if relation else len(route.path) == 1)
    ]
    yield from found
    if found or relation is not None:
        return
    if "counts" in features:
        yield from _by_count(mapper, head, highest, None, [Fit(Anything(world.people), world.people)])
    direct = [route for route in world.paths.implicit(head.types, world.numbers) if len(route.path) == 1]
    for route in direct if "vague" in features or mapper.daring else ():
        meaning = Ranked(Anything(route.starts), route.path, highest)
        yield Fit(meaning, route.starts, UNSAID_MEASURE_COST, doubtful="vague" not in features)


def most_of(
    mapper: "Mapper", head: Head, adjective: Term, relation: Term | None, things: Expression | None
) -> Iterator[Fit]:
    if (
        "measure" in adjective.annotation.features
        and not {"quantity", "vague"} & adjective.annotation.features.keys()
    ):
        return iter(())  # "earliest" counts nothing
    highest = adjective.annotation.features.get("order") == "high"
    return _by_count(mapper, head, highest, relation, mapper.sets(things))


def _by_count(
    mapper: "Mapper", head: Head, highest: bool, relation: Term | None, ends: list[Fit]
) -> Iterator[Fit]:
    for fit, path, counting in _countable(mapper, head, relation, ends):
        yield fit._replace(meaning=Ranked(Anything(fit.types), path, highest, counting))


def counted(
    mapper: "Mapper", head: Head, relation: Term | None, number: Expression, things: Expression | None
) -> Iterator[Fit]:
    for values in mapper.sets(number)[:1]:
        bounds = conjuncts(values.meaning)
        if all(isinstance(each, Values) and not isinstance(each.operand, Moment | Set) for each in bounds):
            for fit, path, counting in _countable(mapper, head, relation, mapper.sets(things)):
                yield fit._replace(meaning=Counted(Anything(fit.types), path, counting, values.meaning))


def _countable(
    mapper: "Mapper", head: Head, relation: Term | None, ends: list[Fit]
) -> Iterator[tuple[Fit, Path, Set]]:
    """Things are counted, never values: two courses of three credits are not "one credit value"."""
    for end in ends:
        if types := end.types & mapper.world.schema.thing_types:
            for route, _ in routes(mapper, head.types, relation, types):
                fit = Fit(ANYTHING, route.starts, route.cost, route.doubtful)
                yield fit.joined(end, ANYTHING, route.starts), route.path, unasked(end.meaning)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"most": most, "most_of": most_of, "counted": counted}
