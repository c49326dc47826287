"""After any change, every live case keeps its reading: a lesson whose case would not is taken out too."""

from collections.abc import Sequence
from dataclasses import replace

from core.rules.syntax import RuleError
from kb.knowledge import Knowledge
from kb.taught.notebook import Entry, State, Written
from kb.taught.trees import Trees, extended
from kb.teaching.cases import holds, touched


def settled(
    knowledge: Knowledge,
    changes: Sequence[Entry],
    state: State,
    cause: int | None,
    written: Written | None = None,
) -> list[Entry]:
    """The changes, then the lessons that must go with them, in that `state`."""
    changed = {entry.id: entry for entry in changes}
    while True:
        after = knowledge.taught(knowledge.notebook.updated(changed.values(), [written] if written else []))
        failing = _failing(knowledge, after, changed)
        if not failing:
            return list(changed.values())
        # Those that were there before give way first; a newcomer may only be failing because of them.
        for entry in [each for each in failing if each.id not in changed] or failing[-1:]:
            changed[entry.id] = replace(entry, state=state, cause=cause if entry.id != cause else None)


def is_sound(entry: Entry, knowledge: Knowledge) -> bool:
    """Whether its rules are in the trees and its case is read as it was."""
    if any(rule.name not in knowledge.rules[entry.learnt.language].nodes for rule in entry.learnt.rules):
        return False
    return _keeps_its_reading(entry, knowledge, knowledge.rules)


def would_be_sound(entry: Entry, knowledge: Knowledge) -> bool:
    """With its rules added last, which is far quicker than putting them back in their places."""
    try:
        rules = extended(knowledge.rules, entry.learnt)
    except RuleError:
        return False
    return _keeps_its_reading(entry, knowledge, rules)


def _keeps_its_reading(entry: Entry, knowledge: Knowledge, rules: Trees) -> bool:
    return not (entry.case and entry.case.reading) or holds(entry.case, knowledge.staff, rules)


def _failing(before: Knowledge, after: Knowledge, changed: dict[int, Entry]) -> list[Entry]:
    live = after.notebook.live
    arriving = [entry for entry in changed.values() if entry.state is State.LIVE]
    claims = {_claim(entry): entry for entry in arriving}
    suspects = {entry.id for entry in touched(live, [entry.learnt for entry in changed.values()])}
    failing = []
    for entry in live:
        rival = claims.get(_claim(entry), entry)
        if rival is not entry and _verdict(rival) != _verdict(entry):
            failing.append(entry)
        elif entry.id in changed:
            failing += [] if is_sound(entry, after) else [entry]
        elif entry.id in suspects or any(rule.parent for rule in entry.learnt.rules):
            failing += [entry] if not is_sound(entry, after) and is_sound(entry, before) else []
    return failing


def _claim(entry: Entry) -> object:
    """What the lesson is about."""
    if entry.lesson.fact:
        return entry.lesson.fact[:3]
    return entry.case.spelling if entry.case else entry.id


def _verdict(entry: Entry) -> object:
    """Two readings of one question need no comparing: only one of them can hold."""
    return entry.lesson.fact, entry.written, entry.lesson.decline
