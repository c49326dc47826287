"""Guesses that a word beside a class means a threshold, as "major" may: which number, and from what value."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from core.annotate.annotation import ADJECTIVE, CONCEPT, RELATION, Constant
from core.annotate.lights import WEIGHTY
from core.annotate.thresholds import DEGREES, THRESHOLD
from core.meaning import (
    Kind,
    Listing,
    Meaning,
    Named,
    Related,
    Step,
    Things,
    Values,
    replaced,
    rewrite,
)
from kb.seed import language
from kb.taught.notebook import Gist, Learnt, Synonym
from kb.teaching.alignment import unknown_tokens
from kb.teaching.induction.evidence import Evidence, Example
from kb.teaching.induction.meanings import measures_of
from kb.teaching.induction.suspects import Place, plain

MOST_LIMITS = 150
MOST_LESSONS = 12  # that each limit is tried on; the best is then tried on all
LONGEST_WORD = 2  # tokens
SIGNS = {"high": ">", "low": "<"}
_GRAMMAR = WEIGHTY - {CONCEPT, RELATION}
_ANY_LIMIT = 987_654_321  # stands for the limit in a reading, so that a question is read once for all of them


class Word(NamedTuple):
    phrase: str
    language: str
    cls: str
    signs: tuple[str, ...]


def thresholds(evidence: Evidence) -> Iterator[list[tuple[Learnt, int]]]:
    """For each word and class, the rivals: the best limit of each measure, and the lessons that it needs."""
    uses: dict[Word, list[Example]] = defaultdict(list)
    for example in evidence.failing:
        for word in dict.fromkeys(_words(example)):
            uses[word].append(example)
    for word, examples in sorted(uses.items(), key=lambda pair: -len(pair[1])):
        measures = measures_of(evidence.engine.ontology.schema, word.cls)
        limits = [
            _guess(evidence, word, measure, sign, limit)
            for measure in measures
            for sign in word.signs
            if (limit := _best_limit(evidence, word, measure, sign, examples[:MOST_LESSONS])) is not None
        ]
        yield [(guess, 1 if _is_familiar(evidence, guess) else 2) for guess in limits]


def _is_familiar(evidence: Evidence, guess: Learnt) -> bool:
    """Some limit fits almost any one answer, so that is enough only if the word or the limit is known."""
    (new,) = guess.synonyms
    return any(new.phrase == old.phrase or new.meaning == old.meaning for old in _taught(evidence))


def _taught(evidence: Evidence) -> list[Synonym]:
    return [each for learnt in evidence.adopted for each in learnt.synonyms if each.meaning.type == THRESHOLD]


def _words(example: Example) -> Iterator[Word]:
    """Adjectives, and words that name nothing in the ontology, where they could describe a class."""
    known, size = plain(example), len(example.analysis.tokens)
    head_first, unknown = language(example.language).lists["head_first"], unknown_tokens(example.analysis)
    for noun in (
        each for each in known if each.type == CONCEPT and each.senses and "by" not in each.features
    ):
        for length in range(1, LONGEST_WORD + 1):
            start = noun.end if head_first else noun.start - length
            end = start + length
            if start < 0 or end > size or any(each.type in DEGREES and each.start == end for each in known):
                continue
            place = Place(example, start, end, False, False)
            whole = place.whole
            orders = [each.features.get("order", "") for each in whole if each.type == ADJECTIVE]
            vague = length == 1 and not any(each.senses or each.type in _GRAMMAR for each in whole)
            if orders or vague or unknown.issuperset(range(start, end)):
                signs = tuple(SIGNS[order] for order in SIGNS if order in orders or not orders)
                yield Word(place.phrase, example.language, noun.senses[0].iris[0], signs)


def _best_limit(
    evidence: Evidence, word: Word, measure: str, sign: str, examples: list[Example]
) -> float | None:
    """Of the limits that give the most answers, one that is already taught for the class, or the roundest."""
    votes: Counter[float] = Counter()
    limits = _limits(evidence, word, measure)
    for example in examples:
        attempt = evidence.attempt(example, _guess(evidence, word, measure, sign, _ANY_LIMIT))
        for reading in attempt.readings[:1] if example.now.right is None else ():
            query = rewrite(reading, partial(_settled, example))
            vary = partial(replaced, query, Values(sign, _ANY_LIMIT))
            if vary(Values(sign, 0)) != query:
                votes.update(each for each in limits if evidence.fits(example, vary(Values(sign, each))))
    return max(limits, key=votes.__getitem__) if votes else None


def _settled(example: Example, node: Meaning) -> Meaning:
    if not isinstance(node, Named):
        return node
    return Things(tuple(iri for iri in node.iris if iri in example.lesson.choose) or node.iris)


def _limits(evidence: Evidence, word: Word, measure: str) -> list[float]:
    """The roundest number in each gap between the values, the roundest first."""
    query = Listing(Related((Step(measure, forward=False),), Kind(word.cls)))
    (result,), _ = evidence.engine.run(query, word.language)
    values = sorted({row.value for row in result.rows if isinstance(row.value, int | float)})
    gaps = sorted(_roundest(low, high) for low, high in pairwise(values))
    taught = [
        float(dict(each.features)["limit"])
        for _, each in _taught(evidence)
        if each.iris == (measure,) and ("for", word.cls) in each.features
    ]
    return list(dict.fromkeys([*taught, *(limit for _, limit in gaps[:MOST_LIMITS])]))


def _roundest(low: float, high: float) -> tuple[float, float]:
    """How many digits it takes, a last 5 counting half, and the number, which lies between the two."""
    top = math.floor(math.log10(max(abs(low), abs(high))))
    for digits in range(12):
        for times, extra in ((10, 0.0), (5, 0.5)):
            step = times * 10.0 ** (top - digits)
            limit = round((math.floor(low / step) + 1) * step, 12)
            if low < limit < high:
                return digits + extra, limit
    return math.inf, (low + high) / 2


def _guess(evidence: Evidence, word: Word, measure: str, sign: str, limit: float) -> Learnt:
    number = f"{limit:.12f}".rstrip("0").rstrip(".") if limit % 1 else str(int(limit))
    meaning = Constant(THRESHOLD, (("for", word.cls), ("op", sign), ("limit", number)), (measure,))
    cls, name = (evidence.engine.ontology.name(iri, word.language) for iri in (word.cls, measure))
    gist = Gist(word.phrase, f"{cls}: {name} {sign} {number}")
    return Learnt(word.language, "", (Synonym(word.phrase, meaning),), (gist,))
