"""Reading a run of segments with the rule trees. Rules nest, and each span is read once for each goal."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from core.annotate.annotation import WORD, Annotation, Constant
from core.annotate.segments import Segment
from core.expression import MODIFIER, OPERATORS, Call, Expression, Term
from core.rules.attachment import awkwardness
from core.rules.matcher import Match, Segments
from core.rules.rule import Conclusion, Variable
from core.rules.tree import Node, RuleBase

BEAM = 5
BEAM_WIDTH = 1.3
MOST_COMBINATIONS = 25
MOST_WORK = 6000  # matches tried and conclusions built, so that no question takes long


class Parse(NamedTuple):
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
        self._constant = constant
        self._read: dict[tuple[str, Segments], list[Parse]] = {}
        self._present: dict[Segments, frozenset[str]] = {}
        self._work_left = most_work

    def read(self, goal: str, segments: Segments) -> list[Parse]:
        """The conclusions of the last rule to fire, the best first. A rule may match in several ways."""
        key = goal, segments
        if (parses := self._read.get(key)) is None:
            self._read[key] = []  # a rule that hands its whole span back to its own goal does not fire
            no_parses: list[Parse] = []
            _, parses = self._rules.nodes[goal].conclude(
                self._present_in(segments), lambda node, above: self._fire(node, segments, above), no_parses
            )
            self._read[key] = parses
        return parses

    def _present_in(self, segments: Segments) -> frozenset[str]:
        if (present := self._present.get(segments)) is None:
            last = segments[-1].annotations
            present = frozenset([*last, *(f'"{word.features["text"]}' for word in last.get(WORD, ()))])
            if len(segments) > 1:
                present |= self._present_in(segments[:-1])
            self._present[segments] = present
        return present

    def _fire(self, node: Node, segments: Segments, above: list[Parse]) -> list[Parse] | None:
        if not node.length[0] <= len(segments) <= node.length[1]:
            return None
        assert node.matcher
        matches: list[Match] = []
        node.matcher(segments, 0, (), matches)
        if not matches:
            return None
        scored: list[tuple[float, Parse]] = []
        for match in dict.fromkeys(matches):
            self._work_left -= 1
            if self._work_left < 0:
                raise TooComplexError
            if node.conditions and not _satisfies(node, match, segments):
                continue
            for labels, parts, cost in self._bindings(match, segments):
                if node.rule.conclusion is None:
                    return []
                self._work_left -= 1
                labels = {**above[0].labels, **labels} if above and node.rule.pattern else labels
                expression, awkward = self._build(node.rule.conclusion, labels)
                if expression is not None and node.rule.goal == MODIFIER and expression.head != MODIFIER:
                    expression = Call("link", (None, expression))
                if expression is not None and awkward < math.inf:
                    total = cost + awkward + self._judge(expression, node.rule.goal)
                    if total < math.inf:
                        scored.append(
                            (total, Parse(expression, cost + awkward, node, segments, parts, labels))
                        )
        if not scored:
            return None
        scored.sort(key=lambda pair: pair[0])
        return [parse for total, parse in scored[:BEAM] if total <= scored[0][0] + BEAM_WIDTH]

    def _bindings(
        self, match: Match, segments: Segments
    ) -> Iterator[tuple[dict[str, Expression], tuple[Parse, ...], float]]:
        """What the labels hold, for each way to read the spans that the match hands back."""
        goals = [capture for capture in match if isinstance(capture.taken, str)]
        readings = []
        for capture in goals:
            readings.append(self.read(str(capture.taken), segments[capture.start : capture.end]))
            if not readings[-1]:
                return
        terms: dict[str, Expression] = {}
        cost = 0.0
        for names, start, _, taken in match:
            if isinstance(taken, Annotation):
                cost += taken.cost - segments[start].cost
                for name in names:
                    if (term := _joined(terms.get(name), taken, segments[start])) is None:
                        return
                    terms[name] = term
        for parts in islice(product(*readings), MOST_COMBINATIONS):
            labels = dict(terms)
            for capture, part in zip(goals, parts, strict=True):
                labels.update(dict.fromkeys(capture.labels, part.expression))
            yield labels, parts, cost + sum([part.cost for part in parts])

    def _build(
        self, conclusion: Conclusion | None, labels: Mapping[str, Expression]
    ) -> tuple[Expression | None, float]:
        if conclusion is None:
            return None, 0.0
        if isinstance(conclusion, Variable):
            return labels.get(conclusion.label), 0.0
        if isinstance(conclusion, Constant):
            return Term(self._constant(conclusion)), 0.0
        arguments, cost = [], 0.0
        for sort, argument in zip(OPERATORS[conclusion.operator].takes, conclusion.arguments, strict=True):
            expression, awkward = self._build(argument, labels)
            if expression is None and not sort.endswith("?"):
                return None, 0.0
            if expression is not None and sort.startswith(MODIFIER) and expression.head != MODIFIER:
                expression = Call("link", (None, expression))  # things modify by a relation left unsaid
                awkward += awkwardness(expression)
            arguments.append(expression)
            cost += awkward
        call = Call(str(conclusion.operator), tuple(arguments))
        return call, cost + awkwardness(call)


def _satisfies(node: Node, match: Match, segments: Segments) -> bool:
    for condition, matcher in zip(node.rule.conditions, node.conditions, strict=True):
        captures = [capture for capture in match if condition.label in capture.labels]
        covered = segments[captures[0].start : captures[-1].end] if captures else ()
        found: list[Match] = []
        for start in range(1 if condition.whole else len(covered)):
            matcher(covered, start, (), found)
        if bool(found) != condition.wanted:
            return False
    return True


def _joined(before: Expression | None, annotation: Annotation, segment: Segment) -> Term | None:
    """Annotations under one label make one term, which keeps the senses that they all have."""
    if not isinstance(before, Term):
        return Term(annotation, segment.marks)
    first = before.annotation
    costs = {sense.iris: sense.cost for sense in annotation.senses}
    senses = tuple(s._replace(cost=s.cost + costs[s.iris]) for s in first.senses if s.iris in costs)
    unknown = first.unknown or annotation.unknown
    if not senses and not (first.unknown and annotation.unknown):
        return None
    return Term(replace(first, end=annotation.end, senses=senses, unknown=unknown), before.marks)
