"""Mapping the modifiers that relate a head to other things, by a named relation or an unsaid one."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT
from core.expression import Call, Expression, Term, leading_marks, operator_of
from core.mapping.fit import NO_HEAD, Fit, Head, any_of, asks, is_one_thing
from core.mapping.paths import REVERSED_COST, Route
from core.mapping.roles import is_superlative, ownerless_role
from core.mapping.rows import stay_in_row
from core.mapping.world import World
from core.meaning import (
    ANYTHING,
    Anything,
    Asked,
    Moment,
    Path,
    Related,
    Set,
    Step,
    Things,
    Values,
    all_of,
    conjuncts,
    turned,
)
from core.ontology.schema import Types
from core.ontology.vocabulary import XSD

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

FAR_ANSWER_COST = 1.0
UNKNOWN_VERB_COST = 1.0
UNSAID_DATE_COST = 0.4
UNLIKE_LINKS_COST = 0.3
ALIKE_MARGIN = 0.3
SMALLEST_SUM = 100  # of money
TRUE = f'"true"^^<{XSD}boolean>'
UNDECIDED: Path = (Step(""),)  # stands for an unsaid relation while a modifier has no head
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def link(
    mapper: "Mapper", head: Head, relation: Term | None, target: Expression | None, forward: bool = True
) -> Iterator[Fit]:
    world = mapper.world
    if isinstance(target, Call) and target.operator in ("each", "any"):
        first, second = (list(link(mapper, head, relation, each, forward)) for each in target.arguments)
        yield from _coordinated(world, first, second, together=target.operator == "each")
    elif relation is None and target is not None:
        yield from _unsaid(mapper, head, target)
    else:
        if superlative := is_superlative(relation):
            target = target or Call("role", (relation,))
        for end in mapper.sets(target):
            if operator_of(target) != "role" or end.types & world.schema.thing_types:
                for route, falls in routes(world, head.types, relation, end.types, forward):
                    if len(route.path) == 1 or not (superlative or operator_of(target) == "role"):
                        yield from _along(world, route, end, relation, falls)


def inverse(mapper: "Mapper", head: Head, relation: Term | None, target: Expression) -> Iterator[Fit]:
    return link(mapper, head, relation, target, forward=False)


def _unsaid(mapper: "Mapper", head: Head, target: Expression) -> Iterator[Fit]:
    world = mapper.world
    if (role := ownerless_role(target)) is not None:
        yield from link(mapper, head, role, target) if target.asks else ()
        return
    for end in mapper.sets(target):
        if target.head == "role" and end.types.isdisjoint(world.schema.thing_types):
            continue  # an attribute's values are compared with, not linked to
        alike, one = not head.types.isdisjoint(end.types), is_one_thing(end.meaning)
        apposed = target.head == CONCEPT and not leading_marks(target)
        if NO_HEAD in head.types or world.is_whole(end):
            yield replace(end, meaning=ANYTHING, types=head.types)
        elif alike and not one and (apposed or not head.named):
            yield replace(end, types=head.types & end.types)  # the same things, described again
        elif not end.loose and not (alike and one and head.named):
            found = world.paths.implicit(head.types, end.types)
            if "gets" in leading_marks(target) and head.types <= world.people:
                # Whoever gets a scholarship is not the one who is on record as in charge of it.
                found = [
                    route for route in found if route.path[0].forward or world.paths.is_row(route.path[0])
                ]
            fits = [fit for route in found for fit in _along(world, route, end, None, falls=False)]
            yield from _of_any_people(fits) if head.types <= world.people else fits


def _of_any_people(fits: list[Fit]) -> list[Fit]:
    """Who is in a faculty? Its students and its lecturers, each in their own way."""
    match sorted(fits, key=lambda fit: fit.cost):
        case [one, other, *rest] if (
            one.types.isdisjoint(other.types) and other.cost - one.cost <= ALIKE_MARGIN
        ):
            return [
                one.joined(other, any_of(one.meaning, other.meaning), one.types | other.types, -other.cost),
                *rest,
            ]
    return fits


def routes(
    world: World, starts: Types, relation: Term | None, ends: Types, forward: bool = True
) -> Iterator[tuple[Route, bool]]:
    """The routes that a relation's words allow, each with whether its measure runs backwards."""
    if relation is not None and "unlikely" in relation.annotation.features:
        return
    if relation is None or relation.annotation.unknown:
        yield from ((route, False) for route in _wordless_routes(world, starts, ends, relation is not None))
        return
    idiom = "about" in relation.annotation.features
    for sense in relation.annotation.senses:
        for route in world.paths.worded(sense, starts, ends, forward, idiom):
            yield route, sense.reversed


def _wordless_routes(world: World, starts: Types, ends: Types, unknown_verb: bool) -> list[Route]:
    if ends == world.schema.all_types:
        return []
    if NO_HEAD in starts:
        return [Route(UNDECIDED, starts, ends, 0.0, unknown_verb)]
    found = world.paths.implicit(starts, ends)
    if unknown_verb:
        return [replace(r, cost=r.cost + UNKNOWN_VERB_COST, doubtful=True) for r in found if not r.doubtful]
    return found


