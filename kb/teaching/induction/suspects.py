"""The phrases that may be why lessons fail: unknown ones, and those found mostly in failing lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.annotate.annotation import (
    ADJECTIVE,
    ASKING,
    DATE,
    ENTITY,
    LIGHT,
    NUMBER,
    RELATION,
    TIME,
    Annotation,
)
from kb.teaching.alignment import PLAIN_COST, unknown_tokens
from kb.teaching.induction.evidence import Evidence, Example, Grade
from kb.teaching.synonyms import SUPERLATIVE

LONGEST_PHRASE = 4  # tokens
LEAST_FAILING_SHARE = 0.4
GRADED = (ADJECTIVE, SUPERLATIVE)


class Place(NamedTuple):
    """Where a phrase stands in a lesson."""

    example: Example
    start: int
    end: int
    unknown: bool  # it holds a word that nothing explains
    alone: bool  # and there is no such word outside it

    @property
    def phrase(self) -> str:
        return " ".join(self.example.analysis.words(self.start, self.end).lower().split())

    @property
    def inside(self) -> list[Annotation]:
        return [each for each in plain(self.example) if self.start <= each.start and each.end <= self.end]

    @property
    def whole(self) -> list[Annotation]:
        return [each for each in self.inside if (each.start, each.end) == (self.start, self.end)]

    def overlaps(self, other: "Place") -> bool:
        return self.example is other.example and self.start < other.end and other.start < self.end


@dataclass(eq=False)
class Suspect:
    phrase: str
    language: str
    places: list[Place]  # in failing lessons; first those that it alone could mend
    suspicion: float

    @property
    def unknown(self) -> bool:
        return self.places[0].unknown


def suspects(evidence: Evidence) -> list[Suspect]:
    """The likeliest first."""
    sound: Counter[tuple[str, str]] = Counter()
    failing: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for example in evidence.examples:
        if example.now.grade is Grade.AT_ONCE:
            spans = _spans(len(example.analysis.tokens))
            sound.update({(Place(example, *span, False, False).phrase, example.language) for span in spans})
    for example in evidence.failing:
        for phrase, place in {place.phrase: place for place in _places(example)}.items():
            failing[phrase, example.language].append(place)
    found = []
    for key, places in failing.items():
        places.sort(key=lambda place: not place.alone)
        first, share = places[0], len(places) / (len(places) + sound[key])
        size = first.end - first.start
        # An adjective or a verb may be misread for one class and right for all the others.
        by_class = any(each.type in (*GRADED, RELATION) for each in first.whole)
        if first.unknown or (len(places) > 1 and (share >= LEAST_FAILING_SHARE or by_class)):
            found.append(Suspect(*key, places, len(places) * share * (1 + first.unknown) - size / 10))
    return sorted(found, key=lambda each: -each.suspicion)


def plain(example: Example) -> list[Annotation]:
    return [each for each in example.analysis.annotations if not each.unknown and each.cost < PLAIN_COST]


def _spans(size: int) -> Iterator[tuple[int, int]]:
    for start in range(size):
        yield from ((start, end) for end in range(start + 1, min(start + LONGEST_PHRASE, size) + 1))


def _places(example: Example) -> Iterator[Place]:
    """Never over a name, a number or a question word; but a short name may be half of an unknown one.

    Known words are not taken with the light words around them, which countless other questions have.
    """
    tokens, unknown = example.analysis.tokens, unknown_tokens(example.analysis)
    fixed = {at for at, token in enumerate(tokens) if not token.key[0].isalpha()}
    names: set[int] = set()
    light = {at for each in plain(example) if each.type == LIGHT for at in range(each.start, each.end)}
    for each in plain(example):
        if each.type in (*ASKING, NUMBER, DATE, TIME) and each.cost <= 0:
            fixed.update(range(each.start, each.end))
        elif each.type == ENTITY:
            meant = any(iri in example.lesson.choose for sense in each.senses for iri in sense.iris)
            (fixed if meant or each.end - each.start > 1 else names).update(range(each.start, each.end))
    for start, end in _spans(len(tokens)):
        span = set(range(start, end))
        place = Place(example, start, end, bool(span & unknown), unknown <= span)
        bare = light.isdisjoint((start, end - 1)) or (not span <= light and bool(place.whole))
        if span.isdisjoint(fixed - unknown) and (place.unknown or (bare and span.isdisjoint(names))):
            yield place
