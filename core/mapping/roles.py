"""Mapping a property that is used as a noun: "the dean", "the e-mail of Lan"."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import ENTITY
from core.expression import Call, Expression, Term, is_implicit
from core.mapping.fit import Fit, Head, is_one_thing, is_open
from core.mapping.rows import stay_in_row
from core.mapping.world import World
from core.meaning import (
    ANYTHING,
    Asked,
    Ranked,
    Related,
    Set,
    Step,
    Values,
    all_of,
    beyond,
    conjuncts,
    turned,
)
from core.ontology.schema import Types

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

REVERSED_COST = 0.7  # "members of the club" has the club as the property's value, not its owner


def role(mapper: "Mapper", relation: Term) -> Iterator[Fit]:
    """The values of a property, whoever has them. A modifier may still name their owner."""
    paths, anything = mapper.world.paths, mapper.anything.types
    for sense in relation.annotation.senses:
        step = replace(paths.step(sense.iris[0], forward=False), repeat="")
        for route in paths.named(step, anything, sense.types or anything):
            values = _foremost(mapper.world, Related(route.path, ANYTHING), route.starts, relation)
            yield Fit(values, route.starts, sense.cost + route.cost, sense.doubtful)


def is_superlative(relation: Term | None) -> bool:
    """Whether it is a label such as "highest point", in the singular."""
    features = relation.annotation.features if relation else {}
    return (
        relation is not None
        and "order" in features
        and not {"inflected", "plural"} & {*features, *relation.marks}
    )


def _foremost(world: World, values: Set, types: Types, relation: Term) -> Set:
    """Every state has a highest point, but "the highest point" is the highest of them."""
    routes = world.paths.implicit(types, world.numbers) if is_superlative(relation) else []
    match [route.path for route in routes if len(route.path) == 1]:
        case [measure]:
            return Ranked(values, measure, relation.annotation.features["order"] == "high")
    return values


def ownerless_role(things: Expression | None) -> Term | None:
    """The relation in "the youngest monitor" or "which prerequisites"."""
    while isinstance(things, Call) and things.operator in ("which", "how_many", "restrict"):
        if is_implicit(things.arguments[-1]):
            return None
        things = things.arguments[0]
    relation = things.arguments[0] if isinstance(things, Call) and things.operator == "role" else None
    return relation if isinstance(relation, Term) else None


def with_owner(mapper: "Mapper", fit: Fit, owner: Expression) -> list[Fit] | None:
    """A role with its owner put in; None if the fit is no role or already has one."""
    asked = fit.meaning if isinstance(fit.meaning, Asked) else None
    inner = asked.part if asked else fit.meaning
    ranked = inner if isinstance(inner, Ranked) else None
    link = conjuncts(ranked.of)[0] if ranked else inner
    if not isinstance(link, Related) or link.to is not ANYTHING or owner.head == "asked":
        return None
    found = []
    for owned in _owned(mapper, link.path[0], owner):
        if owned.types & fit.types or not ranked:
            needs_ranking = ranked is not None and not _is_one_value(mapper.world, owned.meaning)
            meaning = replace(ranked, of=owned.meaning) if ranked and needs_ranking else owned.meaning
            joined = fit.joined(owned, replace(asked, part=meaning) if asked else meaning, owned.types)
            found.append(replace(joined, spread=joined.spread and not ranked))
    if not found and any(map(mapper.world.is_whole, mapper.sets(owner))):
        return [fit]
    return found


def _is_one_value(world: World, values: Set) -> bool:
    return (
        isinstance(values, Related)
        and is_one_thing(values.to)
        and world.paths.is_exclusive(turned(values.path))
    )


def _owned(mapper: "Mapper", step: Step, owner: Expression) -> Iterator[Fit]:
    """The values that the property has for this owner, or else the things that have it as a value."""
    world, anything = mapper.world, mapper.anything.types
    ends = mapper.sets(owner)
    # "Student number 123" is a student, although 123 also names that student.
    own_values = [end for end in ends if step.property in end.types and owner.head == ENTITY]
    if owner.head == "role":
        ends = [end for end in ends if end.types <= world.schema.thing_types]
    for end in own_values or ends:
        is_value = isinstance(end.meaning, Values)
        if isinstance(end.meaning, Values) and isinstance(end.meaning.operand, Set):
            continue
        for way, cost in ((step, 0.0), (step.turned(), 0.0 if own_values else REVERSED_COST)):
            for route in world.paths.named(way, anything, end.types):
                if way is not step and len(route.path) > 1 and world.paths.advance(end.types, step.turned()):
                    continue  # it has the property itself
                spread = route.doubtful and way is step and step.property in world.numbers
                # A class's marks may be its students', but never just its monitor's.
                if (is_value and len(route.path) > 1) or (
                    spread and world.paths.is_exclusive(turned(route.path))
                ):
                    continue
                meaning = stay_in_row(Related(route.path, end.meaning), world.paths)
                fit = Fit(meaning, route.starts, route.cost + cost, route.doubtful and not spread, spread)
                yield fit.joined(end, meaning, route.starts)


def through_row(mapper: "Mapper", fit: Fit, modifier: Call) -> Iterator[Fit]:
    """In "Lan's mark in Calculus", Calculus restricts the row that holds the mark."""
    paths, link = mapper.world.paths, fit.meaning
    if isinstance(link, Related) and paths.is_row(link.path[0]) and not link.path[0].forward:
        for found in mapper.modifiers(modifier, Head(paths.advance(fit.types, link.path[0]))):
            if not is_open(found.meaning):
                yield fit.joined(
                    found, Related(link.path[:1], all_of(beyond(link), found.meaning)), fit.types
                )


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"role": role}
