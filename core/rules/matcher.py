"""Patterns, compiled to functions that match them against a run of segments."""

import math
from collections.abc import Callable
from typing import Self

from msgspec import Struct

from core.annotate.segments import Segment
from core.rules.rule import Choice, Goal, Labelled, Mark, Pattern, Repeat, Sequence, Test

Segments = tuple[Segment, ...]
MOST_MATCHES = 200


class Capture(Struct, frozen=True):
    """What one test or goal took. Goals are read only once the whole pattern has matched."""

    labels: tuple[str, ...]
    start: int
    end: int
    taken: str  # a type of annotation, or a goal
    index: int = -1  # a test's, among the segment's annotations of that type


class Match(Struct, frozen=True):
    tests: tuple[Capture, ...]
    goals: tuple[Capture, ...]

    @classmethod
    def of(cls, captures: "Captures") -> Self:
        return cls(
            *(tuple([each for each in captures if (each.index < 0) == goal]) for goal in (False, True))
        )


Captures = tuple[Capture, ...]
# (segments, position, captures so far, matches found): adds each way to match from there to the end.
Matcher = Callable[[Segments, int, Captures, list[Captures]], None]


def compile_pattern(pattern: Pattern, *, to_the_end: bool = True) -> Matcher:
    def done(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        if at == len(segments) or not to_the_end:
            found.append(captures)

    return _compile(pattern, (), done, (0, 0 if to_the_end else math.inf))


def length_of(pattern: Pattern) -> tuple[int, float]:
    """The fewest and the most segments that the pattern can take."""
    match pattern:
        case Test():
            return 1, 1
        case Mark():
            return 0, 0
        case Goal():
            return 1, math.inf
        case Sequence(parts):
            return sum(length_of(part)[0] for part in parts), sum(length_of(part)[1] for part in parts)
        case Choice(options):
            return min(length_of(each)[0] for each in options), max(length_of(each)[1] for each in options)
        case Repeat(part, sign):
            return length_of(part)[0] * (sign == "+"), length_of(part)[1] if sign == "?" else math.inf
        case Labelled(part):
            return length_of(part)


def required_by(pattern: Pattern) -> frozenset[Test]:
    """The tests that every match passes."""
    match pattern:
        case Test():
            return frozenset({pattern})
        case Sequence(parts):
            return frozenset().union(*map(required_by, parts))
        case Choice(options):
            return frozenset.intersection(*map(required_by, options))
        case Repeat(part, "+") | Labelled(part):
            return required_by(part)
    return frozenset()


def _compile(pattern: Pattern, labels: tuple[str, ...], then: Matcher, rest: tuple[int, float]) -> Matcher:
    """`then` matches what follows, which takes between `rest[0]` and `rest[1]` segments."""
    match pattern:
        case Test():
            return _test(pattern, labels, then)
        case Mark():
            return _mark(pattern, then)
        case Goal(name):
            return _goal(str(name), labels, then, rest)
        case Sequence(parts):
            for part in reversed(parts):
                then = _compile(part, labels, then, rest)
                rest = rest[0] + length_of(part)[0], rest[1] + length_of(part)[1]
            return then
        case Choice(options):
            return _any_of([_compile(option, labels, then, rest) for option in options])
        case Repeat(part, "?"):
            return _any_of([_compile(part, labels, then, rest), then])
        case Repeat(part, sign):
            return _loop(part, sign, labels, then, rest)
        case Labelled(part, label):
            return _compile(part, (*labels, str(label)), then, rest)


def _test(test: Test, labels: tuple[str, ...], then: Matcher) -> Matcher:
    kind, features = str(test.type), test.features

    def match(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        if at < len(segments) and kind in segments[at].annotations and len(found) < MOST_MATCHES:
            for index, annotation in enumerate(segments[at].annotations[kind]):
                if not features or all(annotation.features.get(name) == value for name, value in features):
                    then(segments, at + 1, (*captures, Capture(labels, at, at + 1, kind, index)), found)

    return match


def _mark(mark: Mark, then: Matcher) -> Matcher:
    def match(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        if (at < len(segments) and mark.name in segments[at].marks) == mark.present:
            then(segments, at, captures, found)

    return match


def _goal(name: str, labels: tuple[str, ...], then: Matcher, rest: tuple[int, float]) -> Matcher:
    fewest, most = rest

    def match(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        size = len(segments)
        for end in range(int(max(at + 1, size - most)), size - fewest + 1):
            if len(found) < MOST_MATCHES:
                then(segments, end, (*captures, Capture(labels, at, end, name)), found)

    return match


def _any_of(options: list[Matcher]) -> Matcher:
    def match(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        for option in options:
            option(segments, at, captures, found)

    return match


def _loop(
    part: Pattern, sign: str, labels: tuple[str, ...], then: Matcher, rest: tuple[int, float]
) -> Matcher:
    if length_of(part)[0] == 0:  # repeating a mark would never end
        return _compile(part if sign == "+" else Repeat(part, "?"), labels, then, rest)

    def again(segments: Segments, at: int, captures: Captures, found: list[Captures]) -> None:
        once(segments, at, captures, found)
        then(segments, at, captures, found)

    once = _compile(part, labels, again, (rest[0], math.inf))
    return once if sign == "+" else again
