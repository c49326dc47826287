"""Text -> readings, in one language: annotate, then read segmentations best first until none can win."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from core.annotate.annotation import LIGHT, SELF
from core.annotate.annotator import Annotator
from core.annotate.lights import droppable
from core.annotate.names import Names
from core.annotate.segments import Segmentation, Segmenter
from core.annotate.unknowns import unknowns
from core.answer.evaluate import Evaluator
from core.expression import QUESTION, Expression
from core.keywords import Keywords
from core.language import Language
from core.mapping.mapper import Mapper
from core.mapping.paths import Paths
from core.mapping.world import Context, World
from core.meaning import Definition, Named, Query, Ranked, Related, Values, walk
from core.ontology.graph import Ontology
from core.outcome import Analysis, Question
from core.preferences import outdone, with_all_bearers
from core.rules.matcher import Segments
from core.rules.reader import MOST_WORK, Parse, Reader, TooComplexError
from core.rules.tree import RuleBase
from core.text import normalise, tokenise

MARGIN = 0.25  # readings this close to the best are equally good
MOST_SEGMENTATIONS = 24
LAX_WORK = 1500  # for the attempts after the first
MOST_SEGMENTS = 32
FURTHEST_SEGMENTATION = 4.5  # beyond this, too much of the best one has been taken apart
MOST_STRAIN = 1.55  # a reading that takes more bending than this is confirmed before it is answered
STRAIN_A_SEGMENT = 0.1
LONGEST_UNKNOWN_VERB = 3
STRONG_HUNCH = 1.5  # it rests on two words or more


class Candidate(NamedTuple):
    query: Query
    cost: float
    doubtful: bool
    parse: Parse | None  # None if it was pieced together from key words


@dataclass
class Interpretation:
    analysis: Analysis
    candidates: list[Candidate] = field(default_factory=list)  # all equally good
    unknown: list[str] = field(default_factory=list)  # words that nothing explains
    empty: bool = False  # nothing but politeness
    about_the_asker: bool = False

    @property
    def unsure(self) -> bool:
        """Whether no reading can be answered without asking first."""
        return all(each.doubtful for each in self.candidates)


class Interpreter:
    def __init__(self, ontology: Ontology, names: Names, paths: Paths, language: Language) -> None:
        self.annotator = Annotator(ontology, names, language)
        kinds = self.annotator.terms.kinds
        self.world = World(
            ontology.schema,
            paths,
            {**kinds, "person": names.people | kinds["person"], "row": ontology.schema.unnamed},
            names.people,
            lambda meaning: Evaluator(ontology, language.code).members(meaning),
        )

    def interpret(self, question: Question, rules: RuleBase) -> Interpretation:
        text = normalise(question.text)
        tokens = tokenise(text)
        annotations = self.annotator.annotate(tokens, rules.phrases, question.today)
        return self.read(Analysis(text, tokens, annotations, None), rules, question.context)

    def read(self, analysis: Analysis, rules: RuleBase, context: Context | None = None) -> Interpretation:
        """The readings of an annotated question. Each attempt is laxer than the one before."""
        tokens, annotations = analysis.tokens, analysis.annotations
        segmenter = Segmenter(len(tokens), annotations)
        gaps = set() if segmenter.complete else segmenter.unexplained()
        if gaps:
            segmenter = Segmenter(
                len(tokens), [*annotations, *unknowns(tokens, gaps, self.annotator.language)]
            )
        segmentations = _Remembered(iter(segmenter))
        first = next(iter(segmentations), Segmentation((), 0.0)).segments
        found = Interpretation(analysis, unknown=_runs(analysis, gaps), empty=not first)
        found.about_the_asker = any(SELF in each.annotations for each in first)
        daring = Mapper(self.world, context, daring=True)
        mappers = [] if gaps else [Mapper(self.world)]
        if context and mappers:
            mappers.insert(0 if _opens_as_follow_up(first) else 1, Mapper(self.world, context))
        if len(found.unknown) <= 1 and len(gaps) <= LONGEST_UNKNOWN_VERB:
            mappers.append(daring)
        for mapper in mappers if first else ():
            if candidates := self._candidates(segmentations, rules, mapper, lax=mapper.daring):
                found.candidates = candidates
                break
        if first and not found.candidates and not found.about_the_asker:
            self._suggest(found, gaps, rules)
        if first and not found.about_the_asker and found.unsure:
            self._add_hunches(found, first, gaps)
        if rules.preferences:
            found.candidates = self._preferred(found.candidates, rules)
        parse = next((each.parse for each in found.candidates if each.parse), None)
        parse = parse or self._unmapped(segmentations, rules)
        found.analysis = replace(analysis, parse=parse)
        return found

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self.world, self.annotator.terms, self.annotator.language)

    def _add_hunches(self, found: Interpretation, segments: Segments, gaps: set[int]) -> None:
        """The rules' doubtful readings stay in front, unless a hunch is strong."""
        analysis, read = found.analysis, {each.query: each for each in found.candidates}
        hunches = self._keywords.hunches(analysis.tokens, analysis.annotations, segments, gaps)
        if hunches and not any(
            isinstance(node, Named) and node.doubtful for each in read for node in walk(each)
        ):
            added = {each.query: Candidate(each.query, 0.0, True, None) for each in hunches}
            ranked = (
                dict(islice(added.items(), hunches[0].merit >= STRONG_HUNCH))
                | dict(islice(read.items(), 2))
                | added
                | read
            ).values()
            found.candidates = [each._replace(cost=float(rank)) for rank, each in enumerate(ranked)]

    def _preferred(self, candidates: list[Candidate], rules: RuleBase) -> list[Candidate]:
        taught = rules.preferences, self.world.schema
        losers = outdone([each.query for each in candidates], *taught)
        kept = [each for each in candidates if each.query not in losers]
        widened = with_all_bearers([each.query for each in kept], *taught)
        return [each._replace(query=query) for each, query in zip(kept, widened, strict=True)]

    def _suggest(self, found: Interpretation, gaps: set[int], rules: RuleBase) -> None:
        """Readings that leave a few words out. They are only ever offered, with those words named."""
        analysis = found.analysis
        tokens, annotations = analysis.tokens, analysis.annotations
        dropped = droppable(tokens, annotations, gaps, self.annotator.language.lists["head_first"])
        segmentations = _Remembered(iter(Segmenter(len(tokens), annotations + dropped)))
        candidates = self._candidates(segmentations, rules, Mapper(self.world), lax=True) if dropped else []
        found.candidates = [each._replace(doubtful=True) for each in candidates if _is_specific(each.query)]
        if found.candidates and (parse := found.candidates[0].parse):
            explained = [range(each.start, each.end) for each in parse.segments]
            explained += [range(each.start, each.end) for each in annotations if each.type == LIGHT]
            left_out = set(range(len(tokens))).difference(*explained)
            found.unknown = _runs(analysis, left_out)

    def _candidates(
        self, segmentations: "_Remembered", rules: RuleBase, mapper: Mapper, lax: bool
    ) -> list[Candidate]:
        reader = Reader(rules, mapper.judge, self.annotator.constant, LAX_WORK if lax else MOST_WORK)
        found: list[Candidate] = []
        limit = plainest = math.inf
        for segments, cost in segmentations:
            plainest = min(plainest, cost)
            if cost > min(limit, plainest + FURTHEST_SEGMENTATION):
                break
            try:
                parses = reader.read(QUESTION, segments) if 0 < len(segments) <= MOST_SEGMENTS else []
            except TooComplexError:
                if cost == plainest and not lax:
                    raise
                break  # the likelier segmentations have been read
            for parse in parses:
                for reading in mapper.queries(parse.expression):
                    total = cost + parse.cost + reading.cost
                    strained = total - plainest > MOST_STRAIN + STRAIN_A_SEGMENT * len(segments)
                    found.append(Candidate(reading.query, total, reading.doubtful or strained, parse))
                    limit = min(limit, total + MARGIN)
        found.sort(key=lambda candidate: candidate.cost)
        distinct = {each.query: each for each in reversed(found) if each.cost <= found[0].cost + MARGIN}
        return sorted(distinct.values(), key=lambda candidate: candidate.cost)

    def _unmapped(self, segmentations: "_Remembered", rules: RuleBase) -> Parse | None:
        """The analysis of a question that cannot be mapped: every term fits any type."""

        def fits(expression: Expression, goal: str) -> float:
            return 0.0

        reader = Reader(rules, fits, self.annotator.constant, MOST_WORK // 2)
        with suppress(TooComplexError):
            for segments, _ in islice(segmentations, 4):
                if 0 < len(segments) <= MOST_SEGMENTS and (parses := reader.read(QUESTION, segments)):
                    return parses[0]
        return None


class _Remembered:
    """The first segmentations, made on demand and kept for the next attempt."""

    def __init__(self, source: Iterator[Segmentation]) -> None:
        self._source = source
        self._made: list[Segmentation] = []

    def __iter__(self) -> Iterator[Segmentation]:
        for index in range(MOST_SEGMENTATIONS):
            if index == len(self._made):
                self._made += islice(self._source, 1)
            if index == len(self._made):
                return
            yield self._made[index]


def _opens_as_follow_up(segments: Segments) -> bool:
    """Other questions get the context only if they mean nothing without it."""
    return bool(segments) and (
        "And" in segments[0].annotations or ("Ordinal" in segments[-1].annotations and len(segments) == 1)
    )


def _is_specific(query: Query) -> bool:
    """Whether enough is left to be worth offering: not just a thing's card, or all of a class."""
    nodes = list(walk(query))
    has = {type(node) for node in nodes}
    return Definition not in has and (Ranked in has or (Related in has and bool(has & {Named, Values})))


def _runs(analysis: Analysis, positions: set[int]) -> list[str]:
    starts = sorted(at for at in positions if at - 1 not in positions)
    ends = sorted(at + 1 for at in positions if at + 1 not in positions)
    return [analysis.words(start, end) for start, end in zip(starts, ends, strict=True)]
