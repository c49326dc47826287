"""The seed trees with the taught rules in them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from core.annotate.annotation import Constant
from core.annotate.phrasebook import Hit, Lattice, Phrasebook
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
    """A copy with one more lesson, made far faster than by growing it. Raises RuleError."""
    old, new = trees[learnt.language], RuleBase()
    new.phrases, new.preferences = _Layer(old.phrases), old.preferences
    if not learnt.text:
        new.nodes = old.nodes
    for name, node in old.nodes.items() if learnt.text else ():
        if node.parent:
            parent = new.nodes[node.parent.rule.name]
            new.nodes[name] = replace(node, parent=parent, exceptions=[], _by_phrase={})
            parent.attach(new.nodes[name])
    _add(new, learnt)
    return {**trees, learnt.language: new}


def _add(base: RuleBase, learnt: Learnt) -> None:
    for rule in learnt.rules:
        base.add(rule)
    for phrase, meaning in learnt.synonyms:
        base.add_synonym(phrase, meaning)


class _Layer(Phrasebook[Constant]):
    def __init__(self, below: Phrasebook[Constant]) -> None:
        super().__init__()
        self._below = below

    def scan(self, lattice: Lattice) -> Iterator[Hit[Constant]]:
        yield from (hits := list(self._below.scan(lattice)))
        yield from (hit for hit in super().scan(lattice) if hit not in hits)
