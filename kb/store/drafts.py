"""Corrections that have been previewed and not yet saved. They go when their question does."""

import json
from dataclasses import dataclass, field

from kb.store.database import Reader, Statement
from kb.store.questions import new_id
from kb.taught.lessons import Lesson


@dataclass(frozen=True)
class Draft:
    question: int
    reply: str  # as the expert typed it
    lesson: Lesson
    from_card: bool  # if so, it is void once another expert has settled the card
    id: int = field(default_factory=new_id)


def save(draft: Draft) -> Statement:
    return Statement(
        "INSERT OR IGNORE INTO drafts SELECT ?, id, ?, ?, ? FROM questions WHERE id = ?",
        (draft.id, draft.reply, json.dumps(draft.lesson.to_json()), draft.from_card, draft.question),
    )


async def find(db: Reader, draft: int) -> Draft | None:
    row = await db.row("SELECT * FROM drafts WHERE id = ?", draft)
    if row is None:
        return None
    lesson = Lesson.from_json(json.loads(row["lesson"]))
    return Draft(row["question"], row["reply"], lesson, bool(row["from_card"]), draft)


def discard(draft: Draft) -> Statement:
    """With every other reading of the same reply."""
    return Statement("DELETE FROM drafts WHERE question = ? AND reply = ?", (draft.question, draft.reply))
