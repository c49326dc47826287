"""Mapping the questions that are answered yes or no."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.expression import Call, Expression, calls_in, terms_in
from core.mapping.fit import Head, attach, beyond_zero, is_numeric, is_one_thing, unasked
from core.mapping.queries import Reading, reading_of
from core.mapping.rows import share_rows
from core.mapping.world import World
from core.meaning import (
    Aggregate,
    Amounts,
    Anything,
    Asked,
    Exists,
    Meaning,
    Ranked,
    Related,
    Set,
    all_of,
    conjuncts,
    walk,
)

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper


def holds(mapper: "Mapper", subject: Expression, predicate: Expression | None) -> Iterator[Reading]:
    if isinstance(subject, Call) and subject.operator == "each" and predicate is not None:
        yield from _of_each(mapper, subject, predicate)
        return
    if any(call.operator == "how_many" for call in calls_in(predicate)):
        return
    is_verb = any("verb" in term.annotation.features for term in terms_in(subject)[:1])
    for head in mapper.sets(subject):
        if subject.head == "role" and not _is_owned(head.meaning) and (is_verb or predicate is None):
            continue
        described = Head(head.types, is_one_thing(head.meaning))
        for said in mapper.modifiers(predicate, described) if predicate else [mapper.anything]:
            # "Is the top student in K50?" ranks all students, so the predicate stays outside a ranking.
            join = all_of if isinstance(head.meaning, Ranked) else attach
            meaning = share_rows(join(head.meaning, said.meaning), mapper.world.paths)
            if not any(_wants_a_value(mapper.world, node) for node in walk(meaning)):
                yield reading_of(
                    Exists((beyond_zero(unasked(meaning), mapper.world.numbers),)),
                    head.joined(said, meaning, head.types),
                )


def _of_each(mapper: "Mapper", subjects: Call, predicate: Expression) -> Iterator[Reading]:
    first, second = (mapper.queries(Call("holds", (member, predicate))) for member in subjects.arguments)
    for one in first:
        for other in second:
            assert isinstance(one.query, Exists) and isinstance(other.query, Exists)
            query = Exists(one.query.sets + other.query.sets)
            yield Reading(query, one.cost + other.cost, one.doubtful or other.doubtful)


def _is_owned(role: Set) -> bool:
    """Whether it is someone's attribute, rather than a verb with its subject left out."""
    first = conjuncts(role.of if isinstance(role, Ranked) else role)[0]
    return not isinstance(first, Related) or not first.path[0].forward


def _wants_a_value(world: World, node: Meaning) -> bool:
    """Whether there is anyone is yes or no; whether you know when is not."""
    if not isinstance(node, Asked):
        return False
    first = conjuncts(node.part)[0]
    return node.how_many or (isinstance(first, Anything) and not first.types <= world.people)


def amounts(mapper: "Mapper", amount: Expression, value: Expression) -> Iterator[Reading]:
    for reading in mapper.queries(amount):
        for fit in mapper.sets(value)[:1]:
            if is_numeric(fit.meaning) and isinstance(reading.query, Aggregate):
                yield replace(reading, query=Amounts(reading.query, fit.meaning))


OPERATORS: dict[str, Callable[..., Iterator[Reading]]] = {"holds": holds, "amounts": amounts}
