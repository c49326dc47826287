"""Segmentations: the ways to cover a question with annotations that do not overlap, best first."""

import heapq
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from msgspec import Struct

from core.annotate.annotation import LIGHT, Annotation

SEGMENT_COST = 1.0  # so that fewer, longer names come first
LIGHT_COST = 0.1
PEER_MARGIN = 0.25  # a less likely annotation of the same span belongs to a later segmentation
MOST_STEPS = 3000


class Segment(Struct, frozen=True, eq=False):
    """A span that patterns must account for, with every annotation that it has."""

    start: int
    end: int
    annotations: dict[str, list[Annotation]]  # by type
    cost: float  # of the cheapest of them
    marks: frozenset[str]  # of the light words just before it
    shape: str  # all that a pattern can see of it: the marks, and the annotations' types and features

    @classmethod
    def of(
        cls,
        start: int,
        end: int,
        annotations: dict[str, list[Annotation]],
        cost: float,
        marks: frozenset[str],
    ) -> Self:
        seen = [(each.type, each.features) for peers in annotations.values() for each in peers]
        return cls(start, end, annotations, cost, marks, str([*marks, *seen]))


class Segmentation(NamedTuple):
    segments: tuple[Segment, ...]
    cost: float


class _Choice(Struct, frozen=True, eq=False):
    start: int
    end: int
    annotations: dict[str, list[Annotation]]
    cost: float


class Segmenter:
    def __init__(self, size: int, annotations: Sequence[Annotation]) -> None:
        self._size = size
        self._lights = [each for each in annotations if each.type == LIGHT]
        self._choices: list[list[_Choice]] = [[] for _ in range(size + 1)]  # by where they start
        for each in sorted(annotations, key=lambda annotation: annotation.cost):
            if each.type != LIGHT:
                choices = self._choices[each.start]
                for peers in choices:
                    if peers.end == each.end and each.cost < peers.cost + PEER_MARGIN:
                        break
                else:
                    choices.append(peers := _Choice(each.start, each.end, {}, each.cost))
                peers.annotations.setdefault(each.type, []).append(each)
        self._skips = self._find_skips()
        self._segments: dict[tuple[int, _Choice], Segment] = {}
        self._rest = [math.inf] * (size + 1)  # the least that it costs to cover all from here on
        self._moves = [self._moves_from(at) for at in range(size + 1)]
        for at in range(size, -1, -1):
            onward = [cost + self._rest[choice.end] for cost, choice in self._moves[at]]
            self._rest[at] = min([*onward, self._skips[at].get(size, math.inf)])

    @property
    def complete(self) -> bool:
        return self._rest[0] < math.inf

    def unexplained(self) -> set[int]:
        """The fewest tokens that must be left out for the others to be covered."""
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())] * (self._size + 1)
        for at in range(self._size - 1, -1, -1):
            ends = [(choice.cost, choice.end) for choice in self._choices[at]]
            ends += [(cost, end) for end, cost in self._skips[at].items() if end > at]
            options = [(cost + best[end][0], best[end][1]) for cost, end in ends]
            best[at] = min([*options, (best[at + 1][0] + 100, (at, *best[at + 1][1]))])
        return set(best[0][1])

    def __iter__(self) -> Iterator[Segmentation]:
        """A* search. The count of steps breaks ties in the heap and bounds the work."""
        heap: list[tuple[float, int, float, int, tuple[tuple[int, _Choice], ...]]] = [
            (self._rest[0], 0, 0.0, 0, ())
        ]
        steps = 0
        while heap and steps < MOST_STEPS and heap[0][0] < math.inf:
            _, _, spent, at, taken = heapq.heappop(heap)
            if at < 0:
                yield Segmentation(tuple([self._segment(*each) for each in taken]), spent)
                continue
            if (tail := self._skips[at].get(self._size)) is not None:
                steps += 1
                heapq.heappush(heap, (spent + tail, -steps, spent + tail, -1, taken))
            for cost, choice in self._moves[at]:
                if self._rest[end := choice.end] < math.inf:
                    steps += 1
                    longer = (*taken, (at, choice))
                    heapq.heappush(heap, (spent + cost + self._rest[end], -steps, spent + cost, end, longer))

    def _moves_from(self, at: int) -> list[tuple[float, _Choice]]:
        """Step over light words, then take one segment."""
        return [
            (skip + SEGMENT_COST + choice.cost, choice)
            for start, skip in self._skips[at].items()
            for choice in self._choices[start]
        ]

    def _find_skips(self) -> list[dict[int, float]]:
        """From each position, what it costs to reach others over light words alone."""
        skips: list[dict[int, float]] = [{at: 0.0} for at in range(self._size + 1)]
        for light in sorted(self._lights, key=lambda each: -each.start):
            reached = skips[light.start]
            for end, cost in skips[light.end].items():
                reached[end] = min(cost + light.cost + LIGHT_COST, reached.get(end, math.inf))
        return skips

    def _segment(self, after: int, choice: _Choice) -> Segment:
        """One object for one span and gap, so that readings are shared between segmentations."""
        if (segment := self._segments.get((after, choice))) is None:
            lights = [each for each in self._lights if after <= each.start and each.end <= choice.start]
            marks = frozenset(
                light.features["mark"]
                for light in lights
                if "mark" in light.features and not any(_swallows(other, light) for other in lights)
            )
            segment = self._segments[after, choice] = Segment.of(
                choice.start, choice.end, choice.annotations, choice.cost, marks
            )
        return segment


def _swallows(outer: Annotation, inner: Annotation) -> bool:
    """A phrase with a mark of its own hides the marks of its words."""
    wider = (
        outer.start <= inner.start
        and inner.end <= outer.end
        and outer.end - outer.start > inner.end - inner.start
    )
    return wider and "mark" in outer.features and outer.cost <= inner.cost + PEER_MARGIN
