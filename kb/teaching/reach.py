"""Which cases a rule or a synonym could change, told from each case's keys without reading it again.

A case's keys are its words, the languages that it may be read in, and its cuts. A cut is the types of each
segment of one segmentation: `=Concept/Which/Concept,Relation/Entity`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from core.annotate.annotation import WORD
from core.annotate.segments import Segmenter
from core.interpreter import FURTHEST_SEGMENTATION, MOST_SEGMENTATIONS, MOST_SEGMENTS
from core.outcome import Analysis, Outcome
from core.rules.rule import Choice, Goal, Labelled, Pattern, Repeat, Rule, Sequence, Test
from core.rules.syntax import patterns_in
from core.text import tokenise
from kb.seed import language
from kb.taught.notebook import Case, Learnt

ANY_CUT = "=*"  # of a question with an unknown word, which may be a name or a verb, or be left out


def keys_of(outcome: Outcome) -> frozenset[str]:
    assert outcome.analysis
    languages = [f"@{code}" for code in outcome.engine.likely_languages(outcome.question.text)]
    cuts = list(_cuts(outcome.analysis)) or [ANY_CUT]
    return frozenset([*words_of(outcome.question.text, outcome.language), *languages, *cuts])


@lru_cache(maxsize=2000)  # every lesson looks at every seed case
def words_of(text: str, code: str) -> frozenset[str]:
    """As typed, uninflected, and with abbreviations spelt out."""
    tongue, words = language(code), [token.key for token in tokenise(text)]
    spelt_out = [
        token.key for word in words for _, full in tongue.abbreviations.get(word, ()) for token in full
    ]
    return frozenset([*words, *map(tongue.lemma, words), *spelt_out])


def needs_a_phrase(learnt: Learnt) -> bool:
    return not any(_may_fire(rule, ANY_CUT) for rule in learnt.rules)


def reach(changes: Iterable[Learnt]) -> Callable[[Case], bool]:
    """A new phrase can change how any question with its words is cut; other rules must fit a cut."""
    phrases: set[frozenset[str]] = set()
    rules: dict[str, list[Rule]] = defaultdict(list)
    for learnt in changes:
        code = f"@{learnt.language}"
        phrases.update(phrase | {code} for phrase in phrases_of(learnt))
        for rule in learnt.rules:
            if _may_fire(rule, ANY_CUT):
                rules[code].append(rule)

    @cache
    def fits(code: str, key: str) -> bool:
        return key.startswith("=") and any(_may_fire(rule, key) for rule in rules[code])

    def reaches(case: Case) -> bool:
        return any(map(case.keys.issuperset, phrases)) or any(
            fits(code, key) for code in rules if code in case.keys for key in case.keys
        )

    return reaches


def phrases_of(learnt: Learnt) -> Iterator[frozenset[str]]:
    """The words of each phrase that it quotes or defines."""
    patterns = [
        each for rule in learnt.rules for each in (rule.pattern, *(c.pattern for c in rule.conditions))
    ]
    tests = [part for each in patterns if each for part in patterns_in(each) if isinstance(part, Test)]
    quoted = [text for test in tests if test.type == WORD for _, text in test.features]
    for text in (*quoted, *(synonym.phrase for synonym in learnt.synonyms)):
        yield frozenset(token.key for token in tokenise(text))


def _cuts(analysis: Analysis) -> Iterator[str]:
    """Of every segmentation that the rules may be given."""
    segmentations = list(islice(Segmenter(len(analysis.tokens), analysis.annotations), MOST_SEGMENTATIONS))
    for segments, cost in segmentations:
        if segments and cost <= segmentations[0].cost + FURTHEST_SEGMENTATION:
            yield "=" + "/".join(",".join(sorted(each.annotations)) for each in segments)


class _Cut(NamedTuple):
    """Sets of positions are bit masks, so that a pattern is tried from all of them at once."""

    segments: int
    by_type: dict[str, int] | None  # None if any segment may have any type


@lru_cache(maxsize=50_000)
def _parsed(key: str) -> _Cut:
    if key == ANY_CUT:
        return _Cut((1 << MOST_SEGMENTS) - 1, None)
    segments, by_type = key[1:].split("/"), defaultdict[str, int](int)
    for at, types in enumerate(segments):
        for kind in types.split(","):
            by_type[kind] |= 1 << at
    return _Cut((1 << len(segments)) - 1, by_type)


def _may_fire(rule: Rule, key: str) -> bool:
    """On some span of the cut, going by types alone, and without a phrase that the rule quotes."""
    cut = _parsed(key)
    return rule.pattern is None or bool(_ends(_with_conditions(rule), cut, cut.segments))


@lru_cache(maxsize=256)
def _with_conditions(rule: Rule) -> Pattern:
    """Its pattern, with each goal that a condition describes spelt out."""
    assert rule.pattern
    labels = [each.label for each in patterns_in(rule.pattern) if isinstance(each, Labelled)]
    anything = Repeat(Goal(rule.goal), "?")
    described = {
        each.label: each.pattern if each.whole else Sequence((anything, each.pattern, anything))
        for each in rule.conditions
        if each.wanted and labels.count(each.label) == 1
    }
    parts = rule.pattern.parts if isinstance(rule.pattern, Sequence) else (rule.pattern,)
    goals: dict[Pattern, str] = {
        part: part.label for part in parts if isinstance(part, Labelled) and isinstance(part.part, Goal)
    }
    return Sequence(tuple(described.get(goals.get(part, ""), part) for part in parts))


def _ends(pattern: Pattern, cut: _Cut, starts: int) -> int:
    """Where a match from any of these positions may end."""
    match pattern:
        case Test(kind, features) if kind == WORD and features:
            return 0
        case Test(kind):
            return (starts & (cut.segments if cut.by_type is None else cut.by_type.get(kind, 0))) << 1
        case Goal():
            return (cut.segments & (starts | -starts)) << 1  # from the first start on
        case Sequence(parts):
            return reduce(lambda at, part: at and _ends(part, cut, at), parts, starts)
        case Choice(options):
            return reduce(or_, (_ends(option, cut, starts) for option in options))
        case Repeat(part, sign):
            found = _ends(part, cut, starts)
            while sign != "?" and (more := _ends(part, cut, found) & ~found):
                found |= more
            return found if sign == "+" else found | starts
        case Labelled(part):
            return _ends(part, cut, starts)
    return starts  # a mark takes no segment
