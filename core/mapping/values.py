"""Mapping numbers, dates and times, and comparisons with them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.annotate.annotation import DATE, NUMBER, TIME, Annotation
from core.expression import Expression, Term
from core.mapping.fit import Fit
from core.mapping.world import World
from core.meaning import Anything, Asked, Moment, Scalar, Values, all_of

if TYPE_CHECKING:
    from core.mapping.mapper import Mapper

ANY_NUMBER_COST = 0.1
OTHER_UNIT_COST = 1.0  # for a sum of money taken as something else
SHORTEST_CODE = 1000  # a number this long may also be a code that is stored as text
SIGNS = ("=", "!=", "<", "<=", ">", ">=")
_SIGN_OF_ORDER = {"high": ">", "low": "<"}


def compared(world: World, sign: str, annotation: Annotation) -> Iterator[Fit]:
    """The values that compare so with the annotation's."""
    if (value := annotation.value) is None:
        return
    kind = annotation.features.get("kind") or {DATE: "date", TIME: "time"}.get(annotation.type, "number")
    types = world.kinds.get(kind, frozenset())
    if isinstance(value, Moment):  # a number can hold a year, but no finer date
        types -= world.numbers - world.years if value.first.isdigit() else world.numbers
    if types:
        yield Fit(Values(sign, value), types)
    if annotation.type == NUMBER and "strict" not in annotation.features:
        may_be_code = sign == "=" and isinstance(value, int) and value >= SHORTEST_CODE
        wider = world.numbers | world.texts if may_be_code else world.numbers
        cost = OTHER_UNIT_COST if types and kind != "number" else ANY_NUMBER_COST
        yield Fit(Values(sign, value), wider, cost, loose=True)


def bound(mapper: "Mapper", comparison: Term, operand: Expression) -> Iterator[Fit]:
    features = comparison.annotation.features
    sign = features.get("op") or _SIGN_OF_ORDER.get(features.get("order", ""), "")
    if sign not in SIGNS:
        return
    if isinstance(operand, Term) and operand.annotation.value is not None:
        yield from compared(mapper.world, sign, operand.annotation)
    else:  # another thing, whose own value is looked up once the property is known
        for fit in mapper.sets(operand):
            yield replace(fit, meaning=Values(sign, fit.meaning), types=mapper.world.ordered, loose=True)


def between(mapper: "Mapper", low: Term, high: Term) -> Iterator[Fit]:
    first, last = low.annotation, high.annotation
    if first.type == last.type and first.value is not None and last.value is not None:
        at_least = Values(">=", _completed(first.value, last.value))
        for fit in compared(mapper.world, "<=", last):
            yield replace(fit, meaning=all_of(at_least, fit.meaning))


def _completed(start: Scalar, end: Scalar) -> Scalar:
    """A range says its year or its scale once: "from 1/6 to 5/6/2027", "from 20 to 30 million"."""
    if isinstance(start, Moment) and isinstance(end, Moment):
        lacks_year = start.first.startswith("--") and not end.first.startswith("--")
        return Moment(*[end.first[:4] + start.first[1:]] * 2) if lacks_year else start
    if isinstance(start, Moment) or isinstance(end, Moment) or start <= 0:
        return start
    return next((start * scale for scale in (10**9, 10**6, 10**3) if start * scale <= end), start)


def quantity(mapper: "Mapper", value: Expression | None) -> Iterator[Fit]:
    """A number and nothing else: the one given, or the one that is asked for."""
    numbers = mapper.world.numbers
    for fit in mapper.sets(value) if value else [Fit(Asked(Anything(numbers)), numbers)]:
        if fit.types & numbers:
            yield replace(fit, types=fit.types & numbers)


OPERATORS: dict[str, Callable[..., Iterator[Fit]]] = {
    "bound": bound,
    "between": between,
    "quantity": quantity,
}
