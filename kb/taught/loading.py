"""Bringing the knowledge up to date with the database."""

import asyncio
from dataclasses import replace
from pathlib import Path

from kb.knowledge import Knowledge, Trained
from kb.store import teaching as store
from kb.store.database import Reader, open_database
from kb.taught.answers import MODEL_FORMAT


async def with_lessons(db: Reader, knowledge: Knowledge) -> Knowledge:
    """The same object if nothing has been taught since, which takes one small query to tell."""
    notebook = await store.load(db, knowledge.notebook)
    if notebook is knowledge.notebook:
        return knowledge
    if not knowledge.notebook.revision and (stored := await store.recall_model(db, MODEL_FORMAT)):
        knowledge = replace(knowledge, recall=await asyncio.to_thread(_read, *stored))
    return await asyncio.to_thread(knowledge.taught, notebook)


def train(knowledge: Knowledge) -> Trained | None:
    """The model in use if it is up to date. Otherwise this takes seconds, with thousands of cases."""
    confirmed = knowledge.confirmed
    if not confirmed.examples:
        return None
    if knowledge.recall and knowledge.recall.fingerprint == confirmed.fingerprint:
        return knowledge.recall
    from kb.recall import Example, Recall  # numpy is slow to import

    return Trained(confirmed.fingerprint, Recall.train(Example(*each) for each in confirmed.examples))


def as_taught(knowledge: Knowledge, db: Path) -> Knowledge:
    """For a command that only answers. It makes no database if there is none."""

    async def read() -> Knowledge:
        async with open_database(db) as database:
            return await with_lessons(database, knowledge)

    current = asyncio.run(read()) if db.exists() else knowledge
    return replace(current, recall=train(current))


def _read(fingerprint: str, model: bytes) -> Trained:
    from kb.recall import Recall

    return Trained(fingerprint, Recall.from_bytes(model))
