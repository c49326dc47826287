"""The seed trees with the taught rules in them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache

from core.rules.syntax import RuleError
from core.rules.tree import RuleBase
from kb.seed import CODES, seed_rules
from kb.taught.notebook import Learnt

Trees = Mapping[str, RuleBase]  # by language


@lru_cache(maxsize=1)  # a change is worked out, shown, and made
def grow(taught: tuple[Learnt, ...] = (), *, seeded: bool = True) -> Trees:
    return _with_all({code: RuleBase(seed_rules(code) if seeded else ()) for code in CODES}, taught)


def grown_further(trees: Trees, more: Sequence[Learnt]) -> Trees:
    """What `grow` would give with these lessons at the end, without compiling the other rules again."""
    twins = dict(trees)
    for code in {learnt.language for learnt in more}:
        twins[code] = trees[code].copy({rule.goal for learnt in more for rule in learnt.rules})
        # A copy's phrases lie over the original's, and with each lesson that pile would get slower to search.
        phrases = twins[code].phrases = copy(trees[code].phrases)
        vars(phrases).update({name: copy(index) for name, index in vars(phrases).items()})
    return _with_all(twins, more)


def extended(trees: Trees, learnt: Learnt) -> Trees:
    """A copy in which to try one more lesson. Raises RuleError."""
    new = trees[learnt.language].copy({rule.goal for rule in learnt.rules})
    _add(new, learnt)
    return {**trees, learnt.language: new}


def _with_all(trees: Trees, taught: Sequence[Learnt]) -> Trees:
    """A rule that has lost its parent is left out, until its lesson is checked again."""
    for learnt in taught:
        with suppress(RuleError):
            _add(trees[learnt.language], learnt)
    return trees


def _add(base: RuleBase, learnt: Learnt) -> None:
    for rule in learnt.rules:
        base.add(rule)
    for phrase, meaning in learnt.synonyms:
        base.add_synonym(phrase, meaning)
