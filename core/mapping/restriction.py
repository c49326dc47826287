"""Mapping a noun phrase together with a modifier."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT, ENTITY
from core.expression import Call, Expression, Term, calls_in, is_implicit, operator_of
from core.mapping.fit import LOOSE_COST, Fit, Head, asks, attach, is_one_thing, is_open
from core.mapping.links import is_guess
from core.mapping.paths import Paths
from core.mapping.roles import through_row, with_owner
from core.mapping.rows import share_rows
from core.mapping.sets import union
from core.meaning import (
    ANYTHING,
    Anything,
    Asked,
    Counted,
    Either,
    Kind,
    Named,
    Not,
    Ranked,
    Related,
    Set,
    Things,
    Values,
    all_of,
    conjuncts,
    turned,
)

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper


def restrict(mapper: "Mapper", head: Expression, modifier: Call) -> Iterator[Fit]:
    if isinstance(head, Call) and head.operator in ("each", "any") and not _ranks(modifier):
        first, second = (Call("restrict", (member, modifier)) for member in head.arguments)
        yield from union(mapper, first, second)
    elif operator_of(head) != "role" or modifier.operator not in ("both", "either"):  # "of A and B" is one
        for fit in mapper.sets(head):
            yield from _modified(mapper, head, fit, modifier)


def _ranks(modifier: Call) -> bool:
    return any(call.operator in ("most", "most_of") for call in calls_in(modifier))


def _modified(mapper: "Mapper", head: Expression, fit: Fit, modifier: Call) -> Iterator[Fit]:
    implicit = is_implicit(modifier)
    target = modifier.arguments[1] if modifier.operator == "link" else None
    if implicit and target and (owned := with_owner(mapper, fit, target)) is not None:
        yield from owned
        return
    if implicit and _is_title_of(mapper, head, target):
        return
    if target and mapper.world.is_whole(fit) and (members := _members_of_whole(mapper, target)):
        # "Which clubs has the university?" asks for the clubs, linked to it or not.
        if implicit:
            yield from members
            return
        yield from (replace(each, cost=each.cost + LOOSE_COST) for each in members if target.asks)
    # A price can be compared or ranked, but what is said of its owner is not said of it.
    is_attribute = fit.types.isdisjoint(mapper.world.schema.thing_types) and head.head != ENTITY
    is_question_word = isinstance(head, Term) and head.asks
    is_attribute &= not is_question_word
    for found in mapper.modifiers(modifier, Head(fit.types, is_one_thing(fit.meaning))):
        if not (is_attribute and _links_onward(found.meaning)) and _describes(mapper, fit, found, implicit):
            whole = _combined(fit, found, mapper.world.paths)
            if is_question_word and not implicit:
                whole = _widened(mapper, whole, found.meaning)
            yield from _narrowed(mapper, whole, found.meaning, implicit)
    if implicit:
        yield from through_row(mapper, fit, modifier)


def _widened(mapper: "Mapper", fit: Fit, link: Set) -> Fit:
    """Which classes "who" stands for is our guess, so it must not turn the only answers into "none"."""
    world, things = mapper.world, mapper.world.schema.thing_types
    if not isinstance(link, Related) or link.path[1:] or not is_one_thing(link.to) or is_open(link):
        return fit
    linked = world.paths.follow(things, turned(link.path)) & things
    if not fit.types < linked or world.members(all_of(Anything(fit.types), link)) or not world.members(link):
        return fit
    return replace(fit, meaning=attach(Asked(Anything(linked)), link), types=linked)


def _is_title_of(mapper: "Mapper", head: Expression, name: Expression | None) -> bool:
    """ "Friend Nam" is Nam, and not somebody linked to him."""
    if not isinstance(head, Term) or head.type != CONCEPT or head.annotation.senses:
        return False
    people = mapper.world.kinds["person"]
    return (
        isinstance(name, Term)
        and not name.marks
        and any(fit.types <= people for fit in mapper.sets(name)[:1])
    )


def _members_of_whole(mapper: "Mapper", target: Expression) -> list[Fit]:
    """The fits of "which clubs" or "the clubs", but not of "where" or of a name."""
    bare = isinstance(target, Term) and target.type != CONCEPT
    return [] if bare or target.head == "role" else mapper.sets(target)


def _links_onward(modifier: Set) -> bool:
    if isinstance(modifier, Values):
        return modifier.operator == "="  # "the fee 2019" is not the fee that equals 2019
    return any(
        isinstance(part, Related | Not | Either | Counted) or (isinstance(part, Ranked) and part.path)
        for part in conjuncts(modifier)
    )


def _describes(mapper: "Mapper", head: Fit, modifier: Fit, implicit: bool) -> bool:
    """Whether a modifier whose types fit is also something that one could say of the head."""
    schema, said = mapper.world.schema, modifier.meaning
    for part in conjuncts(said):
        if isinstance(part, Kind) and (head.loose or head.types.isdisjoint(schema.subclasses(part.cls))):
            return False  # that may be asked, as yes or no, but it describes nothing
    if (
        head.loose
        and isinstance(said, Related)
        and len(said.path) > 1
        and said.path[0].property in mapper.world.texts
    ):
        return False  # "when is it taught" does not ask for the teacher's e-mail
    match head.meaning:
        case Things(iris) if iris[0].startswith('"'):
            return asks(said)
        case Asked(Anything(), how_many=True) if implicit and not head.loose and _gives_one(mapper, said):
            return False  # the people in a room are not counted by its one caretaker
        case Asked(Anything()) if implicit:
            guessed = isinstance(said, Related) and is_guess(
                mapper.world, Related(turned(said.path), ANYTHING)
            )
            return not head.loose and not guessed
        case Values():
            return not implicit
    return True


def _gives_one(mapper: "Mapper", link: Set) -> bool:
    return isinstance(link, Related) and mapper.world.paths.is_single(turned(link.path))


def _combined(head: Fit, modifier: Fit, paths: Paths) -> Fit:
    meaning, types = head.meaning, head.types & modifier.types
    if isinstance(meaning, Asked) and isinstance(meaning.part, Anything):
        meaning = replace(meaning, part=Anything(types))
        if (
            isinstance(link := modifier.meaning, Related)
            and link.path[0].repeat == "*"
            and not link.path[0].forward
        ):
            modifier = replace(modifier, meaning=Related(link.path[1:], link.to))  # "where" wants the nearest
    joined = head.joined(modifier, share_rows(attach(meaning, modifier.meaning), paths), types)
    ranks_values = isinstance(modifier.meaning, Ranked) and not modifier.meaning.path
    return replace(joined, spread=False) if ranks_values else joined


def _narrowed(mapper: "Mapper", fit: Fit, description: Set, implicit: bool) -> Iterator[Fit]:
    """A name keeps only the namesakes that its description fits."""
    name, *rest = conjuncts(fit.meaning)
    if not isinstance(name, Named) or is_open(description) or isinstance(description, Ranked):
        yield fit
    elif iris := mapper.world.members(all_of(name, description)):
        idle = len(name.iris) == 1 and _is_idle(description, implicit, mapper.world.paths)
        yield replace(
            fit, meaning=all_of(replace(name, iris=tuple(iris)), *rest), doubtful=fit.doubtful or idle
        )


def _is_idle(description: Set, implicit: bool, paths: Paths) -> bool:
    """Whether nobody would add this to a name that needs nothing: "Lan in Calculus" is not just Lan."""
    if not isinstance(description, Related):
        return False
    path = description.path
    return (implicit or not path[0].forward) and not paths.is_single(path) and not paths.is_row(path[0])


def also(mapper: "Mapper", things: Expression, modifier: Call) -> Iterator[Fit]:
    """A modifier from the start of the sentence, put on whatever is asked for: "on Friday, ..."."""

    def placed(expression: Expression | None) -> Expression | None:
        if not isinstance(expression, Call) or not expression.asks:
            return expression
        if expression.operator in ("which", "how_many") and expression.arguments[0] is not None:
            return Call("restrict", (expression, modifier))
        return Call(expression.operator, tuple(map(placed, expression.arguments)))

    if modifier in calls_in(moved := placed(things)):
        yield from mapper.sets(moved)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {"restrict": restrict, "also": also}
