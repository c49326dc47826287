"""A file of lessons. There is no expert to ask, so whatever needs a choice is reported as not learnt."""

import time
from collections.abc import Sequence
from dataclasses import replace

from kb.knowledge import Knowledge
from kb.taught.lessons import Lesson
from kb.taught.notebook import Entry, Written
from kb.teaching.induction.saving import learn_answers
from kb.teaching.preview import preview
from kb.teaching.verdicts import Plan, Preview, Rejected, Verdict


class Batch:
    """Lessons learnt one after another in memory, to be saved together."""

    def __init__(self, knowledge: Knowledge, author: int) -> None:
        self.knowledge = knowledge
        self._author = author
        self._entries: dict[int, Entry] = {}
        self._written: dict[int, Written] = {}

    def learn(self, lesson: Lesson) -> Verdict:
        """A question that is already read rightly becomes a case, and its verdict is still "unchanged"."""
        verdict = preview(self.knowledge, lesson, to_show=False)
        shown = verdict.case_only if isinstance(verdict, Rejected) else verdict
        if isinstance(shown, Preview):
            self.keep([shown.entry, *shown.displaced], [shown.written] if shown.written else [])
        return verdict

    def keep(self, entries: Sequence[Entry], written: Sequence[Written] = ()) -> None:
        now = time.time()
        entries = [e if e.created_at else replace(e, author=self._author, created_at=now) for e in entries]
        self._entries |= {entry.id: entry for entry in entries}
        self._written |= {answer.id: answer for answer in written}
        self.knowledge = self.knowledge.taught(self.knowledge.notebook.updated(entries, written))

    def plan(self) -> Plan:
        return Plan(
            "teach", self.knowledge.notebook.revision, [*self._entries.values()], [*self._written.values()]
        )


def learn_all(batch: Batch, lessons: Sequence[Lesson]) -> list[Verdict]:
    """A verdict for each lesson. Those that give only an answer come last, when the others can help them."""
    by_answer = {at: lesson for at, lesson in enumerate(lessons) if lesson.gives_only_an_answer}
    verdicts = {at: batch.learn(lesson) for at, lesson in enumerate(lessons) if at not in by_answer}
    verdicts |= zip(by_answer, learn_answers(batch, list(by_answer.values())), strict=True)
    return [verdicts[at] for at in range(len(lessons))]
