"""What a question shares with a well-read one that means the same, and where the two differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import partial
from itertools import chain, takewhile

from core.annotate.annotation import (
    ADJECTIVE,
    CONCEPT,
    DATE,
    ENTITY,
    LIGHT,
    NUMBER,
    QUESTION_WORD,
    RELATION,
    TIME,
    TITLE,
    Annotation,
    Constant,
)
from core.annotate.phrasebook import WRONG_MARKS_COST
from core.annotate.segments import Segment, Segmenter
from core.choices import terms_of
from core.expression import calls_in, terms_in
from core.meaning import Moment
from core.outcome import Analysis, Answer

WHICH, HOW_MANY = "Which", "HowMany"
ASKING = (QUESTION_WORD, WHICH, HOW_MANY, "YesNo")
NOT, MOST = "Not", "Most"
NAMES = (ENTITY, NUMBER, DATE, TIME)
CONTENT = (*NAMES, CONCEPT, RELATION)
PLAIN_COST = 0.45  # below it, an annotation is what its words plainly say
FAR_COST = 1.3
NEAR_SENSE = 0.25


class Role(Enum):
    SHARED = auto()
    ASKING = auto()  # a question word that the other question lacks
    NOUN = auto()  # a class word or a title that it lacks
    LIGHT = auto()
    WORD = auto()  # nothing above explains it


@dataclass(frozen=True, eq=False)
class Piece:
    start: int
    end: int
    role: Role
    annotation: Annotation | None = None
    segment: Segment | None = None  # its twin in the other question


class Alignment:
    def __init__(self, question: Analysis, target: Answer, kinds: Sequence[str] | None = None) -> None:
        """`kinds` limits what may be shared, in case a part of an idiom looks like a term by chance."""
        assert target.analysis and target.analysis.parse
        self.question, self.target = question, target
        self.wording, self.parse = target.analysis, target.analysis.parse
        self.terms = [term.annotation for term in terms_in(self.parse.expression)]
        schema, used = target.engine.ontology.schema, terms_of(target.query)
        self.used = used | {iri for iri, step in schema.same_as.items() if step.property in used}
        self._known = [each for each in question.annotations if not each.unknown]
        self.unknown = unknown_tokens(question)
        self._free = set(range(len(question.tokens)))
        shared = self._widened(self._shared(kinds))
        self.twins = {piece.segment: piece for piece in shared}
        # Words that may be light are taken so only if nothing is left for them to mean.
        lenient = kinds is None and not self.unknown and not self.unexplained([])
        self.pieces = sorted([*shared, *self._others(lenient)], key=lambda piece: piece.start)
        if self.unexplained([]) and all(piece.role is not Role.WORD for piece in self.pieces):
            # Something says what the other question adds, and only the light words within it can.
            self.pieces[1:-1] = [
                replace(piece, role=Role.WORD)
                if piece.role is Role.LIGHT and not _is_copula(piece)
                else piece
                for piece in self.pieces[1:-1]
            ]

    def meanings(self, segment: Segment) -> list[Annotation]:
        """What the other question's segment was taken for."""
        terms = [each for each in self.terms if each.start <= segment.start < each.end]
        others = [each for listed in segment.annotations.values() for each in listed]
        negates = any(call.operator == "not" for call in calls_in(self.parse.expression))
        return terms or (negates and segment.annotations.get(NOT)) or others

    def unexplained(self, spans: Sequence[tuple[int, int]]) -> int:
        """How much that the other question says, and this one lacks, lies outside these spans of it.

        Mapping can often supply a relation that is left out, but only for some names.
        """
        telling = {
            term.start
            for term in self.terms
            if term.end and not term.unknown and term.type not in (*ASKING, CONCEPT, TITLE)
        }
        return sum(
            (each.start in telling or NOT in each.annotations or MOST in each.annotations)
            and not any(start <= each.start < end for start, end in spans)
            for each in self.parse.segments
            if each not in self.twins
        )

    def is_known(self, start: int, end: int) -> bool:
        """Whether these tokens already have a plain meaning, which a lesson must not change everywhere."""
        exact = (each for each in self._known if (each.start, each.end) == (start, end))
        return any(each.cost < (WRONG_MARKS_COST if each.type == LIGHT else 0.3) for each in exact)

    def trimmed(self, start: int, end: int) -> tuple[int, int]:
        """Without a first word that may be light, if a phrase of two words is left."""
        lights = (each.end for each in self._known if each.type == LIGHT and each.start == start)
        rest = min(lights, default=start)
        return (rest, end) if end - rest > 1 and not self.is_known(rest, end) else (start, end)

    def left_out(self, first: int, last: int) -> int:
        """How many unexplained words touch these pieces. They are likely to be part of the same idiom."""
        count = 0
        for side in (reversed(self.pieces[:first]), self.pieces[last + 1 :]):
            for piece in side:
                if piece.role is not Role.WORD:
                    break
                count += 1
        return count

    def is_noun(self, start: int, end: int) -> bool:
        """Whether "is" stands beside these tokens, with only light words between."""
        before = [piece for piece in reversed(self.pieces) if piece.end <= start]
        after = [piece for piece in self.pieces if piece.start >= end]
        sides = (takewhile(lambda piece: piece.role is Role.LIGHT, side) for side in (before, after))
        return any(map(_is_copula, chain(*sides)))

    def _shared(self, kinds: Sequence[str] | None) -> list[Piece]:
        def weight(segment: Segment) -> tuple[bool, bool, int]:
            kind = self.meanings(segment)[0].type
            return kind not in NAMES, kind not in CONTENT, segment.start - segment.end

        def otherwise(mine: Annotation, words: list[str]) -> bool:
            return words != [token.key for token in self.question.tokens[mine.start : mine.end]]

        def rank(mine: Annotation, words: list[str], places: set[int]) -> tuple[bool, float, bool]:
            return otherwise(mine, words), mine.cost + mine.start - mine.end, mine.start not in places

        taken: list[Piece] = []
        for segment in sorted(self.parse.segments, key=weight):
            words = [token.key for token in self.wording.tokens[segment.start : segment.end]]
            found = [
                mine
                for theirs in self.meanings(segment)
                for mine in self._known
                if (kinds is None or mine.type in kinds)
                and self._free.issuperset(range(mine.start, mine.end))
                and self._same(mine, theirs)
                and not (otherwise(mine, words) and self._is_within_an_idiom(mine))
            ]
            if found:
                # Of a word that is said twice, the one that has the same word before it.
                before = {p.end for p in taken if p.segment and p.segment.end == segment.start}
                best = min(found, key=partial(rank, words=words, places=before))
                taken.append(self._take(best.start, best.end, Role.SHARED, best, segment))
        return taken

    def _is_within_an_idiom(self, word: Annotation) -> bool:
        """Whether it is no name, and has words on both sides that mean nothing plain."""
        plain = [range(each.start, each.end) for each in self._known if each.cost < PLAIN_COST]
        sides = {word.start - 1, word.end}
        return word.type not in NAMES and sides <= self._free.difference(*plain)

    def _same(self, mine: Annotation, theirs: Annotation) -> bool:
        if mine.type != theirs.type or (mine.cost > FAR_COST and mine.type != ENTITY):
            return False
        if mine.type not in CONTENT and mine.cost >= WRONG_MARKS_COST:
            return False  # more likely the end of an idiom than a misspelt "how many"
        if mine.type in (ENTITY, CONCEPT, RELATION) and theirs.senses:
            meant = (
                self.used.intersection(iri for sense in theirs.senses for iri in sense.iris)
                or theirs.senses[0].iris
            )
            return any(not sense.doubtful and not set(sense.iris).isdisjoint(meant) for sense in mine.senses)
        return mine.value == theirs.value and (mine.value is not None or mine.features == theirs.features)

    def _widened(self, shared: list[Piece]) -> list[Piece]:
        """A name takes the class word or the title beside it."""
        for at, piece in enumerate(shared):
            for wider in self._known if piece.annotation and piece.annotation.type == ENTITY else ():
                more = {*range(wider.start, wider.end)} - {*range(piece.start, piece.end)}
                around = wider.start <= piece.start and piece.end <= wider.end
                if (
                    around
                    and more
                    and more <= self._free
                    and piece.annotation
                    and self._same(wider, piece.annotation)
                ):
                    shared[at] = piece = self._take(wider.start, wider.end, Role.SHARED, wider, piece.segment)
        return shared

    def _others(self, lenient: bool) -> Iterator[Piece]:
        asking = [each for each in self.parse.segments if self.meanings(each)[0].type in ASKING]
        asked = asking and all(each in self.twins for each in asking)  # so a further one is part of an idiom
        roles = {
            **dict.fromkeys(() if asked else ASKING, Role.ASKING),
            CONCEPT: Role.NOUN,
            TITLE: Role.NOUN,
            LIGHT: Role.LIGHT,
        }
        plain = [each for each in self._known if each.type in roles and each.cost < PLAIN_COST]
        for each in sorted(plain, key=lambda one: (one.start - one.end, one.type not in ASKING, one.cost)):
            if self._free.issuperset(range(each.start, each.end)):
                yield self._take(each.start, each.end, roles[each.type], each)
        for each in self._known if lenient else ():
            if each.type == LIGHT and self._free.issuperset(range(each.start, each.end)):
                yield self._take(each.start, each.end, Role.LIGHT, each)
        yield from (Piece(at, at + 1, Role.WORD) for at in sorted(self._free))

    def _take(
        self, start: int, end: int, role: Role, annotation: Annotation, segment: Segment | None = None
    ) -> Piece:
        self._free.difference_update(range(start, end))
        return Piece(start, end, role, annotation, segment)


def _is_copula(piece: Piece) -> bool:
    return piece.annotation is not None and piece.annotation.features.get("mark") == "be"


def unknown_tokens(analysis: Analysis) -> set[int]:
    return Segmenter(len(analysis.tokens), [a for a in analysis.annotations if not a.unknown]).unexplained()


def constant_of(annotation: Annotation, used: set[str]) -> Constant:
    """The term spelt out, with only the senses that the reading uses."""
    features = dict(annotation.features)
    if isinstance(annotation.value, Moment):
        features |= {"from": annotation.value.first, "to": annotation.value.last}
    elif annotation.value is not None:
        features["value"] = format(Decimal(str(annotation.value)), "f")
    if "measure" in features or (annotation.type == ADJECTIVE and not annotation.senses):
        return Constant(annotation.type, tuple(features.items()))
    senses = [each for each in annotation.senses if not used.isdisjoint(each.iris)] or annotation.senses
    iris = [iri for each in senses if each.cost < senses[0].cost + NEAR_SENSE for iri in each.iris]
    iris = [iri for iri in iris if iri in used] or iris
    return Constant(annotation.type, tuple(features.items()), tuple(dict.fromkeys(iris)))
