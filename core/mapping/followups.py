"""Mapping what leans on the conversation: "and Calculus 2?", "his e-mail", "the second one", "my class"."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.expression import Call, Expression, Term
from core.mapping.fit import Fit
from core.mapping.queries import Reading, reading_of
from core.meaning import Kind, Meaning, Named, Things, replaced, walk
from core.ontology.schema import UNTYPED, Types

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

RECALLED_SPAN = (-1, -1)
OWN_SPAN = (-2, -2)
EARLIER_COST = 0.3  # "he" is the last answer, before it is whoever the last question named


def recalled(mapper: "Mapper", kind: Expression | None, ordinal: Term | None) -> Iterator[Fit]:
    if ordinal is None:
        yield from filter(mapper.world.is_whole, mapper.sets(kind))  # "this university" needs no context
    if (context := mapper.context) is None:
        return
    answered = list(context.things)
    if ordinal is not None:
        place = ordinal.annotation.value
        answered = (
            answered[place - 1 : place or None] if isinstance(place, int) and place > 0 else answered[-1:]
        )
    named = [] if ordinal else [iri for node in _things_in(context.query) for iri in node.iris]
    for wanted in mapper.sets(kind):
        for iris, cost in ((answered, 0.0), (named, EARLIER_COST)):
            by_types: dict[Types, list[str]] = {}
            for iri in iris:
                if (types := _types_of(mapper, iri)) & wanted.types:
                    by_types.setdefault(types, []).append(iri)
            for types, found in by_types.items():
                yield Fit(Named(tuple(found), RECALLED_SPAN), types, cost)


def mine(mapper: "Mapper", kind: Expression) -> Iterator[Fit]:
    """The asker's own class or faculty: any of them, until the asker says which."""
    for fit in mapper.sets(kind):
        is_group = isinstance(fit.meaning, Kind) and fit.types.isdisjoint(mapper.world.people)
        if is_group and (iris := mapper.world.members(fit.meaning)):
            yield replace(fit, meaning=Named(tuple(iris), OWN_SPAN))


def instead(mapper: "Mapper", things: Expression) -> Iterator[Reading]:
    """The last question again with this name in place of its like, or this attribute of its subject."""
    if (context := mapper.context) is None:
        return
    if things.head == "role":
        owner = Call("link", (None, Call("recalled", (None, None))))
        yield from mapper.queries(Call("list", (Call("restrict", (things, owner)),)))
        return
    for fit in mapper.sets(things):
        relatives = mapper.world.schema.superclasses(fit.types)[:2]
        alike = fit.types.union(*map(mapper.world.schema.subclasses, relatives))
        for old in dict.fromkeys(_things_in(context.query)):
            types = _types_of(mapper, old.iris[0])
            if isinstance(fit.meaning, Named) and types & alike:
                # Only for the same type are the old paths sure to hold.
                query = replaced(context.query, old, fit.meaning)
                yield reading_of(query, replace(fit, doubtful=fit.doubtful or not types & fit.types))


def _things_in(meaning: Meaning) -> list[Things]:
    return [node for node in walk(meaning) if isinstance(node, Things)]


def _types_of(mapper: "Mapper", iri: str) -> Types:
    return mapper.world.schema.types_of.get(iri, UNTYPED)


SET_OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"recalled": recalled, "mine": mine}
QUERY_OPERATORS: dict[str, Callable[..., Iterator[Reading]]] = {"instead": instead}
