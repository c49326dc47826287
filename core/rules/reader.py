"""Reading a run of segments with the rule trees. Rules nest, and each span is read once for each goal."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from core.annotate.annotation import Annotation, Constant
from core.annotate.segments import Segment
from core.expression import Expression, Term
from core.rules.matcher import Match, Segments
from core.rules.tree import Node, RuleBase

BEAM = 5
BEAM_WIDTH = 1.3
MOST_COMBINATIONS = 25
MOST_WORK = 6000  # matches tried and conclusions built, so that no question takes long


class Parse(Struct, frozen=True):
    expression: Expression
    cost: float  # of its annotations and attachments; mapping adds its own
    node: Node  # the rule that concluded it
    segments: Segments
    parts: tuple["Parse", ...]  # the spans that the rule handed back
    labels: Mapping[str, Expression]

    def walk(self) -> Iterator["Parse"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class TooComplexError(Exception):
    """The question has more readings than there is time to weigh."""


class Reader:
    def __init__(
        self,
        rules: RuleBase,
        judge: Callable[[Expression, str], float],
        constant: Callable[[Constant], Annotation],
        most_work: int = MOST_WORK,
    ) -> None:
        """`judge` says what it costs to map an expression for a goal: infinity if its types do not fit."""
        self._rules = rules
        self._judge = judge
        self._constant = cache(constant)
        self._read: dict[tuple[str, Segments], list[Parse]] = {}
        self._work_left = most_work

    def read(self, goal: str, segments: Segments) -> list[Parse]:
        """The conclusions of the last rule to fire, the best first. A rule may match in several ways."""
        key = goal, segments
        if (parses := self._read.get(key)) is None:
            self._read[key] = []  # a rule that hands its whole span back to its own goal does not fire
            no_parses: list[Parse] = []
            _, parses = self._rules.nodes[goal].conclude(segments, self._fire, no_parses)
            self._read[key] = parses
        return parses

    def _fire(
        self, node: Node, matches: list[Match], segments: Segments, above: list[Parse]
    ) -> list[Parse] | None:
        scored: list[tuple[float, Parse]] = []
        goal, conclusion = node.rule.goal, node.conclusion
        for match in matches:
            self._work_left -= 1
            if self._work_left < 0:
                raise TooComplexError
            if (readings := self._handed_back(match, segments)) is None:
                continue
            for labels, parts, cost in _bindings(match, segments, readings):
                if conclusion is None:
                    return []
                self._work_left -= 1
                labels = {**above[0].labels, **labels} if above and node.rule.pattern else labels
                expression, awkward = conclusion(labels, self._constant)
                if expression is not None and awkward < math.inf:
                    total = cost + awkward + self._judge(expression, goal)
                    if total < math.inf:
                        scored.append(
                            (total, Parse(expression, cost + awkward, node, segments, parts, labels))
                        )
        if len(scored) < 2:
            return [scored[0][1]] if scored else None
        scored.sort(key=itemgetter(0))
        return [parse for total, parse in scored[:BEAM] if total <= scored[0][0] + BEAM_WIDTH]

    def _handed_back(self, match: Match, segments: Segments) -> list[list[Parse]] | None:
        """The readings of each span that the match leaves to a goal; None if one has none."""
        readings: list[list[Parse]] = []
        for capture in reversed(match.goals):  # what follows a phrase fails more often than the phrase
            if not (parses := self.read(capture.taken, segments[capture.start : capture.end])):
                return None
            readings.insert(0, parses)
        return readings


def _bindings(
    match: Match, segments: Segments, readings: list[list[Parse]]
) -> Iterator[tuple[dict[str, Expression], tuple[Parse, ...], float]]:
    """What the labels hold and what that costs, for each way to read the spans that were handed back."""
    terms: dict[str, Expression] = {}
    least = 0.0
    for capture in match.tests:
        segment = segments[capture.start]
        annotation = segment.annotations[capture.taken][capture.index]
        least += annotation.cost - segment.cost
        for name in capture.labels:
            if (term := _joined(terms.get(name), annotation, segment)) is None:
                return
            terms[name] = term
    for parts in islice(product(*readings), MOST_COMBINATIONS):
        labels, cost = terms.copy(), least
        for capture, part in zip(match.goals, parts, strict=True):
            cost += part.cost
            for name in capture.labels:
                labels[name] = part.expression
        yield labels, parts, cost


def _joined(before: Expression | None, annotation: Annotation, segment: Segment) -> Term | None:
    """Annotations under one label make one term, which keeps the senses that they all have."""
    if not isinstance(before, Term):
        return Term(annotation, segment.marks)
    first = before.annotation
    costs = {sense.iris: sense.cost for sense in annotation.senses}
    senses = tuple(replace(s, cost=s.cost + costs[s.iris]) for s in first.senses if s.iris in costs)
    unknown = first.unknown or annotation.unknown
    if not senses and not (first.unknown and annotation.unknown):
        return None
    return Term(replace(first, end=annotation.end, senses=senses, unknown=unknown), before.marks)
