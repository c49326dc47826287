"""Mapping identity, sameness, negation and the joining of modifiers."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT
from core.expression import Call, Expression, Term, operator_of
from core.mapping.fit import NO_HEAD, Fit, Head, any_of, unasked
from core.mapping.links import link, routes
from core.mapping.roles import ownerless_role
from core.meaning import Not, Related, all_of, turned

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

NOT_OF_ITS_KIND_COST = 1.2


def is_(mapper: "Mapper", head: Head, target: Expression) -> Iterator[Fit]:
    """The head is one of these; or, as with a title, has this as an attribute."""
    if head.named and isinstance(target, Call) and target.operator == "each":  # one person, two roles
        yield from both(mapper, head, *(Call("is", (each,)) for each in target.arguments))
        return
    fits = mapper.sets(target)
    if operator_of(target) == "role" and fits and fits[0].types <= mapper.world.booleans:
        yield from link(mapper, head, ownerless_role(target), None)  # "is compulsory" is a yes in that column
        return
    if NO_HEAD in head.types:
        yield from (replace(fit, types=head.types) for fit in fits)
    elif head.named and operator_of(target) == "which" and ownerless_role(target):
        return  # "is dean of which faculty" does not ask which dean he is
    elif alike := [replace(fit, types=head.types & fit.types) for fit in fits if head.types & fit.types]:
        yield from alike
    elif target.head != CONCEPT or target.asks:
        yield from link(mapper, head, None, target)
    elif head.named:  # a student may be asked to be a lecturer; the answer is no
        yield from (replace(fit, types=head.types, cost=fit.cost + NOT_OF_ITS_KIND_COST) for fit in fits)


def same(mapper: "Mapper", head: Head, shared: Term, other: Expression) -> Iterator[Fit]:
    """The others that are in the same class, or have the same value of a property."""
    relation, groups = (None, mapper.sets(shared)) if shared.type == CONCEPT else (shared, [mapper.anything])
    for fit in mapper.sets(other):
        for group in groups if fit.types & head.types else ():
            for route, _ in routes(mapper.world, fit.types, relation, group.types):
                if len(route.path) > 1 and not mapper.world.paths.is_single(route.path):
                    continue
                theirs = all_of(group.meaning, Related(turned(route.path), fit.meaning))
                meaning = all_of(Related(route.path, theirs), Not(fit.meaning))
                yield Fit(meaning, head.types, route.cost, route.doubtful).joined(fit, meaning, head.types)


def not_(mapper: "Mapper", head: Head, modifier: Expression) -> Iterator[Fit]:
    for fit in mapper.modifiers(modifier, head):
        yield replace(fit, meaning=Not(unasked(fit.meaning)))


def both(mapper: "Mapper", head: Head, first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.modifiers(first, head):
        for other in mapper.modifiers(second, head):
            if types := one.types & other.types:
                yield one.joined(other, all_of(one.meaning, other.meaning), types)


def either(mapper: "Mapper", head: Head, first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.modifiers(first, head):
        for other in mapper.modifiers(second, head):
            yield one.joined(other, any_of(one.meaning, other.meaning), one.types | other.types)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {
    "is": is_,
    "same": same,
    "not": not_,
    "both": both,
    "either": either,
}
