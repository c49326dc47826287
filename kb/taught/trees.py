"""The seed trees with the taught rules in them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from core.rules.syntax import RuleError
from core.rules.tree import RuleBase
from kb.seed import CODES, seed_rules
from kb.taught.notebook import Learnt

Trees = Mapping[str, RuleBase]  # by language


def grow(taught: Iterable[Learnt] = (), *, seeded: bool = True) -> Trees:
    """A rule that has lost its parent is left out, until its lesson is checked again."""
    trees = {code: RuleBase(seed_rules(code) if seeded else ()) for code in CODES}
    for learnt in taught:
        with suppress(RuleError):
            _add(trees[learnt.language], learnt)
    return trees


def extended(trees: Trees, learnt: Learnt) -> Trees:
    """A copy with one more lesson. Raises RuleError."""
    new = trees[learnt.language].copy({rule.goal for rule in learnt.rules})
    _add(new, learnt)
    return {**trees, learnt.language: new}


def _add(base: RuleBase, learnt: Learnt) -> None:
    for rule in learnt.rules:
        base.add(rule)
    for phrase, meaning in learnt.synonyms:
        base.add_synonym(phrase, meaning)
