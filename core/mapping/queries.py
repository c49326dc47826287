"""Mapping whole questions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from core.annotate.annotation import ENTITY
from core.expression import Call, Expression, operator_of
from core.mapping.fit import Fit, asks, attach, is_one_thing, unasked
from core.mapping.focus import focused, with_implied_questions
from core.mapping.rows import rank_rows, share_rows
from core.meaning import (
    ANYTHING,
    Aggregate,
    Amounts,
    Anything,
    Asked,
    Definition,
    Either,
    Exists,
    Kind,
    Listing,
    Named,
    Parts,
    Query,
    Ranked,
    Related,
    Set,
    Things,
    all_of,
    conjuncts,
    replaced,
    turned,
    walk,
)

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper


MOST_PARTS = 30


class Reading(NamedTuple):
    query: Query
    cost: float
    doubtful: bool = False


def reading_of(query: Query, fit: Fit) -> Reading:
    return Reading(query, fit.cost, fit.doubtful or fit.spread)


def parts_of(query: Query) -> tuple[Query, ...]:
    return query.parts if isinstance(query, Parts) else (query,)


def _together(queries: list[Query]) -> Query:
    distinct = tuple(dict.fromkeys(queries))
    return distinct[0] if len(distinct) == 1 else Parts(distinct)


def list_(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    for fit in mapper.sets(things) if things.head != "value" or things.asks else ():
        meaning = with_implied_questions(fit.meaning)
        if asks(meaning):
            questions = focused(meaning)
        elif is_one_thing(meaning):
            if _only_names(things) and isinstance(conjuncts(meaning)[0], Named):
                yield reading_of(Definition(meaning), fit)
            continue
        else:
            questions = [Asked(meaning)]
        paths = mapper.world.paths
        questions = [replace(each, part=rank_rows(share_rows(each.part, paths), paths)) for each in questions]
        if questions and not any(_says_too_little(mapper, asked.part) for asked in questions):
            yield reading_of(
                _together([query for asked in questions for query in _asked(mapper, asked)]), fit
            )


def _only_names(things: Expression) -> bool:
    """Whether the phrase states nothing: "Nam of class K50", but not "Nam studies in K50"."""
    if not isinstance(things, Call) or things.operator != "restrict":
        return True
    modifier = things.arguments[1]
    return isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[0] is None


def _says_too_little(mapper: "Mapper", meaning: Set) -> bool:
    """A lone "who?", or a person's attribute with no person: the asker means someone in particular."""
    said = [part for part in conjuncts(meaning) if not isinstance(part, Anything)]
    schema = mapper.world.schema
    return all(
        isinstance(part, Related)
        and part.to is ANYTHING
        and not part.path[0].forward
        and any(owner in mapper.world.people for owner, _ in schema.properties[part.path[0].property].links)
        and bool(schema.properties[part.path[0].property].datatype)
        for part in said
    )


def _asked(mapper: "Mapper", asked: Asked) -> list[Query]:
    world = mapper.world
    said = [part for part in conjuncts(asked.part) if not isinstance(part, Anything)]
    if len(said) == 1 and isinstance(said[0], Either) and all(isinstance(p, Related) for p in said[0].parts):
        several = said[0].parts
        if not asked.how_many or any(_value_link(mapper, part) for part in several):
            return [query for part in several for query in _asked(mapper, Asked(part))]
    link = _value_link(mapper, asked.part)
    if link is None:
        return [Aggregate("count", asked.part) if asked.how_many else Listing(asked.part)]
    if asked.how_many and link.path[0].property in world.texts:
        return [Aggregate("count", asked.part)]
    several_owners = not world.paths.is_single(tuple(step.turned() for step in link.path[1:]))
    if asked.how_many and several_owners and link.path[0].property in world.numbers:
        return [Aggregate("sum", asked.part)]  # how many credits does she take?
    return [Listing(asked.part)]


def _value_link(mapper: "Mapper", meaning: Set) -> Related | None:
    """The link from a set of values back to their owners, if it is a set of values."""
    meaning = meaning.of if isinstance(meaning, Ranked) and not meaning.path else meaning
    properties = mapper.world.schema.properties
    links = [part for part in conjuncts(meaning) if isinstance(part, Related)]
    links.sort(key=lambda link: link.to is ANYTHING)
    return next((k for k in links if not k.path[0].forward and properties[k.path[0].property].datatype), None)


def for_each(mapper: "Mapper", kind: Expression, modifier: Expression) -> Iterator[Reading]:
    """ "How many lecturers has each faculty?" is one question for every faculty."""
    for fit in mapper.sets(kind):
        members = mapper.world.members(fit.meaning)
        for reading in (
            mapper.queries(Call("list", (Call("restrict", (kind, modifier)),))) if modifier.asks else ()
        ):
            if not isinstance(reading.query, Aggregate):
                yield reading
            elif 0 < len(members) <= MOST_PARTS:
                asked = [replaced(reading.query, fit.meaning, Things((iri,))) for iri in members]
                yield reading._replace(query=_together(list(asked)))


