"""Mapping the expressions that stand for things or values."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from core.annotate.annotation import (
    CONCEPT,
    DATE,
    ENTITY,
    NUMBER,
    PRONOUN,
    QUESTION_WORD,
    TIME,
    TITLE,
    Annotation,
    Sense,
)
from core.expression import Call, Expression, Term, operator_of
from core.mapping import links
from core.mapping.fit import Fit, any_of, asks, attach, is_one_thing
from core.mapping.rows import share_rows
from core.meaning import (
    ANYTHING,
    Anything,
    Asked,
    Counted,
    Either,
    Kind,
    Moment,
    Named,
    Not,
    Ranked,
    Related,
    Set,
    Things,
    Values,
    all_of,
    beyond,
    conjuncts,
    turned,
)
from core.text import key_of, tokenise

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

LOOSE_COST = 0.5
OTHER_UNIT_COST = 1.0
SHORTEST_CODE = 1000
UNLIKE_COST = 0.5
_OPERATOR_OF_ORDER = {"high": ">", "low": "<"}


def term(mapper: "Mapper", given: Term) -> Iterator[Fit]:
    annotation, world = given.annotation, mapper.world
    if annotation.type in (CONCEPT, TITLE, PRONOUN) and not annotation.senses and not annotation.unknown:
        kind = annotation.features.get("kind")
        types = (world.kinds.get(kind) or world.people) if kind else world.schema.thing_types
        yield from [Fit(Anything(types), types)] if types else []
    elif annotation.type == CONCEPT:
        for sense in annotation.senses:
            yield Fit(Kind(sense.iris[0]), world.schema.subclasses(sense.iris[0]), sense.cost, sense.doubtful)
    elif annotation.type == ENTITY:
        yield from (_entity(annotation, sense) for sense in annotation.senses)
    elif annotation.type == QUESTION_WORD:
        kind = annotation.features.get("kind", "")
        if types := world.kinds.get(kind):
            yield Fit(Asked(Anything(types)), types)
        loose = world.kinds.get(annotation.features.get("also", ""), frozenset()) | world.texts
        if "strict" in annotation.features:
            return
        loose = loose if kind in world.kinds else world.schema.all_types
        yield Fit(Asked(Anything(loose)), loose, LOOSE_COST * (kind in world.kinds), loose=True)
    elif annotation.value is not None:
        yield from _values(mapper, "=", annotation)


def _entity(annotation: Annotation, sense: Sense) -> Fit:
    iris, cost = sense.iris, sense.cost
    # "Hanoi" and "hanoi" in one column are the same value, not a choice.
    if iris[0].startswith('"') and len({key_of(tokenise(iri)) for iri in iris}) == 1 and not sense.doubtful:
        return Fit(Things(iris), sense.types, cost)
    span = annotation.start, annotation.end
    return Fit(Named(iris, span, sense.doubtful), sense.types, cost + sense.doubtful * 0.3, sense.doubtful)


def _values(mapper: "Mapper", operator: str, annotation: Annotation) -> Iterator[Fit]:
    world, value = mapper.world, annotation.value
    assert value is not None
    kind = annotation.features.get("kind") or {DATE: "date", TIME: "time"}.get(annotation.type, "number")
    values = Values(operator, value)
    types = world.kinds.get(kind, frozenset())
    if isinstance(value, Moment) and not value.first.isdigit():
        types -= world.numbers  # a number can hold a year, but no finer date
    if types:
        yield Fit(values, types)
    if annotation.type == NUMBER:
        may_be_code = operator == "=" and isinstance(value, int) and value >= SHORTEST_CODE
        loose = world.numbers | world.texts if may_be_code else world.numbers
        yield Fit(values, loose, OTHER_UNIT_COST if types and kind != "number" else 0.1, loose=True)


def named(mapper: "Mapper", title: Expression, name: Expression) -> Iterator[Fit]:
    """A name beside its class word, or two parts of one name."""
    for first in mapper.sets(title):
        for second in mapper.sets(name):
            if types := first.types & second.types:
                if isinstance(first.meaning, Kind | Anything) and isinstance(second.meaning, Named):
                    yield first.joined(second, second.meaning, types)
                elif isinstance(first.meaning, Named) and isinstance(second.meaning, Named):
                    iris = tuple(sorted(set(first.meaning.iris).intersection(second.meaning.iris)))
                    span = first.meaning.span[0], second.meaning.span[1]
                    doubtful = first.doubtful and second.doubtful
                    if iris:
                        yield Fit(Named(iris, span, doubtful), types, first.cost + second.cost, doubtful)


def every(mapper: "Mapper", name: Expression) -> Iterator[Fit]:
    for fit in mapper.sets(name):
        if isinstance(fit.meaning, Named):
            yield fit._replace(meaning=Things(fit.meaning.iris))


def having(mapper: "Mapper", value: Expression) -> Iterator[Fit]:
    """Whatever has this title or category: "the professors" are those whose title is professor."""
    for fit in mapper.sets(value):
        if any(
            subject in fit.types
            for prop in mapper.world.schema.properties.values()
            for subject, _ in prop.links
        ):
            # It has facts of its own, so it is no mere category: "which Calculus" is a course.
            if isinstance(fit.meaning, Named) and len(fit.meaning.iris) > 1:
                yield from every(mapper, value)
            return
        for route in mapper.world.paths.implicit(fit.types, mapper.world.schema.thing_types):
            if len(route.path) == 1 and not route.path[0].forward:
                yield fit._replace(
                    meaning=Related(turned(route.path), fit.meaning),
                    types=route.ends,
                    cost=fit.cost + route.cost,
                )


def quantity(mapper: "Mapper", value: Expression | None) -> Iterator[Fit]:
    """A number and nothing else: the one given, or the one that is asked for."""
    numbers = mapper.world.numbers
    for fit in mapper.sets(value) if value else [Fit(Asked(Anything(numbers)), numbers)]:
        if fit.types & numbers:
            yield fit._replace(types=fit.types & numbers)


def role(mapper: "Mapper", relation: Term) -> Iterator[Fit]:
    """The values of a property, whoever has them. A modifier may still name their owner."""
    paths, anything = mapper.world.paths, mapper.anything.types
    for sense in relation.annotation.senses:
        step = paths.step(sense.iris[0], forward=False)._replace(repeat="")
        for route in paths.named(step, anything, sense.types or anything):
            yield Fit(Related(route.path, ANYTHING), route.starts, sense.cost + route.cost, sense.doubtful)


def which(mapper: "Mapper", things: Expression) -> Iterator[Fit]:
    return (fit._replace(meaning=Asked(fit.meaning)) for fit in mapper.sets(things))


def how_many(mapper: "Mapper", things: Expression | None) -> Iterator[Fit]:
    world = mapper.world
    if things is not None:
        for fit in mapper.sets(things) if things.head != ENTITY else ():
            uncountable = fit.types.isdisjoint(world.numbers | world.schema.thing_types)
            yield fit._replace(
                meaning=Asked(fit.meaning, how_many=True), cost=fit.cost + LOOSE_COST * uncountable
            )
        return
    yield Fit(Asked(Anything(world.numbers)), world.numbers)
    others = world.schema.value_types() - world.numbers
    yield Fit(Asked(Anything(others)), others, LOOSE_COST / 2, loose=True)
    counted = world.schema.thing_types
    yield Fit(Asked(Anything(counted), how_many=True), counted, LOOSE_COST, loose=True)


def restrict(mapper: "Mapper", head: Expression, modifier: Call) -> Iterator[Fit]:
    if isinstance(head, Call) and head.operator in ("each", "any") and not _ranks(modifier):
        first, second = (Call("restrict", (member, modifier)) for member in head.arguments)
        yield from union(mapper, first, second)
        return
    relation, target = modifier.arguments if modifier.operator == "link" else (head, None)
    for fit in mapper.sets(head):
        if operator_of(head) == "role" and modifier.operator in ("both", "either"):
            return  # "of A and B" is one modifier, not two
        if relation is None and target is not None:
            if (filled := _with_owner(mapper, fit, target)) is not None:
                yield from filled
                continue
            if links.is_whole(mapper, fit) and (inside := _asked_classes(mapper, target)):
                yield from inside
                continue
        # A price can be compared or ranked, but what is said of its owner is not said of it.
        is_value = fit.types.isdisjoint(mapper.world.schema.thing_types) and head.head != ENTITY
        is_value &= not (isinstance(head, Term) and head.asks)
        for found in mapper.modifiers(modifier, fit.types, is_one_thing(fit.meaning)):
            if not (is_value and _links_onward(found.meaning)):
                yield from _restricted(mapper, fit, found, implicit=relation is None)
        if relation is None and target is not None:
            yield from _through_owner(mapper, fit, modifier)


def _links_onward(modifier: Set) -> bool:
    if isinstance(modifier, Values):
        return modifier.operator == "="  # "the fee 2019" is not the fee that equals 2019
    return any(
        isinstance(part, Related | Not | Either | Counted) or (isinstance(part, Ranked) and part.path)
        for part in conjuncts(modifier)
    )


def _restricted(mapper: "Mapper", head: Fit, modifier: Fit, implicit: bool) -> Iterator[Fit]:
    meaning, types = head.meaning, head.types & modifier.types
    if isinstance(meaning, Things) and meaning.iris[0].startswith('"') and not asks(modifier.meaning):
        return
    classes = [part.cls for part in conjuncts(modifier.meaning) if isinstance(part, Kind)]
    if (classes and head.loose) or any(
        types.isdisjoint(mapper.world.schema.subclasses(cls)) for cls in classes
    ):
        return  # that may be asked, as yes or no, but describes nothing
    if isinstance(meaning, Asked) and isinstance(meaning.part, Anything):
        meaning = replace(meaning, part=Anything(types))
        if implicit and (head.loose or links.is_guess(mapper, modifier.meaning, backwards=True)):
            return
    elif isinstance(meaning, Values) and implicit:
        return
    joined = head.joined(modifier, share_rows(attach(meaning, modifier.meaning), mapper.world.paths), types)
    ranks_values = isinstance(modifier.meaning, Ranked) and not modifier.meaning.path
    yield from _checked(
        mapper, joined._replace(spread=joined.spread and not ranks_values), modifier, implicit
    )


def _checked(mapper: "Mapper", fit: Fit, modifier: Fit, implicit: bool) -> Iterator[Fit]:
    """A name keeps only the namesakes that its description fits."""
    name, *rest = conjuncts(fit.meaning)
    if not isinstance(name, Named) or links.is_open(modifier.meaning):
        yield fit
    elif iris := mapper.world.members(all_of(name, modifier.meaning)):
        doubtful = fit.doubtful or (len(name.iris) == 1 and _is_idle(mapper, modifier.meaning, implicit))
        yield fit._replace(meaning=all_of(replace(name, iris=tuple(iris)), *rest), doubtful=doubtful)


def _is_idle(mapper: "Mapper", description: Set, implicit: bool) -> bool:
    """Whether nobody would add this to a name that needs nothing: "her mark in Calculus" is not hers alone."""
    if not isinstance(description, Related):
        return False
    path, paths = description.path, mapper.world.paths
    return (implicit or not path[0].forward) and not paths.is_single(path) and not paths.is_row(path[0])


def _with_owner(mapper: "Mapper", fit: Fit, owner: Expression) -> list[Fit] | None:
    """A role with its owner put in; None if the fit is no role or already has one."""
    asked = fit.meaning if isinstance(fit.meaning, Asked) else None
    inner = asked.part if asked else fit.meaning
    ranked = inner if isinstance(inner, Ranked) else None
    unfilled = conjuncts(ranked.of)[0] if ranked else inner
    if (
        not isinstance(unfilled, Related)
        or unfilled.to is not ANYTHING
        or (owner.head in ("asked", "value") and owner.asks)
    ):
        return None
    filled = []
    for link in links.owners(mapper, unfilled.path[0], owner):
        if link.types & fit.types or not (asked or ranked):
            meaning = replace(ranked, of=link.meaning) if ranked else link.meaning
            joined = fit.joined(link, replace(asked, part=meaning) if asked else meaning, link.types)
            filled.append(joined._replace(spread=joined.spread and not ranked))
    if not filled and any(links.is_whole(mapper, each) for each in mapper.sets(owner)):
        return [fit]
    return filled


def _through_owner(mapper: "Mapper", fit: Fit, modifier: Call) -> Iterator[Fit]:
    """In "Lan's mark in Calculus", Calculus restricts the row that holds the mark."""
    paths, meaning = mapper.world.paths, fit.meaning
    if isinstance(meaning, Related) and paths.is_row(meaning.path[0]) and not meaning.path[0].forward:
        rows = beyond(meaning)
        for found in mapper.modifiers(modifier, paths.advance(fit.types, meaning.path[0])):
            if not links.is_open(found.meaning):
                yield fit.joined(found, Related(meaning.path[:1], all_of(rows, found.meaning)), fit.types)


def _asked_classes(mapper: "Mapper", target: Expression) -> list[Fit]:
    """The fits of "which clubs" or "the clubs", but not of "where" or of a name."""
    bare = isinstance(target, Term) and target.type != CONCEPT
    return [] if bare or target.head == "role" else mapper.sets(target)


def _ranks(modifier: Call) -> bool:
    return any(call.operator in ("most", "most_of") for call in _calls_in(modifier))


def union(mapper: "Mapper", first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.sets(first):
        for other in mapper.sets(second):
            unlike = UNLIKE_COST * (first.head == ENTITY and one.types.isdisjoint(other.types))
            meaning = any_of(one.meaning, other.meaning)
            if isinstance(meaning, Either) or not first.asks:
                yield one.joined(other, meaning, one.types | other.types, unlike)
            else:
                yield one.joined(other, Either((one.meaning, other.meaning)), one.types | other.types)


def also(mapper: "Mapper", things: Expression, modifier: Call) -> Iterator[Fit]:
    """A modifier from the start of the sentence, put on whatever is asked for: "on Friday, ..."."""

    def placed(expression: Expression | None) -> Expression | None:
        if not isinstance(expression, Call) or not expression.asks:
            return expression
        if expression.operator in ("which", "how_many") and expression.arguments[0] is not None:
            return Call("restrict", (expression, modifier))
        return Call(expression.operator, tuple(map(placed, expression.arguments)))

    moved = placed(things)
    if modifier in _calls_in(moved):
        yield from mapper.sets(moved)


def _calls_in(expression: Expression | None) -> list[Call]:
    if not isinstance(expression, Call):
        return []
    return [expression, *(call for argument in expression.arguments for call in _calls_in(argument))]


def top(mapper: "Mapper", number: Term, things: Expression) -> Iterator[Fit]:
    count = number.annotation.value
    for fit in mapper.sets(things) if isinstance(count, int) and count > 0 else ():
        assert isinstance(count, int)
        ranked = fit.meaning.part if isinstance(fit.meaning, Asked) else fit.meaning
        if isinstance(ranked, Ranked):
            leaders: Set = replace(ranked, top=count)
            yield fit._replace(meaning=Asked(leaders) if isinstance(fit.meaning, Asked) else leaders)
        elif isinstance(ranked, Either) and count == len(ranked.parts):
            yield fit
        elif isinstance(ranked, Kind) and count == sum(mapper.world.schema.sizes[t] for t in fit.types):
            yield fit  # "the four faculties", if there are four


def bound(mapper: "Mapper", comparison: Term, operand: Expression) -> Iterator[Fit]:
    features = comparison.annotation.features
    operator = features.get("op") or _OPERATOR_OF_ORDER.get(features.get("order", ""))
    if operator not in ("=", "!=", "<", "<=", ">", ">=") or operand.asks:
        return
    assert operator
    if isinstance(operand, Term) and operand.annotation.value is not None:
        yield from _values(mapper, operator, operand.annotation)
        return
    for fit in mapper.sets(operand):  # its own value is found once the property is known
        yield fit._replace(meaning=Values(operator, fit.meaning), types=mapper.world.ordered, loose=True)


def between(mapper: "Mapper", low: Term, high: Term) -> Iterator[Fit]:
    first, last = low.annotation, high.annotation
    if first.type != last.type or first.value is None or last.value is None:
        return
    start = first.value
    if isinstance(start, Moment):
        assert isinstance(last.value, Moment)
        if start.first.startswith("--") and last.value.first[0] != "-":  # "from 1/6 to 5/6/2027"
            start = Moment(*[last.value.first[:4] + start.first[1:]] * 2)
    elif not isinstance(last.value, Moment) and 0 < start * 1000 < last.value:
        # "From 20 to 30 million": the scale is said once.
        start *= next(scale for scale in (10**9, 10**6, 10**3) if start * scale <= last.value)
    for fit in _values(mapper, "<=", last):
        yield fit._replace(meaning=all_of(Values(">=", start), fit.meaning))


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {
    "named": named,
    "every": every,
    "having": having,
    "quantity": quantity,
    "role": role,
    "which": which,
    "how_many": how_many,
    "restrict": restrict,
    "each": union,
    "any": union,
    "also": also,
    "top": top,
    "bound": bound,
    "between": between,
}