def _along(world: World, route: Route, end: Fit, relation: Term | None, falls: bool) -> Iterator[Fit]:
    path, target, cost = route.path, end.meaning, route.cost
    if isinstance(target, Asked):
        if end.loose and len(path) > 1 and not is_named(world, path[-1], relation):
            return
        path = _nearest(world, route, end)
        if isinstance(target.part, Anything):
            # "On which day" is said as "on day how many": nobody counts what can only be one.
            one = path != UNDECIDED and route.ends.isdisjoint(world.numbers) and world.paths.is_single(path)
            if one and target.how_many and not end.loose:
                return
            target = Asked(Anything(route.ends), target.how_many and not one)
            near = is_named(world, path[-1], relation) and (path[-1].forward or not end.loose)
            cost += REVERSED_COST * (
                relation is None and not path[-1].forward and bool(route.path[-1].repeat)
            )
            cost += FAR_ANSWER_COST * (len(path) > 1 and not near and not world.paths.is_row(path[-1]))
    elif isinstance(target, Values):
        operand = target.operand
        if isinstance(operand, Set) and not _is_value_set(world, operand):  # "higher than Lan" is Lan's
            if path == UNDECIDED or not world.members(all_of(operand, Related(path, ANYTHING))):
                return
            operand = Related(turned(path), operand)
        target = Values(
            _MIRRORED.get(target.operator, target.operator) if falls else target.operator, operand
        )
        cost += UNSAID_DATE_COST * (relation is None and isinstance(operand, Moment))
    elif target is ANYTHING and path[-1].forward and path[-1].property in world.booleans:
        target = Things((TRUE,))  # "has insurance" is not "has a yes or a no for it"
    meaning = Related(path, target)
    guess = is_guess(world, meaning, verb=relation is not None) and not is_named(world, path[-1], relation)
    # Part of a label does not say enough to pass other things on the way, or to answer "when" with a text.
    guess |= _is_partial(relation, path) and (len(path) > 1 or (end.loose and _asks_for_a_kind(world, end)))
    guess |= isinstance(target, Asked) and _is_stray_number(world, path[-1], end, relation)
    doubtful = route.doubtful or guess or end.doubtful
    yield Fit(stay_in_row(meaning, world.paths), route.starts, cost + end.cost, doubtful, end.spread)


def _is_partial(relation: Term | None, path: Path) -> bool:
    if relation is None or "label" not in relation.annotation.features:
        return False
    return not any(step.repeat for step in path)


def _asks_for_a_kind(world: World, asked: Fit) -> bool:
    return (
        isinstance(asked.meaning, Asked)
        and asked.types != world.schema.all_types
        and asked.types >= world.texts
    )


def _is_stray_number(world: World, step: Step, asked: Fit, relation: Term | None) -> bool:
    """A bare "how much" is the price and no other number; "what does it sell" is no number at all."""
    if relation is None:
        return asked.types == world.numbers and step.property not in world.kinds["money"]
    is_verb = "verb" in relation.annotation.features
    return is_verb and asked.types == world.schema.all_types and step.property in world.numbers


def _nearest(world: World, route: Route, asked: Fit) -> Path:
    """A question wants the nearest container that answers it: the room, not the building and city too."""
    *before, last = route.path
    bare = isinstance(asked.meaning, Asked) and isinstance(asked.meaning.part, Anything)
    if last.repeat == "*" and (bare or world.paths.follow(route.starts, tuple(before)) <= asked.types):
        return tuple(before)
    return (*before, replace(last, repeat="")) if bare else route.path


def is_guess(world: World, link: Related, verb: bool = False) -> bool:
    """Whether an unnamed property is picked by a value's datatype alone, with too little to go on.

    "When does she supervise?" must not become her students' birth dates, nor "year 2" a mark of 2.
    """
    value = conjuncts(link.to.part if isinstance(link.to, Asked) else link.to)[0]
    prop = world.schema.properties.get(link.path[-1].property)
    if prop is None or not prop.datatype or not isinstance(value, Anything | Values):
        return False
    if len(link.path) > 1:
        return verb or len(link.path) > 2 or not world.paths.is_row(link.path[-1])
    if prop.datatype == "date":
        return any(subject in world.people for subject, _ in prop.links)
    if prop.datatype != "number" or not isinstance(value, Values) or isinstance(value.operand, Set | Moment):
        return False
    return 0 < value.operand < SMALLEST_SUM if prop.iri in world.kinds["money"] else value.operator == "="


def is_named(world: World, step: Step, relation: Term | None) -> bool:
    """Whether the relation's words name this very step."""
    senses = relation.annotation.senses if relation else ()
    return any(world.paths.step(sense.iris[0], True).property == step.property for sense in senses)


def _is_value_set(world: World, meaning: Set) -> bool:
    meaning = getattr(meaning, "of", meaning)
    return isinstance(meaning, Related) and meaning.path[0].property in world.ordered


def _coordinated(world: World, first: list[Fit], second: list[Fit], together: bool) -> Iterator[Fit]:
    """To teach A and B is to teach both; to come from A and B can only be to come from either."""
    for one in first:
        for other in second:
            a, b = one.meaning, other.meaning
            alike = isinstance(a, Related) and isinstance(b, Related) and a.path == b.path
            exclusive = isinstance(a, Related) and alike and world.paths.is_exclusive(a.path)
            if not together or not isinstance(a, Related) or (exclusive and not asks(a)):
                yield one.joined(
                    other, any_of(a, b), one.types | other.types, UNLIKE_LINKS_COST * (not alike)
                )
            elif types := one.types & other.types:
                yield one.joined(other, all_of(a, b), types, UNLIKE_LINKS_COST * (not alike and not asks(a)))


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"link": link, "inverse": inverse}
