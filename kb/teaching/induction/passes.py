"""Passes over the lessons, each building on what the last one learnt, until one learns nothing."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product, takewhile
from typing import TypeVar

from core.annotate.annotation import LIGHT
from core.choices import terms_of
from core.ontology.schema import Schema
from kb.taught.notebook import Learnt
from kb.teaching.cases import outline
from kb.teaching.induction.evidence import Evidence, Example, Support
from kb.teaching.induction.limits import thresholds
from kb.teaching.induction.meanings import Meanings
from kb.teaching.induction.suspects import GRADED, Place, Suspect, suspects
from kb.teaching.induction.ties import preferences

MOST_SECONDS = 60  # the likeliest guesses come first, so stopping early loses the least
MOST_PROBES = 3  # lessons that a phrase's meanings are sought in
MOST_RIVALS = 6  # overlapping phrases
MOST_PAIRS = 150
# With so many answers, a name and a filler that give them all mean the same. Two measures never do.
CONVINCING = 3

T = TypeVar("T")


def joined(guesses: Sequence[Learnt]) -> Learnt:
    return Learnt(
        guesses[0].language,
        "\n".join(each.text for each in guesses if each.text),
        tuple(synonym for each in guesses for synonym in each.synonyms),
        tuple(gist for each in guesses for gist in each.gists),
    )


class Learner:
    def __init__(self, evidence: Evidence, is_safe: Callable[[Learnt], bool]) -> None:
        """`is_safe` says whether a guess leaves the cases that are not provisional as they are."""
        self._evidence = evidence
        self._is_safe = is_safe
        self._refused: set[Learnt] = set()
        self._deadline = time.monotonic() + MOST_SECONDS
        self.learnt: list[Support] = []
        self.ties: dict[Example, tuple[Learnt, ...]] = {}

    def run(self) -> None:
        known = -1
        while known < len(self.learnt):
            known = len(self.learnt)
            self._settle_ties()
            for rivals in self._while_there_is_time(thresholds(self._evidence)):
                self._choose(rivals)
            self._explain_phrases()
            if known == len(self.learnt):
                self._explain_pairs()

    def _settle_ties(self) -> None:
        for guess in self._while_there_is_time(preferences(self._evidence)):
            self._choose([(guess, 2)])

    def _explain_phrases(self) -> None:
        """Phrases that overlap compete, as the unknown word may be only part of what has a meaning."""
        done: set[str] = set()
        ranked = suspects(self._evidence)
        while self._has_time and (left := [each for each in ranked if each.phrase not in done]):
            place = left[0].places[0]
            rivals = [each for each in left if any(map(place.overlaps, each.places))][:MOST_RIVALS]
            done.update(each.phrase for each in rivals)
            if self._choose(guess for each in rivals for guess in self._promising(each)):
                self._settle_ties()
                ranked = suspects(self._evidence)

    def _explain_pairs(self) -> None:
        """Two unknown phrases that are never met apart. Such a guess takes two lessons."""
        unknown = [each for each in suspects(self._evidence) if each.unknown and len(each.places) > 1]
        unknown = [each for each in unknown if not each.places[0].alone and not each.places[0].inside]
        for first, second in self._while_there_is_time(combinations(unknown, 2)):
            one, other = first.places[0], second.places[0]
            if one.example is other.example and not one.overlaps(other):
                sorts = product(*(Meanings(self._evidence.engine, each).by_sort() for each in (one, other)))
                pairs = (
                    joined(pair)
                    for these, those in sorts
                    if self._matters(one, these + those)
                    for pair in product(these, those)
                )
                if self._choose((each, 2) for each in islice(pairs, MOST_PAIRS) if self._mends(one, each)):
                    return

    def _promising(self, suspect: Suspect) -> Iterator[tuple[Learnt, int]]:
        """The meanings that mend one of a few lessons, each with how many lessons must bear it out."""
        probes = [each for each in suspect.places if each.alone][:MOST_PROBES]
        for place in self._while_there_is_time(probes):
            for guesses in Meanings(self._evidence.engine, place).by_sort():
                for guess in guesses if self._matters(place, guesses) else ():
                    if self._mends(place, guess):
                        yield guess, _witnesses_needed(place, guess, self._evidence.engine.ontology.schema)

    def _matters(self, place: Place, guesses: list[Learnt]) -> bool:
        """One reading with all the meanings of a sort shows whether the rules have any use for that sort."""
        if len(guesses) < 3:
            return True
        readings = self._evidence.attempt(place.example, joined(guesses)).readings
        return bool(readings) and (readings != place.example.now.readings or bool(place.example.now.right))

    def _mends(self, place: Place, guess: Learnt) -> bool:
        """A property that the right reading lacks has helped only by getting in a wrong one's way."""
        attempt = self._evidence.attempt(place.example, guess)
        if attempt.right is None or attempt.grade <= place.example.now.grade:
            return False
        iris = {iri for each in guess.synonyms for iri in each.meaning.iris}
        return iris & self._evidence.engine.ontology.schema.properties.keys() <= terms_of(attempt.right)

    def _choose(self, guesses: Iterable[tuple[Learnt, int]]) -> bool:
        """Adopt the best, if enough lessons agree and no rival that reads them otherwise does as well."""
        needs = {guess: fewest for guess, fewest in guesses if guess not in self._refused}
        weighed: list[Support] = []
        for guess in needs:
            least = max((each.worth for each in weighed if each.witnesses >= needs[each.guess]), default=1)
            weighed += filter(None, [self._evidence.weigh(guess, least)])
        # A far-fetched guess without its witnesses is not even a rival.
        weighed = [each for each in weighed if needs[each.guess] < CONVINCING or each.witnesses >= CONVINCING]
        weighed.sort(key=lambda each: (-each.worth, -_length(each) * (each.witnesses >= CONVINCING)))
        for best in (each for each in weighed if each.witnesses >= needs[each.guess]):
            tied = [each for each in weighed if each.worth >= best.worth and self._differ(best, each)]
            if best.witnesses >= CONVINCING or _is_chosen(best):
                tied = [each for each in tied if _sort(each) == _sort(best)]
            if tied:
                self.ties |= dict.fromkeys(best.mended, tuple(each.guess for each in (best, *tied)))
                return False
            if self._is_safe(best.guess):
                self._evidence.adopt(best.guess)
                self.learnt.append(best)
                self._refused.add(best.guess)
                return True
            self._refused.add(best.guess)
        return False

    def _differ(self, one: Support, other: Support) -> bool:
        """Whether they read some lesson differently. A property is no rival to one that it implies."""
        properties = self._evidence.engine.ontology.schema.properties
        iris = {iri for each in (one, other) for _, meaning in each.guess.synonyms for iri in meaning.iris}
        for iri in iris & properties.keys() if len(iris) > 1 else ():
            if iris <= {iri, *(step.property for step in properties[iri].asserted_as)}:
                return False
        shared = one.mended.keys() & other.mended.keys()
        readings = [
            {outline(query) for example in shared if (query := each.mended[example].right)}
            for each in (one, other)
        ]
        return readings[0] != readings[1]

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _while_there_is_time(self, items: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: self._has_time, items)


def _witnesses_needed(place: Place, guess: Learnt, schema: Schema) -> int:
    """The more of the phrase is understood already, the more it takes to overrule that."""
    sorts = {each.meaning.type for each in guess.synonyms}
    if place.unknown:  # leaving a word out gives the right answer whenever it happens to exclude nothing
        named = [schema.types_of.get(iri, ()) for each in guess.synonyms for iri in each.meaning.iris]
        whole = any(
            schema.sizes[cls] == 1 for types in named for cls in types
        )  # and so does naming the whole
        return 2 if place.inside or LIGHT in sorts or whole else 1
    return 2 if sorts <= {each.type for each in place.whole if each.type in GRADED} else CONVINCING


def _sort(support: Support) -> list[str]:
    return [each.meaning.type for each in support.guess.synonyms]


def _length(support: Support) -> int:
    """Words that always come together are one phrase."""
    return sum(len(each.phrase) for each in support.guess.synonyms)


def _is_chosen(support: Support) -> bool:
    """Whether it is a name for the very thing that its lessons say they are about."""
    iris = {iri for each in support.guess.synonyms for iri in each.meaning.iris}
    return (
        len(support.mended) > 1
        and bool(iris)
        and all(iris <= {*each.lesson.choose} for each in support.mended)
    )
