"""Which cases a rule or a synonym could change, told from each case's keys without reading it again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from core.annotate.annotation import LIGHT, WORD
from core.outcome import Outcome
from core.rules.matcher import required_by
from core.rules.rule import Choice, Labelled, Pattern, Rule, Sequence, Test
from core.rules.syntax import patterns_in
from core.text import tokenise
from kb.seed import language
from kb.taught.notebook import Case, Learnt

Trigger = frozenset[frozenset[str]]  # a case needs one key of each set


def keys_of(outcome: Outcome) -> frozenset[str]:
    """Its words, the languages that it may be read in, its types of annotation, and which precede which."""
    assert outcome.analysis
    languages = [f"@{code}" for code in outcome.engine.likely_languages(outcome.question.text)]
    annotations = [each for each in outcome.analysis.annotations if each.type != LIGHT]
    orders = [f"{a.type}<{b.type}" for a in annotations for b in annotations if a.end <= b.start]
    types = [each.type for each in annotations]
    return frozenset([*words_of(outcome.question.text, outcome.language), *languages, *types, *orders])


def words_of(text: str, code: str) -> set[str]:
    """As typed, uninflected, and with abbreviations spelt out."""
    tongue, words = language(code), [token.key for token in tokenise(text)]
    spelt_out = [
        token.key for word in words for _, full in tongue.abbreviations.get(word, ()) for token in full
    ]
    return {*words, *map(tongue.lemma, words), *spelt_out}


def needs_a_phrase(learnt: Learnt) -> bool:
    return all({WORD} in _needs(rule) for rule in learnt.rules)


def reach(changes: Iterable[Learnt]) -> Callable[[Case], bool]:
    """A new phrase can change how any question with its words is cut; a rule needs its types, in order."""
    triggers: set[Trigger] = set()
    for learnt in changes:
        needs = [[{word} for word in phrase] for phrase in phrases_of(learnt)]
        needs += [each for rule in learnt.rules if {WORD} not in (each := _needs(rule))]
        triggers.update(frozenset(map(frozenset, [{f"@{learnt.language}"}, *each])) for each in needs)
    return lambda case: any(not any(map(case.keys.isdisjoint, trigger)) for trigger in triggers)


def phrases_of(learnt: Learnt) -> Iterator[frozenset[str]]:
    """The words of each phrase that it quotes or defines."""
    patterns = [
        each for rule in learnt.rules for each in (rule.pattern, *(c.pattern for c in rule.conditions))
    ]
    tests = [part for each in patterns if each for part in patterns_in(each) if isinstance(part, Test)]
    quoted = [text for test in tests if test.type == WORD for _, text in test.features]
    for text in (*quoted, *(synonym.phrase for synonym in learnt.synonyms)):
        yield frozenset(token.key for token in tokenise(text))


def _needs(rule: Rule) -> list[set[str]]:
    parts = rule.pattern.parts if isinstance(rule.pattern, Sequence) else (rule.pattern,)
    held = []
    for part in filter(None, parts):
        label = part.label if isinstance(part, Labelled) else None
        patterns = [part, *(each.pattern for each in rule.conditions if each.wanted and each.label == label)]
        held += [types for types in map(_one_of, patterns) if types][:1]
    return held + [{f"{a}<{b}" for a in first for b in second} for first, second in combinations(held, 2)]


def _one_of(pattern: Pattern) -> set[str]:
    """Types of which every match holds at least one; none if that cannot be said."""
    if isinstance(pattern, Choice):
        options = [_one_of(option) for option in pattern.options]
        return set().union(*options) if all(options) else set()
    return set(sorted(test.type for test in required_by(pattern))[-1:])
