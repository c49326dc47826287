"""Mapping whole questions that ask for things, values or amounts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from core.annotate.annotation import ENTITY
from core.expression import Call, Expression, is_implicit, operator_of
from core.mapping.fit import Fit, asks, beyond_zero, is_one_thing
from core.mapping.focus import focused, with_implied_questions
from core.mapping.rows import rank_rows, share_rows
from core.mapping.world import World
from core.meaning import (
    ANYTHING,
    Aggregate,
    Anything,
    Asked,
    Definition,
    Either,
    Kind,
    Listing,
    Named,
    Parts,
    Query,
    Ranked,
    Related,
    Set,
    Things,
    conjuncts,
    replaced,
    turned,
)

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

BARE_NAME_COST = 0.3  # a reading that asks something beats one that only names a thing
MOST_PARTS = 30
MOST_READINGS_OF_A_PART = 4


class Reading(Struct, frozen=True):
    query: Query
    cost: float
    doubtful: bool = False


def reading_of(query: Query, fit: Fit) -> Reading:
    return Reading(query, fit.cost, fit.doubtful or fit.spread)


def parts_of(query: Query) -> tuple[Query, ...]:
    return query.parts if isinstance(query, Parts) else (query,)


def _together(queries: Sequence[Query]) -> Query:
    distinct = tuple(dict.fromkeys(queries))
    return distinct[0] if len(distinct) == 1 else Parts(distinct)


def list_(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    world = mapper.world
    for fit in mapper.sets(things) if things.head != "value" or things.asks else ():
        meaning = with_implied_questions(fit.meaning)
        if is_one_thing(meaning) and not asks(meaning):
            if _only_names(things) and isinstance(conjuncts(meaning)[0], Named):
                yield reading_of(Definition(meaning), replace(fit, cost=fit.cost + BARE_NAME_COST))
            continue
        if isinstance(meaning, Either) and all(isinstance(each, Named) for each in meaning.parts):
            continue  # the names would only be said back
        questions = [
            replace(asked, part=_tidied(world, asked.part))
            for asked in (focused(meaning) if asks(meaning) else [Asked(meaning)])
        ]
        if any(isinstance(part, Named) for each in questions if each.how_many for part in _said(each.part)):
            continue  # nobody counts one thing
        if questions and not any(_says_too_little(world, asked.part) for asked in questions):
            yield reading_of(_together([query for each in questions for query in _queries(world, each)]), fit)


def _tidied(world: World, meaning: Set) -> Set:
    return beyond_zero(rank_rows(share_rows(meaning, world.paths), world.paths), world.numbers)


def _only_names(things: Expression) -> bool:
    """Whether the phrase states nothing: "Nam of class K50", but not "Nam studies in K50"."""
    return not isinstance(things, Call) or things.operator != "restrict" or is_implicit(things.arguments[1])


def _said(meaning: Set) -> list[Set]:
    return [part for part in conjuncts(meaning) if not isinstance(part, Anything)]


def _says_too_little(world: World, meaning: Set) -> bool:
    """A lone "who?", a name that would be said back, or a person's attribute with no person."""

    def is_anyones_attribute(part: Set) -> bool:
        if not isinstance(part, Related) or part.to is not ANYTHING or part.path[0].forward:
            return False
        prop = world.schema.properties[part.path[0].property]
        return bool(prop.datatype) and any(owner in world.people for owner, _ in prop.links)

    return all(_is_only_a_name(world, part) or is_anyones_attribute(part) for part in _said(meaning))


def _is_only_a_name(world: World, meaning: Set) -> bool:
    """A text, or the people who are so called."""
    if not isinstance(meaning, Things):
        return False
    first = meaning.iris[0]
    return first.startswith('"') or not world.people.isdisjoint(world.schema.types_of.get(first, ()))


