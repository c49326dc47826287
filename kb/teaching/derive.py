"""From the right reading of a question to the broadest rule that gives it and changes no case."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from core.outcome import Answer, Outcome
from core.rules.syntax import RuleError
from kb.knowledge import Knowledge
from kb.taught.notebook import Case, Learnt, spelling
from kb.taught.trees import Trees, extended
from kb.teaching.alignment import NAMES, Alignment
from kb.teaching.cases import Replay, agrees, replay
from kb.teaching.patterns import Breadth, Draft, rule_drafts
from kb.teaching.synonyms import synonym_drafts

MOST_DRAFTS = 24  # of each breadth


@dataclass
class Trial:
    """The trees with one more lesson in them, and what they make of its question and of the cases."""

    learnt: Learnt
    trees: Trees
    outcome: Outcome
    replay: Replay = field(default_factory=lambda: Replay(0, []))
    narrowed: tuple[Case, ...] = ()


def derive(knowledge: Knowledge, before: Outcome, target: Answer) -> Trial | None:
    """If every rule changes a case, the narrowest, with its clashes. None if no rule gives the reading."""
    narrowed: dict[Case, None] = {}
    trial = None
    for trial in _Search(knowledge, before, target).successes():
        trial.replay = replay(knowledge, trial.trees, trial.learnt, spelling(before.question.text))
        trial.narrowed = tuple(narrowed)
        if not trial.replay.clashes:
            break
        narrowed.update(dict.fromkeys(clash.case for clash in trial.replay.clashes))
    return trial


class _Search:
    def __init__(self, knowledge: Knowledge, before: Outcome, target: Answer) -> None:
        self._knowledge = knowledge
        self._before = before
        self._target = target
        self._tried: set[Learnt] = set()

    def successes(self) -> Iterator[Trial]:
        """The drafts that give the question its reading, the broadest first."""
        analysis = self._before.analysis
        if analysis is None:
            return
        full, by_names = (Alignment(analysis, self._target, kinds) for kinds in (None, NAMES))
        for trial in self._trials(full, by_names):
            if agrees(trial.outcome, self._target):
                yield trial

    def _trials(self, full: Alignment, by_names: Alignment) -> Iterator[Trial]:
        yield from self._synonyms(full)
        yield from self._rules(full, Breadth.PHRASES)
        yield from self._rules(full, Breadth.TERMS)
        yield from self._synonyms(by_names)
        yield from self._rules(by_names, Breadth.PHRASES)
        yield from self._rules(by_names, Breadth.NAMES)
        yield from self._rules(by_names, Breadth.NOTHING)

    def _synonyms(self, alignment: Alignment) -> Iterator[Trial]:
        for learnt in synonym_drafts(alignment, self._before.language):
            yield from self._try(learnt)

    def _rules(self, alignment: Alignment, breadth: Breadth) -> Iterator[Trial]:
        language = self._before.language
        for draft in islice(rule_drafts(alignment, breadth), MOST_DRAFTS):
            for trial in self._try(draft.learnt(language)):
                yield trial
                for parent in dict.fromkeys([*_firing(trial.outcome, draft), *_firing(self._before, draft)]):
                    if parent in self._knowledge.rules[language].nodes:
                        yield from self._try(draft.learnt(language, parent))

    def _try(self, learnt: Learnt) -> Iterator[Trial]:
        if learnt in self._tried:
            return
        self._tried.add(learnt)
        try:
            trees = extended(self._knowledge.rules, learnt)
        except RuleError:  # its parts do not fit by sort, or the very rule is there already
            return
        yield Trial(learnt, trees, self._knowledge.staff.ask(self._before.question, trees))


def _firing(outcome: Outcome, draft: Draft) -> Iterator[str]:
    """The rules that conclude the draft's span now. Only as their exception is the draft reached."""
    for parse in outcome.analysis.parse.walk() if outcome.analysis and outcome.analysis.parse else ():
        start, end = parse.segments[0].start, parse.segments[-1].end
        if parse.node.rule.goal == draft.rule.goal and start < draft.span[1] and draft.span[0] < end:
            yield parse.node.rule.name
