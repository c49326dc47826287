"""Teaching: lesson -> preview -> commit, and every later change to what was taught. Start at `Teacher`.

verdict = await Teacher(app).preview(Lesson(question, rephrase="..."))
if isinstance(verdict, Preview):
    saved = await Teacher(app).commit(verdict, author)

A lesson survives in a button or a table as `lesson.to_json()`; a preview is made again from it.
"""

from kb.store.teaching import LogLine
from kb.taught.lessons import Fact, Lesson
from kb.taught.notebook import Case, Entry, Gist, Learnt, Notebook, State, Synonym, Written
from kb.teaching.describe import place_of, rule_text
from kb.teaching.exchange import full_lesson
from kb.teaching.teacher import Desk, StalePlanError, Teacher
from kb.teaching.verdicts import (
    Clash,
    Contradiction,
    Disagreement,
    Effect,
    Place,
    Plan,
    Preview,
    Readings,
    Rejected,
    Verdict,
)

__all__ = [
    "Case",
    "Clash",
    "Contradiction",
    "Desk",
    "Disagreement",
    "Effect",
    "Entry",
    "Fact",
    "Gist",
    "Learnt",
    "Lesson",
    "LogLine",
    "Notebook",
    "Place",
    "Plan",
    "Preview",
    "Readings",
    "Rejected",
    "StalePlanError",
    "State",
    "Synonym",
    "Teacher",
    "Verdict",
    "Written",
    "full_lesson",
    "place_of",
    "rule_text",
]
