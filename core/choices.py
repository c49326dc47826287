"""From equally good readings to one: by the asker's picks, or by asking."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from core.interpreter import Candidate
from core.meaning import Counted, Kind, Meaning, Named, Query, Ranked, Related, Things, rewrite, walk
from core.outcome import Option, Question

MOST_READINGS = 4


class Open(NamedTuple):
    """A question for the asker."""

    options: list[Option]
    span: tuple[int, int] | None = None  # of the name, if the options are its bearers


class NoSuchOptionError(Exception):
    pass


def settle(
    candidates: list[Candidate], question: Question, answer_of: Callable[[Query], Hashable]
) -> Candidate | Open:
    """Names are settled first, left to right; then the readings that still differ in their answers."""
    picks = iter(question.picks)
    confirmed = False
    for span in sorted(
        set.intersection(*({name.span for name in _names(each.query)} for each in candidates))
    ):
        names = [name for each in candidates for name in _names(each.query) if name.span == span]
        iris = sorted({iri for name in names for iri in name.iris})
        doubtful = all(name.doubtful for name in names)
        preferred = [iri for iri in iris if iri in question.prefer]
        if len(preferred) == 1:
            iris = preferred
        elif len(iris) > 1 or doubtful:
            if (pick := _next(picks, len(iris))) is None:
                return Open([Option((iri,)) for iri in iris], span)
            iris = [iris[pick]]
        confirmed |= doubtful
        candidates = [_with(each, span, iris[0]) for each in candidates if _allows(each.query, span, iris[0])]
        if not candidates:
            raise NoSuchOptionError
    candidates = candidates[:MOST_READINGS]
    if len(candidates) > 1:
        candidates = list({answer_of(each.query): each for each in reversed(candidates)}.values())
        candidates.sort(key=lambda each: each.cost)
        candidates = [each for each in candidates if terms_of(each.query) <= question.prefer] or candidates
    if len(candidates) > 1 or (candidates[0].doubtful and not confirmed):
        if (pick := _next(picks, len(candidates))) is None:
            shared = set.intersection(*(terms_of(each.query) for each in candidates))
            return Open(
                [Option(tuple(sorted(terms_of(each.query) - shared)), each.query) for each in candidates]
            )
        candidates = [candidates[pick]]
    if _names(candidates[0].query):  # the readings had cut the names differently
        rest = Question(question.text, tuple(picks), prefer=question.prefer)
        return settle([candidates[0]._replace(doubtful=False)], rest, answer_of)
    return candidates[0]


def _next(picks: Iterator[int], options: int) -> int | None:
    pick = next(picks, None)
    if pick is not None and not 0 <= pick < options:
        raise NoSuchOptionError
    return pick


def _names(query: Query) -> list[Named]:
    return [node for node in walk(query) if isinstance(node, Named)]


def _allows(query: Query, span: tuple[int, int], iri: str) -> bool:
    return all(iri in name.iris for name in _names(query) if name.span == span)


def _with(candidate: Candidate, span: tuple[int, int], iri: str) -> Candidate:
    def settled(node: Meaning) -> Meaning:
        return Things((iri,)) if isinstance(node, Named) and node.span == span else node

    return candidate._replace(query=rewrite(candidate.query, settled))


def terms_of(query: Query) -> set[str]:
    """The things, classes and properties that a reading uses."""
    found: set[str] = set()
    for node in walk(query):
        match node:
            case Things(iris) | Named(iris):
                found.update(iris)
            case Kind(cls):
                found.add(cls)
            case Related(path=path) | Ranked(path=path) | Counted(path=path):
                found.update(step.property for step in path)
    return found
