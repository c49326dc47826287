"""Mapping the modifiers that relate a head to other things."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from core.annotate.annotation import CONCEPT, ENTITY
from core.expression import Call, Expression, Term, operator_of
from core.mapping.fit import Fit, any_of, asks, is_one_thing, unasked
from core.mapping.paths import Route
from core.mapping.rows import stay_in_row
from core.meaning import (
    ANYTHING,
    Anything,
    Asked,
    Kind,
    Moment,
    Named,
    Not,
    Related,
    Set,
    Step,
    Values,
    all_of,
    conjuncts,
    turned,
)
from core.ontology.schema import Types

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

REVERSED_COST = 0.4  # the words suggest one direction, and the types may overrule them
REVERSED_ROLE_COST = 0.7
FAR_ANSWER_COST = 1.0
NOT_OF_ITS_KIND_COST = 1.2
UNKNOWN_VERB_COST = 1.0
UNSAID_DATE_COST = 0.4
SMALLEST_SUM = 100
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Head(NamedTuple):
    types: Types
    named: bool = False  # one thing, not a class of them


def link(mapper: "Mapper", head: Head, relation: Term | None, target: Expression | None) -> Iterator[Fit]:
    return _link(mapper, head, relation, target, forward=True)


def inverse(mapper: "Mapper", head: Head, relation: Term | None, target: Expression) -> Iterator[Fit]:
    return _link(mapper, head, relation, target, forward=False)


def _link(
    mapper: "Mapper", head: Head, relation: Term | None, target: Expression | None, forward: bool
) -> Iterator[Fit]:
    if isinstance(target, Call) and target.operator in ("each", "any"):
        first, second = (list(_link(mapper, head, relation, each, forward)) for each in target.arguments)
        yield from _coordinated(mapper, first, second, together=target.operator == "each")
        return
    if relation is None and (role := _unfilled_role(target)) is not None:
        if target is not None and target.asks:
            yield from _link(mapper, head, role, target, forward)
        return
    for end in mapper.sets(target):
        if operator_of(target) == "role" and end.types.isdisjoint(mapper.world.schema.thing_types):
            continue  # "leads in marks" is no link to all the marks
        if relation is None and target is not None:
            if target.head == "role" and end.types.isdisjoint(mapper.world.schema.thing_types):
                continue  # an attribute's values are compared with, not linked to
            same_kind = not head.types.isdisjoint(end.types)
            if head.types == mapper.anything.types or is_whole(mapper, end):
                yield end._replace(meaning=ANYTHING, types=head.types)
                continue
            if same_kind and not head.named and not is_one_thing(end.meaning):
                yield end._replace(types=head.types & end.types)
                continue
            if end.loose or (same_kind and head.named and is_one_thing(end.meaning)):
                continue
        for route, falls in routes(mapper, head.types, relation, end.types, forward):
            yield from _along(mapper, route, end, relation, falls)


def routes(
    mapper: "Mapper", starts: Types, relation: Term | None, ends: Types, forward: bool = True
) -> Iterator[tuple[Route, bool]]:
    """The routes that a relation's words allow, each with whether its measure runs backwards."""
    paths, anything = mapper.world.paths, mapper.anything.types
    if relation is None or relation.annotation.unknown:
        if starts == anything and ends != anything:
            yield Route((Step(""),), starts, ends, 0.0, relation is not None), False  # no head yet
        for route in paths.implicit(starts, ends) if ends != anything else ():
            if relation is None:
                yield route, False
            elif not route.doubtful:
                yield route._replace(cost=route.cost + UNKNOWN_VERB_COST, doubtful=True), False
        return
    for sense in relation.annotation.senses:
        limited = starts & sense.types if sense.types else starts
        found = [
            route._replace(cost=route.cost + sense.cost + cost, doubtful=route.doubtful or sense.doubtful)
            for direction, cost in ((forward, 0.0), (not forward, REVERSED_COST))
            for route in paths.named(paths.step(sense.iris[0], direction), limited, ends)
        ]
        # What fits one way round without help is not stretched to fit the other way.
        direct = [route for route in found if sum(step.repeat != "*" for step in route.path) == 1]
        stretched = [] if "about" in relation.annotation.features else found
        yield from ((route, sense.reversed) for route in direct or stretched)


