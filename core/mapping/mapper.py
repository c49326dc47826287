"""Mapping the expressions of one question, each of them once."""

import math

from core.expression import AMOUNT, MODIFIER, QUESTION, Call, Expression, Term
from core.mapping import followups, links, logic, measures, queries, restriction, roles, sets, values, yes_no
from core.mapping.fit import Fit, Head, best
from core.mapping.queries import Reading
from core.mapping.world import Context, World
from core.meaning import ANYTHING

_SETS = sets.OPERATORS | values.OPERATORS | roles.OPERATORS | restriction.OPERATORS | followups.SET_OPERATORS
_MODIFIERS = links.OPERATORS | logic.OPERATORS | measures.OPERATORS
_QUERIES = queries.OPERATORS | yes_no.OPERATORS | followups.QUERY_OPERATORS


class Mapper:
    def __init__(self, world: World, context: Context | None = None, daring: bool = False) -> None:
        """A `daring` mapper also keeps the fits that the asker would have to confirm."""
        self.world = world
        self.context = context
        self.daring = daring
        self.anything = Fit(ANYTHING, world.schema.all_types)
        self._sets: dict[Expression, list[Fit]] = {}
        self._modifiers: dict[tuple[Expression, Head], list[Fit]] = {}
        self._queries: dict[Expression, list[Reading]] = {}

    def judge(self, expression: Expression, goal: str) -> float:
        """What the best mapping costs. A modifier is judged with no head, as it has none yet."""
        if goal in (QUESTION, AMOUNT):
            readings = self.queries(expression)
            return readings[0].cost if readings else math.inf
        fits = self.modifiers(expression, self.world.no_head) if goal == MODIFIER else self.sets(expression)
        return fits[0].cost if fits else math.inf

    def sets(self, expression: Expression | None) -> list[Fit]:
        if expression is None:
            return [self.anything]
        if (fits := self._sets.get(expression)) is None:
            if isinstance(expression, Term):
                found = sets.term(self, expression)
            else:
                found = _SETS[expression.operator](self, *expression.arguments)
            fits = self._sets[expression] = best(found, self.daring)
        return fits

    def modifiers(self, expression: Expression, head: Head) -> list[Fit]:
        """The sets that a modifier stands for, beside this head."""
        assert isinstance(expression, Call)
        key = expression, head
        if (fits := self._modifiers.get(key)) is None:
            found = _MODIFIERS[expression.operator](self, head, *expression.arguments)
            fits = self._modifiers[key] = best(found, self.daring)
        return fits

    def queries(self, expression: Expression) -> list[Reading]:
        assert isinstance(expression, Call)
        if (readings := self._queries.get(expression)) is None:
            found = _QUERIES[expression.operator](self, *expression.arguments)
            kept = (reading for reading in found if self.daring or not reading.doubtful)
            readings = self._queries[expression] = sorted(kept, key=lambda reading: reading.cost)[:12]
        return readings
