"""Dry runs of the changes to saved lessons."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.errors import InputError
from core.outcome import LONGEST_QUESTION, Question
from kb.knowledge import Knowledge
from kb.store.teaching import LogLine, written_from
from kb.taught.lessons import Lesson
from kb.taught.notebook import Case, Entry, State, Written, spelling
from kb.teaching.cases import case_of, indexed_anew, outcome_of, question_of, reading_of
from kb.teaching.preview import LONGEST_TEXT, preview
from kb.teaching.settling import is_sound, settled, would_be_sound
from kb.teaching.verdicts import Effect, Plan, Preview, Rejected

MOST_EFFECTS = 10


def plan(
    knowledge: Knowledge, action: str, entries: Sequence[Entry], written: Sequence[Written] = ()
) -> Plan:
    """Of the entries and written answers that differ from what is saved."""
    notebook = knowledge.notebook
    entries = [entry for entry in entries if entry != notebook.entries.get(entry.id)]
    written = [answer for answer in written if answer != notebook.written.get(answer.id)]
    after = knowledge.taught(notebook.updated(entries, written))
    edited = {answer.id for answer in written}
    shown = [*entries, *(entry for entry in notebook.live if entry.written in edited)]
    questions = [question_of(e.case) if e.case else Question(e.lesson.question) for e in shown]
    effects = [
        Effect(each.text, knowledge.ask(each, staff=True), after.ask(each, staff=True))
        for each in list(dict.fromkeys(each for each in questions if each.text))[:MOST_EFFECTS]
    ]
    return Plan(action, notebook.revision, entries, written, effects)


def withdraw(knowledge: Knowledge, number: int, action: str) -> Plan:
    """Its exceptions and the cases that need it go with it. Undoing also brings back what it replaced."""
    entry = _entry(knowledge, number)
    undoing = action == "undo"
    if entry.state is State.UNDONE or not (undoing or entry.state is State.LIVE):
        return plan(knowledge, action, [])
    changes = [replace(entry, state=State.UNDONE if undoing else State.DISABLED, cause=None)]
    changes += _taken_out_by(knowledge, number, State.REPLACED) if undoing else []
    return plan(knowledge, action, settled(knowledge, changes, State.DISABLED, number))


def restore(knowledge: Knowledge, number: int, action: str) -> Plan:
    """With the lessons that went with it. It is derived again if need be, and replaces its rivals."""
    entry = _entry(knowledge, number)
    if entry.state is State.LIVE or (action == "approve" and entry.state is not State.PENDING):
        return plan(knowledge, action, [])
    live = replace(entry, state=State.LIVE, cause=None)
    along = _taken_out_by(knowledge, number, State.DISABLED)
    changes = settled(knowledge, [live, *along], State.REPLACED, number)
    if any(each.state is not State.LIVE for each in changes) and (again := derived_again(knowledge, live)):
        changes = settled(knowledge, [again, *along], State.REPLACED, number)
    if changes[0].state is not State.LIVE:
        raise InputError(f"lesson {number} no longer gives its question the same reading; teach it anew")
    kept = {each.id for each in along}
    changes = [each for each in changes if each.state is State.LIVE or each.id not in kept]
    awaited = knowledge.notebook.written.get(entry.written or 0) if entry.state is State.PENDING else None
    return plan(knowledge, action, changes, [awaited.amended_by(entry.lesson)] if awaited else [])


def derived_again(knowledge: Knowledge, entry: Entry) -> Entry | None:
    """What its lesson would teach now, if that changes no case. The entry must not be live in `knowledge`."""
    if entry.case is None or not entry.case.reading:
        return None
    lesson = replace(
        entry.lesson, today=entry.case.today, choose=entry.case.choose, misread=True, overrule=False
    )
    verdict = preview(knowledge, replace(lesson, reading=entry.case.reading), to_show=False)
    shown = verdict.case_only if isinstance(verdict, Rejected) else verdict
    if not isinstance(shown, Preview):
        return None
    return replace(entry, learnt=shown.entry.learnt, case=shown.entry.case, state=State.LIVE, cause=None)


def recheck(knowledge: Knowledge) -> Plan:
    """After new data or a new release: a lesson that no longer holds is derived again, or set aside."""
    # All go at once, as the trees grow anew whenever a rule is taken out.
    unsound = [
        replace(each, state=State.BROKEN) for each in knowledge.notebook.live if not is_sound(each, knowledge)
    ]
    now = knowledge.taught(knowledge.notebook.updated(unsound))
    for entry in now.notebook.entries.values():
        if entry.state is State.LIVE and (not unsound or is_sound(entry, now)):
            if entry.case and entry.case.reading:
                case = indexed_anew(entry.case, now.staff, now.rules)
                if case != entry.case:  # its words are annotated differently
                    now = replace(now, notebook=now.notebook.updated([replace(entry, case=case)]))
        elif entry.state in (State.LIVE, State.BROKEN):
            now = now.taught(now.notebook.updated([replace(entry, state=State.BROKEN)]))
            live = replace(entry, state=State.LIVE)
            fits = would_be_sound(entry, now) and settled(now, [live], State.BROKEN, None) == [live]
            if mended := live if fits else derived_again(now, entry):
                now = now.taught(now.notebook.updated([mended]))
    changes = [each for each in now.notebook.entries.values() if each != knowledge.notebook.entries[each.id]]
    return plan(knowledge, "recheck", settled(knowledge, changes, State.BROKEN, None) if changes else [])


def roll_back(knowledge: Knowledge, since: Sequence[LogLine]) -> Plan:
    """Put every lesson and written answer as it was before these lines of the log."""
    entries, written = {}, {}
    for line in reversed(since):
        if line.lesson in knowledge.notebook.entries:
            entry = knowledge.notebook.entries[line.lesson]
            state = State(line.before or State.UNDONE)
            entries[entry.id] = entry if state is entry.state else replace(entry, state=state, cause=None)
        elif line.written and line.before:
            written[line.written] = written_from(line.written, line.before)
    changes = settled(knowledge, sorted(entries.values(), key=lambda each: each.id), State.DISABLED, None)
    return plan(knowledge, "roll_back", changes, list(written.values()))


def edit_written(knowledge: Knowledge, number: int, text: str | None, title: str | None) -> Plan:
    written = _written(knowledge, number)
    if text is not None and text.strip() != written.text:
        if not 0 < len(text.strip()) <= LONGEST_TEXT:
            raise InputError(f"a written answer has 1 to {LONGEST_TEXT:,} characters")
        written = replace(written, text=text.strip(), date=date.today())
    return plan(knowledge, "edit", [], [written if title is None else replace(written, title=title.strip())])


def expire_written(knowledge: Knowledge, number: int, last_day: date | None) -> Plan:
    return plan(knowledge, "expire", [], [replace(_written(knowledge, number), expires=last_day)])


def reword(knowledge: Knowledge, number: int, question: str) -> Plan:
    entry = _entry(knowledge, number)
    if entry.case is None or entry.lesson.alias:
        raise InputError(f"lesson {number} has no question to reword")
    if len(question) > LONGEST_QUESTION or not spelling(question):
        raise InputError(f"a question has 1 to {LONGEST_QUESTION:,} characters")
    if (twin := knowledge.notebook.by_spelling.get(spelling(question), entry)) is not entry:
        raise InputError(f"lesson {twin.id} already has that question")
    case = Case(question, "")
    if entry.case.reading:
        outcome = outcome_of(replace(entry.case, question=question), knowledge.staff, knowledge.rules)
        if reading_of(outcome) != entry.case.reading:
            raise InputError("the new wording is not read as the old one is")
        case = case_of(outcome, entry.case.after)
    lesson = replace(entry.lesson, question=question, rule=entry.lesson.rule and entry.learnt.text)
    return plan(knowledge, "reword", [replace(entry, lesson=lesson, case=case)])


def erase(knowledge: Knowledge, number: int) -> Plan:
    entry = _entry(knowledge, number)
    old = entry.lesson
    if old.alias:
        return plan(knowledge, "erase", [])
    lesson = (
        Lesson(rule=entry.learnt.text)
        if old.rule
        else replace(old, question="", rephrase=old.rephrase and "…")
    )
    return plan(knowledge, "erase", [replace(entry, lesson=lesson, case=None)])


def _taken_out_by(knowledge: Knowledge, number: int, state: State) -> list[Entry]:
    entries = knowledge.notebook.entries.values()
    return [
        replace(e, state=State.LIVE, cause=None) for e in entries if e.cause == number and e.state is state
    ]


def _entry(knowledge: Knowledge, number: int) -> Entry:
    if number not in knowledge.notebook.entries:
        raise InputError(f"there is no lesson {number}")
    return knowledge.notebook.entries[number]


def _written(knowledge: Knowledge, number: int) -> Written:
    if number not in knowledge.notebook.written:
        raise InputError(f"there is no written answer {number}")
    return knowledge.notebook.written[number]