def _along(mapper: "Mapper", route: Route, end: Fit, relation: Term | None, falls: bool) -> Iterator[Fit]:
    path, target, cost = route.path, end.meaning, route.cost
    if (
        end.loose
        and len(path) > 1
        and isinstance(target, Asked)
        and not is_attribute(mapper, path[-1], relation)
    ):
        return
    if isinstance(target, Asked) and path[-1].repeat == "*":
        nearest = mapper.world.paths.follow(route.starts, path[:-1])
        path = path[:-1] if nearest <= end.types else path  # "which unit" is the nearest that is one
    if isinstance(target, Asked) and isinstance(target.part, Anything):
        # "Where is it?" wants the room, not the building and the city too.
        path = path[:-1] if path[-1].repeat == "*" else (*path[:-1], path[-1]._replace(repeat=""))
        target = Asked(Anything(route.ends), target.how_many)
        near = is_attribute(mapper, path[-1], relation) and (path[-1].forward or not end.loose)
        cost += FAR_ANSWER_COST * (len(path) > 1 and not near and not mapper.world.paths.is_row(path[-1]))
    if isinstance(target, Values):
        operand = target.operand
        if isinstance(operand, Set) and not _is_value_set(mapper, operand):
            if not mapper.world.members(all_of(operand, Related(path, ANYTHING))):
                return
            operand = Related(turned(path), operand)
        target = Values(
            _MIRRORED.get(target.operator, target.operator) if falls else target.operator, operand
        )
        cost += UNSAID_DATE_COST * (relation is None and isinstance(operand, Moment))
    meaning = Related(path, target)
    unsaid = not is_attribute(mapper, path[-1], relation)
    guess = unsaid and is_guess(mapper, meaning, verb=relation is not None)
    fit = Fit(stay_in_row(meaning, mapper.world.paths), route.starts, cost, route.doubtful or guess)
    yield fit.joined(end, fit.meaning, fit.types)


def is_guess(mapper: "Mapper", link: Set, backwards: bool = False, verb: bool = False) -> bool:
    """Whether an unnamed property is picked by a value's datatype alone, with too little to go on.

    "When does she supervise?" must not become her students' birth dates, nor "year 2" a mark of 2.
    """
    if not isinstance(link, Related) or not link.path[0].property:
        return False
    world = mapper.world
    path, target = (turned(link.path), ANYTHING) if backwards else (link.path, link.to)
    value = conjuncts(target.part if isinstance(target, Asked) else target)[0]
    prop = world.schema.properties[path[-1].property]
    if not prop.datatype or not isinstance(value, Anything | Values):
        return False
    if len(path) > 1:
        return not (len(path) == 2 and world.paths.is_row(path[-1]) and not verb)
    if prop.datatype == "date":
        return any(subject in world.people for subject, _ in prop.links)
    if prop.datatype != "number" or not isinstance(value, Values) or isinstance(value.operand, Set | Moment):
        return False
    if prop.iri in world.kinds["money"]:
        return value.operand < SMALLEST_SUM
    return value.operator == "="


def is_whole(mapper: "Mapper", fit: Fit) -> bool:
    return isinstance(fit.meaning, Kind | Named) and fit.types <= mapper.world.wholes


def is_open(modifier: Set) -> bool:
    """Whether a modifier asks, by a question word or by naming a property and no value."""
    return asks(modifier) or all(
        isinstance(part, Related) and part.to is ANYTHING for part in conjuncts(modifier)
    )


def is_attribute(mapper: "Mapper", step: Step, relation: Term | None) -> bool:
    """Whether the relation's words name this very step."""
    senses = relation.annotation.senses if relation else ()
    return any(mapper.world.paths.step(sense.iris[0], True).property == step.property for sense in senses)


def _is_value_set(mapper: "Mapper", meaning: Set) -> bool:
    return isinstance(meaning, Related) and meaning.path[0].property in mapper.world.ordered


def _unfilled_role(target: Expression | None) -> Term | None:
    """The relation in "the youngest monitor" or "which prerequisites"."""
    while isinstance(target, Call) and target.operator != "role":
        modifier = target.arguments[-1]
        has_owner = (
            isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[0] is None
        )
        if target.operator not in ("which", "how_many", "restrict") or has_owner:
            return None
        target = target.arguments[0]
    relation = target.arguments[0] if isinstance(target, Call) else None
    return relation if isinstance(relation, Term) else None