def _queries(world: World, asked: Asked) -> list[Query]:
    """A list, a count or a total; one for each attribute, if several are asked for."""
    match _said(asked.part):
        case [Either(several)] if all(
            isinstance(each, Related) and not each.path[0].forward for each in several
        ):
            if not asked.how_many or any(_value_link(world, each) for each in several):
                return [query for each in several for query in _queries(world, Asked(each))]
    link = _value_link(world, asked.part)
    if not asked.how_many:
        return [Listing(asked.part)]
    if link is None or link.path[0].property in world.texts:
        return [Aggregate("count", asked.part)]
    if link.path[0].property in world.numbers and not world.paths.is_single(turned(link.path[1:])):
        return [Aggregate("sum", asked.part)]  # how many credits does she take?
    return [Listing(asked.part)]


def _value_link(world: World, meaning: Set) -> Related | None:
    """The link from a set of values back to their owners, if it is a set of values."""
    meaning = meaning.of if isinstance(meaning, Ranked) and not meaning.path else meaning
    links = (part for part in conjuncts(meaning) if isinstance(part, Related) and not part.path[0].forward)
    return next((link for link in links if world.schema.properties[link.path[0].property].datatype), None)


def for_each(mapper: "Mapper", kind: Expression, modifier: Expression) -> Iterator[Reading]:
    """A count for each faculty is one question for every faculty."""
    readings = mapper.queries(Call("list", (Call("restrict", (kind, modifier)),))) if modifier.asks else []
    for fit in mapper.sets(kind):
        for reading in readings:
            if not isinstance(reading.query, Aggregate):
                yield reading
            elif 0 < len(members := mapper.world.members(fit.meaning)) <= MOST_PARTS:
                each = [replaced(reading.query, fit.meaning, Things((iri,))) for iri in members]
                yield replace(reading, query=_together(each))


def define(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    for fit in mapper.sets(things):
        match meaning := fit.meaning:
            case Kind(cls):
                yield reading_of(Definition(meaning if mapper.world.is_whole(fit) else Things((cls,))), fit)
            case Related(path) if operator_of(things) == "role":
                yield reading_of(Definition(Things((path[0].property,))), fit)
            case Things():
                pass  # a text value has no card
            case _ if things.head == ENTITY and not asks(with_implied_questions(meaning)):
                members = meaning.parts if isinstance(meaning, Either) else (meaning,)
                yield reading_of(_together([Definition(member) for member in members]), fit)


def aggregate(function: str, mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    """The total of things is their count, and the count of a number is that number."""
    world = mapper.world
    for fit in mapper.sets(things) if things.head not in (ENTITY, "value") else ():
        meaning = fit.meaning
        if fit.types <= world.numbers and function == "count":
            yield reading_of(_together(_queries(world, Asked(meaning, how_many=True))), fit)
        elif fit.types <= world.numbers:
            yield reading_of(Aggregate(function, meaning), replace(fit, spread=False))
        elif function != "average" and fit.types <= world.schema.thing_types | world.texts:
            # Nobody counts a class's one adviser.
            is_owned = things.head == "role" and isinstance(meaning, Related) and meaning.to is not ANYTHING
            if not (
                is_owned and isinstance(meaning, Related) and world.paths.is_single(turned(meaning.path))
            ):
                yield reading_of(Aggregate("count", meaning), fit)


def parts(mapper: "Mapper", first: Expression, second: Expression) -> Iterator[Reading]:
    for one in mapper.queries(first)[:MOST_READINGS_OF_A_PART]:
        for other in mapper.queries(second)[:MOST_READINGS_OF_A_PART]:
            query = _together([*parts_of(one.query), *parts_of(other.query)])
            yield Reading(query, one.cost + other.cost, one.doubtful or other.doubtful)


OPERATORS: dict[str, Callable[..., Iterator[Reading]]] = {
    "list": list_,
    "for_each": for_each,
    "define": define,
    "parts": parts,
    **{function: partial(aggregate, function) for function in ("count", "sum", "average")},
}
