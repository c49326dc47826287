"""From a file's `answer` lessons to entries. Each meaning is saved with a lesson that it mended."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from core.choices import terms_of
from core.errors import InputError
from core.notation import notation
from core.outcome import Answer
from kb.knowledge import Knowledge
from kb.taught.lessons import Lesson
from kb.taught.notebook import Entry, Learnt, Notebook, spelling
from kb.taught.trees import extended
from kb.teaching.alignment import unknown_tokens
from kb.teaching.cases import case_of, question_of, replay
from kb.teaching.induction.evidence import Evidence, Example
from kb.teaching.induction.passes import Learner, joined
from kb.teaching.preview import check
from kb.teaching.search import MOST_ENDINGS, endings
from kb.teaching.values import yields
from kb.teaching.verdicts import Preview, Readings, Rejected, Verdict

if TYPE_CHECKING:
    from kb.teaching.batch import Batch

MOST_SEARCHED = 8  # lessons left over; searching one by itself can take seconds


def learn_answers(batch: "Batch", lessons: Sequence[Lesson]) -> list[Verdict]:
    """A verdict for each lesson. In a file, a differing answer means a wrong reading."""
    lessons = [replace(lesson, misread=True) for lesson in lessons]
    evidence = _gathered(batch.knowledge, lessons)
    firm = _without(batch.knowledge, [each.saved for each in evidence.examples if each.saved])

    def is_safe(guess: Learnt) -> bool:
        return not replay(replace(firm, rules=evidence.trees), extended(evidence.trees, guess), guess).clashes

    learner = Learner(evidence, is_safe)
    learner.run()
    taught = _keep(batch, learner, evidence)
    examples = {id(each.lesson): each for each in evidence.examples}
    verdicts: dict[int, Verdict] = {}
    left: dict[int, Example] = {}
    for at, lesson in enumerate(lessons):
        example = examples.get(id(lesson))
        if example in taught:
            verdicts[at] = taught[example]
        elif example is None or _settled(example, batch.knowledge):
            verdicts[at] = batch.learn(lesson)
        else:
            left[at] = example
    for at, example in left.items():
        alone = (
            len(left) <= MOST_SEARCHED and example not in learner.ties and _stands_alone(example, evidence)
        )
        verdicts[at] = batch.learn(example.lesson) if alone else _not_learnt(example, learner, evidence)
    return [verdicts[at] for at in range(len(lessons))]


def _stands_alone(example: Example, evidence: Evidence) -> bool:
    """Whether no other lesson has its unknown words, so that none could disagree with a rule made from it."""

    def unknown(each: Example) -> set[str]:
        return {each.analysis.tokens[at].key for at in unknown_tokens(each.analysis)}

    return all(each is example or unknown(example).isdisjoint(unknown(each)) for each in evidence.failing)


def _gathered(knowledge: Knowledge, lessons: Sequence[Lesson]) -> Evidence:
    """The new questions, and the provisional cases, which another reading with their answer may replace."""
    evidence, seen = Evidence(knowledge.staff, knowledge.rules), set(knowledge.notebook.by_spelling)
    for lesson in lessons:
        try:
            check(lesson)
        except InputError:
            continue
        if (key := spelling(lesson.question)) not in seen and not (lesson.reading or lesson.overrule):
            seen.add(key)
            evidence.add(lesson)
    for entry in knowledge.notebook.live if evidence.failing else ():
        if entry.case and entry.lesson.gives_only_an_answer and not entry.lesson.reading:
            evidence.add(replace(entry.lesson, today=entry.case.today, choose=entry.case.choose), entry)
    evidence.examples = [each for each in evidence.examples if each.now.right or not each.saved]
    return evidence


def _without(knowledge: Knowledge, entries: Sequence[Entry]) -> Knowledge:
    left_out = {entry.id for entry in entries}
    kept = {entry.id: entry for entry in knowledge.notebook.live if entry.id not in left_out}
    return replace(knowledge, notebook=Notebook(kept))


def _keep(batch: "Batch", learner: Learner, evidence: Evidence) -> dict[Example, Preview]:
    """A meaning gets a lesson of its own where it can, so that it can be undone alone."""
    after = replace(batch.knowledge, rules=evidence.trees)
    hosts: dict[Example, list[Learnt]] = defaultdict(list)
    for support in learner.learnt:
        host = min(
            [each for each in support.mended if not each.saved] or support.mended,
            key=lambda each: (not _settled(each, after), each in hosts, len(each.analysis.tokens)),
        )
        hosts[host].append(support.guess)
    notebook, previews, entries = batch.knowledge.notebook, {}, []
    for example in evidence.examples if hosts else ():
        if (saved := example.saved) and saved.case:
            case = case_of(after.staff.ask(question_of(saved.case), after.rules))
            entries += [replace(saved, case=case)] if case != saved.case else []
    for number, (example, guesses) in enumerate(hosts.items(), notebook.next_id):
        answer = _settled(example, after)
        entries.append(Entry(number, example.lesson, joined(guesses), case_of(answer) if answer else None))
        previews[example] = Preview(example.lesson, entries[-1], notebook.revision, answer)
    batch.keep(entries)
    return previews


def _settled(example: Example, knowledge: Knowledge) -> Answer | None:
    """Its right answer, if that takes no more than saying which namesake is meant."""
    if example.now.right is None:
        return None
    things = terms_of(example.now.right).intersection(knowledge.staff.ontology.schema.types_of)
    question = replace(example.question, prefer=frozenset({*example.lesson.choose, *things}))
    outcome = knowledge.staff.ask(question, knowledge.rules)
    return outcome if isinstance(outcome, Answer) and yields(outcome, example.wanted) else None


def _not_learnt(example: Example, learner: Learner, evidence: Evidence) -> Verdict:
    trials = [evidence.trees, *(extended(evidence.trees, each) for each in learner.ties.get(example, ()))]
    answers = {
        answer.query: answer
        for trees in trials
        for answer in islice(endings(evidence.engine.ask(example.question, trees), trees), MOST_ENDINGS)
        if yields(answer, example.wanted)
    }
    if not answers:
        return Rejected(example.lesson, "no_reading")
    options = [(each, replace(example.lesson, reading=notation(each.query))) for each in answers.values()]
    return Readings(example.lesson, options)
