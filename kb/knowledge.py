"""Everything that answering needs: the facts and the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from core.engine import Engine
from core.outcome import Outcome, Question
from core.rules.tree import RuleBase
from kb.datasets import current_facts
from kb.facts import Facts
from kb.seed import CODES, seed_rules
from kb.sources import Progress


@dataclass(frozen=True)
class Knowledge:
    """Never changed in place: new data or a new rule makes a new one, which takes over between questions."""

    facts: Facts
    rules: Mapping[str, RuleBase]  # by language

    @classmethod
    def load(cls, path: Path | None, db: Path | None = None, progress: Progress | None = None) -> Self:
        """The data at the path, or the bundled university, with the seed rules."""
        return cls(current_facts(path, db, progress), {code: RuleBase(seed_rules(code)) for code in CODES})

    @property
    def public(self) -> Engine:
        return self.facts.public

    def ask(self, question: Question, staff: bool = False) -> Outcome:
        engine = self.facts.staff if staff else self.facts.public
        return engine.ask(question, self.rules)
