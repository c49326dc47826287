"""Mapping noun phrases: classes, names, question words, and what is made of them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT, ENTITY, PRONOUN, QUESTION_WORD, TITLE, Annotation, Sense
from core.annotate.literals import constant_value
from core.expression import Expression, Term
from core.mapping import values
from core.mapping.fit import LOOSE_COST, Fit, any_of
from core.mapping.world import World
from core.meaning import (
    ANYTHING,
    Anything,
    Asked,
    Either,
    Kind,
    Named,
    Ranked,
    Related,
    Set,
    Step,
    Things,
    Values,
    all_of,
    turned,
)
from core.text import key_of, tokenise

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

DOUBT_COST = 0.3
UNLIKE_COST = 0.5


def term(mapper: "Mapper", given: Term) -> Iterator[Fit]:
    annotation, world = given.annotation, mapper.world
    if annotation.type == ENTITY:
        yield from (_entity(annotation, sense) for sense in annotation.senses)
    elif annotation.type == CONCEPT and annotation.senses:
        for sense in annotation.senses:
            members = all_of(Kind(sense.iris[0]), _threshold(world, annotation))
            yield Fit(members, world.schema.subclasses(sense.iris[0]), sense.cost, sense.doubtful)
    elif annotation.type in (CONCEPT, TITLE, PRONOUN) and not annotation.unknown:
        yield from _general_noun(world, annotation)
    elif annotation.type == QUESTION_WORD:
        yield from _question_word(world, annotation)
    elif annotation.value is not None:
        yield from values.compared(world, "=", annotation)


def _threshold(world: World, noun: Annotation) -> Set:
    """What a taught word such as "major" asks of the members of a class."""
    by, sign = noun.features.get("by"), noun.features.get("op")
    limit = constant_value({"value": noun.features["limit"]}) if "limit" in noun.features else None
    if by not in world.numbers or sign not in values.SIGNS or limit is None:
        return ANYTHING
    return Related((Step(by),), Values(sign, limit))


def _entity(annotation: Annotation, sense: Sense) -> Fit:
    iris = sense.iris
    # "Hanoi" and "hanoi" in one column are the same value, not a choice.
    if iris[0].startswith('"') and len({key_of(tokenise(iri)) for iri in iris}) == 1 and not sense.doubtful:
        return Fit(Things(iris), sense.types, sense.cost)
    name = Named(iris, (annotation.start, annotation.end), sense.doubtful)
    return Fit(name, sense.types, sense.cost + DOUBT_COST * sense.doubtful, sense.doubtful)


def _general_noun(world: World, annotation: Annotation) -> Iterator[Fit]:
    """A listed word such as "person" or "thing", which no class needs to be labelled with."""
    kind = annotation.features.get("kind")
    types = world.kinds.get(kind) if kind else world.schema.thing_types
    if types := types or (world.people if annotation.type == TITLE else None):
        yield Fit(Anything(types), types)


def _question_word(world: World, annotation: Annotation) -> Iterator[Fit]:
    features, anything = annotation.features, world.schema.all_types
    if (types := world.kinds.get(features.get("kind", ""))) is None:
        yield Fit(Asked(Anything(anything)), anything, loose=True)
        return
    if types:
        yield Fit(Asked(Anything(types)), types)
    if "strict" not in features:  # an author may be a plain text, and an office may answer "who"
        wider = world.kinds.get(features.get("also", ""), frozenset()) | world.texts
        yield Fit(Asked(Anything(wider)), wider, LOOSE_COST, loose=True)


def named(mapper: "Mapper", title: Expression, name: Expression) -> Iterator[Fit]:
    """A name beside its class word, or two parts of one name."""
    for first in mapper.sets(title):
        for second in mapper.sets(name):
            one, other, types = first.meaning, second.meaning, first.types & second.types
            if not types or not isinstance(other, Named):
                continue
            if isinstance(one, Kind | Anything):
                yield first.joined(second, other, types)
            elif isinstance(one, Named) and (iris := tuple(sorted(set(one.iris).intersection(other.iris)))):
                doubtful = first.doubtful and second.doubtful
                whole = Named(iris, (one.span[0], other.span[1]), doubtful)
                yield Fit(whole, types, first.cost + second.cost, doubtful)


def every(mapper: "Mapper", name: Expression) -> Iterator[Fit]:
    """All that bear the name, whatever their class."""
    fits = [fit for fit in mapper.sets(name) if isinstance(fit.meaning, Named)]
    if fits := [fit for fit in fits if fit.cost <= fits[0].cost + UNLIKE_COST]:
        iris = sorted({iri for fit in fits if isinstance(fit.meaning, Named) for iri in fit.meaning.iris})
        yield replace(fits[0], meaning=Things(tuple(iris)), types=frozenset().union(*(f.types for f in fits)))


def having(mapper: "Mapper", value: Expression) -> Iterator[Fit]:
    """Whatever has this title or category: "the professors" are those whose title is professor."""
    world = mapper.world
    for fit in mapper.sets(value):
        if fit.types & world.subjects:  # no mere category: "which Calculus" is itself a course
            if isinstance(fit.meaning, Named) and len(fit.meaning.iris) > 1:
                yield from every(mapper, value)
            return
        for route in world.paths.implicit(fit.types, world.schema.thing_types):
            if len(route.path) == 1 and not route.path[0].forward:
                holders = Related(turned(route.path), fit.meaning)
                yield Fit(holders, route.ends, fit.cost + route.cost, fit.doubtful)


def which(mapper: "Mapper", things: Expression) -> Iterator[Fit]:
    for fit in mapper.sets(things):
        if not isinstance(fit.meaning, Named) or len(fit.meaning.iris) > 1:  # nobody asks which of one
            yield replace(fit, meaning=Asked(fit.meaning))


def how_many(mapper: "Mapper", things: Expression | None) -> Iterator[Fit]:
    world = mapper.world
    countable = world.schema.thing_types
    if things is None:
        others = world.schema.value_types() - world.numbers
        yield Fit(Asked(Anything(world.numbers)), world.numbers)
        yield Fit(Asked(Anything(others)), others, LOOSE_COST / 2, loose=True)
        yield Fit(Asked(Anything(countable), how_many=True), countable, LOOSE_COST, loose=True)
    elif things.head != ENTITY:
        for fit in mapper.sets(things):
            cost = fit.cost + LOOSE_COST * fit.types.isdisjoint(world.numbers | countable)
            yield replace(fit, meaning=Asked(fit.meaning, how_many=True), cost=cost)


def union(mapper: "Mapper", first: Expression, second: Expression) -> Iterator[Fit]:
    for one in mapper.sets(first):
        for other in mapper.sets(second):
            meaning = any_of(one.meaning, other.meaning)
            if first.asks and not isinstance(meaning, Either):  # two questions stay two
                meaning = Either((one.meaning, other.meaning))
            unlike = first.head == ENTITY and one.types.isdisjoint(other.types)
            yield one.joined(other, meaning, one.types | other.types, UNLIKE_COST * unlike)


def top(mapper: "Mapper", number: Term, things: Expression) -> Iterator[Fit]:
    count = number.annotation.value
    if not isinstance(count, int) or count < 1:
        return
    for fit in mapper.sets(things):
        match fit.meaning:
            case Ranked() as ranked:
                yield replace(fit, meaning=replace(ranked, top=count))
            case Asked(Ranked() as ranked):
                yield replace(fit, meaning=Asked(replace(ranked, top=count)))
            case Either(parts) if count == len(parts):
                yield fit
            case Kind() if count == sum(mapper.world.schema.sizes[cls] for cls in fit.types):
                yield fit  # "the four faculties", if there are four


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {
    "named": named,
    "every": every,
    "having": having,
    "which": which,
    "how_many": how_many,
    "each": union,
    "any": union,
    "top": top,
}
