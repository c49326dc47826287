"""Everything that answering needs: the facts, the rules and what has been taught."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from core.engine import Engine
from core.outcome import Outcome, Question
from kb.datasets import current_facts
from kb.datasets.spare import last_good_facts
from kb.facts import Facts
from kb.sources import Progress
from kb.taught.answers import Confirmed
from kb.taught.notebook import Notebook
from kb.taught.overrides import corrected
from kb.taught.trees import Trees, grow, grown_further

if TYPE_CHECKING:
    from kb.recall import Recall


class Trained(NamedTuple):
    fingerprint: str  # of its examples
    model: "Recall"


@dataclass(frozen=True)
class Knowledge:
    """Never changed in place: new data or a new rule makes a new one, which takes over between questions."""

    facts: Facts  # as loaded; `replace(knowledge, facts=...)` keeps all that was taught
    rules: Trees
    notebook: Notebook = field(default_factory=Notebook)
    recall: Trained | None = None  # it may lag behind the notebook
    seeded: bool = True  # whether the trees start from the seed rules or from the default rules alone

    @classmethod
    def load(cls, path: Path | None, db: Path | None = None, progress: Progress | None = None) -> Self:
        """The data at the path, or the bundled university, with the seed rules and no lessons yet."""
        return cls(current_facts(path, db, progress), grow())

    @classmethod
    def last_good(cls, path: Path | None, db: Path, progress: Progress | None = None) -> Self:
        """As `load`, for the running bot, which a file that has gone bad must not keep from starting."""
        return cls(last_good_facts(path, db, progress), grow())

    def taught(self, notebook: Notebook) -> Self:
        known = len(self.notebook.learnt)
        if notebook.learnt[:known] == self.notebook.learnt:
            rules = grown_further(self.rules, notebook.learnt[known:])
        else:
            rules = grow(tuple(notebook.learnt), seeded=self.seeded)
        return replace(self, rules=rules, notebook=notebook)

    @cached_property
    def corrected(self) -> Facts:
        """The facts with the experts' corrections."""
        overrides = tuple((entry.lesson.fact, entry.was) for entry in self.notebook.live if entry.lesson.fact)
        return corrected(self.facts, overrides) if overrides else self.facts

    @cached_property
    def confirmed(self) -> Confirmed:
        return Confirmed(self.notebook, replace(self.facts.data, written=self.facts.written))

    @property
    def public(self) -> Engine:
        return self.corrected.public

    @property
    def staff(self) -> Engine:
        return self.corrected.staff

    def ask(self, question: Question, staff: bool = False) -> Outcome:
        engine = self.staff if staff else self.public
        if exact := self.confirmed.exact(question, engine):
            return exact
        if self.recall is None or self.confirmed.is_case(question.text):
            return engine.ask(question, self.rules)
        own = engine.ask(replace(question, picks=()), self.rules)
        if recalled := self.confirmed.recalled(question, own, self.recall.model, self.rules):
            return recalled
        return engine.ask(question, self.rules) if question.picks else own