def _coordinated(mapper: "Mapper", first: list[Fit], second: list[Fit], together: bool) -> Iterator[Fit]:
    """ "Teaches A and B" means both; "comes from A and B" can only mean either."""
    for one in first:
        for other in second:
            a, b = one.meaning, other.meaning
            alike = isinstance(a, Related) and isinstance(b, Related) and a.path == b.path
            exclusive = (
                isinstance(a, Related)
                and alike
                and bool(a.path[0].property)
                and mapper.world.paths.is_single(a.path)
            )
            if together and (asks(a) or not exclusive) and isinstance(a, Related):
                if types := one.types & other.types:
                    yield one.joined(other, all_of(a, b), types, 0.3 * (not alike and not asks(a)))
            else:
                yield one.joined(other, any_of(a, b), one.types | other.types, 0.3 * (not alike))


def owners(mapper: "Mapper", step: Step, owner: Expression) -> Iterator[Fit]:
    """The values that a role's property has for this owner, or else the things that have it as a value."""
    paths, anything = mapper.world.paths, mapper.anything.types
    numeric = step.property in mapper.world.numbers
    ends = mapper.sets(owner)
    # "Student number 123" is a student, although 123 also names that student.
    own_values = [end for end in ends if step.property in end.types and owner.head == ENTITY]
    if own_values:
        ends = own_values
    elif owner.head == "role":
        ends = [end for end in ends if end.types & mapper.world.schema.thing_types]
    for end in ends:
        for each, cost in ((step, 0.0), (step.turned(), 0.0 if own_values else REVERSED_ROLE_COST)):
            for route in paths.named(each, anything, end.types):
                if len(route.path) > 1 and isinstance(end.meaning, Values):
                    continue
                if each.forward and isinstance(end.meaning, Values) and isinstance(end.meaning.operand, Set):
                    continue
                spread = route.doubtful and numeric and each is step
                if spread and paths.is_single(turned(route.path)):
                    continue  # a class's marks are not its monitor's
                meaning = stay_in_row(Related(route.path, end.meaning), paths)
                fit = Fit(meaning, route.starts, route.cost + cost, route.doubtful and not spread, spread)
                yield fit.joined(end, meaning, route.starts)


def is_(mapper: "Mapper", head: Head, target: Expression) -> Iterator[Fit]:
    """The head is one of these; or, as with a title, has this as an attribute."""
    fits = mapper.sets(target)
    if head.types == mapper.anything.types:  # no head yet
        yield from (fit._replace(types=head.types) for fit in fits)
        return
    if head.named and operator_of(target) == "which" and _unfilled_role(target):
        return  # "is dean of which faculty" does not ask which dean he is
    same = [fit._replace(types=head.types & fit.types) for fit in fits if head.types & fit.types]
    yield from same
    if not same and (target.head != CONCEPT or target.asks):
        yield from _link(mapper, head, None, target, forward=True)
    elif not same and head.named:
        yield from (fit._replace(types=head.types, cost=fit.cost + NOT_OF_ITS_KIND_COST) for fit in fits)


def same(mapper: "Mapper", head: Head, shared: Term, other: Expression) -> Iterator[Fit]:
    """The others that have the same class, or the same value of a property."""
    if shared.type == CONCEPT:
        ends = [(fit.types, None, fit.meaning) for fit in mapper.sets(shared)]
    else:
        ends = [(mapper.anything.types, shared, ANYTHING)]  # type: ignore[list-item]
    for fit in mapper.sets(other):
        for types, relation, kind in ends if fit.types & head.types else ():
            for route, _ in routes(mapper, fit.types, relation, types):
                theirs = all_of(kind, Related(turned(route.path), fit.meaning))
                meaning = all_of(Related(route.path, theirs), Not(fit.meaning))
                found = Fit(meaning, head.types, route.cost, route.doubtful)
                yield found.joined(fit, meaning, head.types)


def not_(mapper: "Mapper", head: Head, modifier: Expression) -> Iterator[Fit]:
    for fit in mapper.modifiers(modifier, head.types, head.named):
        yield fit._replace(meaning=Not(unasked(fit.meaning)))


def both(mapper: "Mapper", head: Head, first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.modifiers(first, head.types, head.named):
        for other in mapper.modifiers(second, head.types, head.named):
            if types := one.types & other.types:
                yield one.joined(other, all_of(one.meaning, other.meaning), types)


def either(mapper: "Mapper", head: Head, first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.modifiers(first, head.types, head.named):
        for other in mapper.modifiers(second, head.types, head.named):
            yield one.joined(other, any_of(one.meaning, other.meaning), one.types | other.types)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {
    "link": link,
    "inverse": inverse,
    "is": is_,
    "same": same,
    "not": not_,
    "both": both,
    "either": either,
}