def define(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    for fit in mapper.sets(things):
        meaning = fit.meaning
        if isinstance(meaning, Kind):
            whole = fit.types <= mapper.world.wholes
            yield reading_of(Definition(meaning if whole else Things((meaning.cls,))), fit)
        elif operator_of(things) == "role" and isinstance(meaning, Related):
            yield reading_of(Definition(Things((meaning.path[0].property,))), fit)
        elif (
            things.head == ENTITY
            and not isinstance(meaning, Things)
            and not asks(with_implied_questions(meaning))
        ):
            members = meaning.parts if isinstance(meaning, Either) else (meaning,)
            yield reading_of(_together([Definition(member) for member in members]), fit)


def holds(mapper: "Mapper", subject: Expression, predicate: Expression | None) -> Iterator[Reading]:
    if isinstance(subject, Call) and subject.operator == "each" and predicate is not None:
        first, second = (mapper.queries(Call("holds", (member, predicate))) for member in subject.arguments)
        for one in first:
            for other in second:
                assert isinstance(one.query, Exists) and isinstance(other.query, Exists)
                query = Exists(one.query.sets + other.query.sets)
                yield Reading(query, one.cost + other.cost, one.doubtful or other.doubtful)
        return
    for head in mapper.sets(subject):
        if subject.head == "role" and not _is_owned(head.meaning):
            continue
        for said in (
            mapper.modifiers(predicate, head.types, is_one_thing(head.meaning))
            if predicate
            else [mapper.anything]
        ):
            # "Is the top student in K50?" ranks all students, so the predicate stays outside a ranking.
            join = all_of if isinstance(head.meaning, Ranked) else attach
            meaning = share_rows(join(head.meaning, said.meaning), mapper.world.paths)
            if not any(_wants_a_value(mapper, node) for node in walk(meaning)):
                yield reading_of(Exists((unasked(meaning),)), head.joined(said, meaning, head.types))


def _is_owned(role: Set) -> bool:
    first = conjuncts(role.of if isinstance(role, Ranked) else role)[0]
    return not isinstance(first, Related) or not first.path[0].forward


def _wants_a_value(mapper: "Mapper", node: object) -> bool:
    """ "Is there anyone" is yes or no; "do you know when" is not."""
    if not isinstance(node, Asked):
        return False
    first = conjuncts(node.part)[0]
    return node.how_many or (isinstance(first, Anything) and not first.types <= mapper.world.people)


def _aggregate(function: str) -> Callable[["Mapper", Expression], Iterator[Reading]]:
    def readings(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
        for fit in mapper.sets(things) if things.head not in (ENTITY, "value") else ():
            if not fit.types <= mapper.world.numbers:
                if function != "average" and (
                    fit.types <= mapper.world.schema.thing_types | mapper.world.texts
                ):
                    single = isinstance(fit.meaning, Related) and mapper.world.paths.is_single(
                        turned(fit.meaning.path)
                    )
                    if not (things.head == "role" and single and fit.meaning.to is not ANYTHING):
                        yield reading_of(Aggregate("count", fit.meaning), fit)
            elif function == "count":
                yield reading_of(_together(_asked(mapper, Asked(fit.meaning, how_many=True))), fit)
            else:
                yield reading_of(Aggregate(function, fit.meaning), fit._replace(spread=False))

    return readings


def amounts(mapper: "Mapper", amount: Expression, value: Expression) -> Iterator[Reading]:
    for reading in mapper.queries(amount):
        for fit in mapper.sets(value)[:1]:
            numeric = all(
                isinstance(getattr(part, "operand", None), int | float) for part in conjuncts(fit.meaning)
            )
            if numeric and isinstance(reading.query, Aggregate):
                yield reading._replace(query=Amounts(reading.query, fit.meaning))


def parts(mapper: "Mapper", first: Expression, second: Expression) -> Iterator[Reading]:
    for one in mapper.queries(first)[:4]:
        for other in mapper.queries(second)[:4]:
            query = _together([*parts_of(one.query), *parts_of(other.query)])
            yield Reading(query, one.cost + other.cost, one.doubtful or other.doubtful)


OPERATORS: dict[str, Callable[..., Iterator[Reading]]] = {
    "list": list_,
    "for_each": for_each,
    "define": define,
    "holds": holds,
    "amounts": amounts,
    "parts": parts,
    **{function: _aggregate(function) for function in ("count", "sum", "average")},
}
