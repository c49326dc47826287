"""Teaching as the chat and the command line use it: slow work in threads, each change one transaction."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Protocol

from core.errors import InputError
from kb.knowledge import Knowledge
from kb.store import state
from kb.store import teaching as store
from kb.store.database import Database, Transaction
from kb.taught.answers import MODEL_FORMAT
from kb.taught.lessons import Lesson
from kb.taught.loading import train, with_lessons
from kb.taught.notebook import Entry, State
from kb.teaching import changes, exchange
from kb.teaching.batch import Batch, learn_all
from kb.teaching.preview import preview
from kb.teaching.surroundings import surroundings
from kb.teaching.verdicts import Plan, Preview, Verdict

BY_ITSELF = 0  # the author of what the bot changes unasked
_CHECKED = "lessons_checked_against"


class Holder(Protocol):
    """Whatever keeps the knowledge in use, such as the running bot."""

    db: Database
    knowledge: Knowledge


@dataclass
class Desk:
    db: Database
    knowledge: Knowledge


class StalePlanError(InputError):
    """Something else was changed since the dry run."""


class Teacher:
    """It keeps no state of its own, so make one wherever it is needed.

    `commit` and `apply` take the caller's transaction if there is one; call `refresh` once that has ended.
    """

    def __init__(self, holder: Holder) -> None:
        self._holder = holder

    async def refresh(self) -> Knowledge:
        """Take in what any process has taught. It costs one small query when there is nothing."""
        holder = self._holder
        while True:
            before = holder.knowledge
            after = await with_lessons(holder.db, before)
            if holder.knowledge is before:  # otherwise new data came meanwhile
                holder.knowledge = after
                return after

    async def retrain(self) -> None:
        """Bring recall up to date in a thread. The old model answers meanwhile."""
        knowledge = await self.refresh()
        trained = await asyncio.to_thread(train, knowledge)
        if trained is not knowledge.recall:
            self._holder.knowledge = replace(self._holder.knowledge, recall=trained)
            if trained:
                model = await asyncio.to_thread(trained.model.to_bytes)
                await self._holder.db.write(
                    store.keep_recall_model(
                        MODEL_FORMAT, trained.fingerprint, model, knowledge.notebook.revision
                    )
                )

    async def recheck(self) -> list[Entry]:
        """Replay every case if the data or the release has changed. Gives the lessons that this broke."""
        db = self._holder.db
        while (knowledge := await self.refresh()).notebook.entries:
            now = await asyncio.to_thread(surroundings, knowledge.facts)
            if now == await state.get(db, _CHECKED):
                break
            plan = await asyncio.to_thread(changes.recheck, knowledge)
            with suppress(StalePlanError):
                async with self._transaction(None) as transaction:
                    await self.apply(plan, BY_ITSELF, within=transaction)
                    await transaction.write(state.put(_CHECKED, now))
                return [entry for entry in plan.entries if entry.state is State.BROKEN]
        return []

    async def learn_all(self, lessons: Sequence[Lesson], author: int) -> list[Verdict]:
        """Save all that can be learnt without asking, in one transaction."""
        while True:
            batch = Batch(await self.refresh(), author)
            verdicts = await asyncio.to_thread(learn_all, batch, lessons)
            with suppress(StalePlanError):
                await self.apply(batch.plan(), author)
                return verdicts

    async def preview(self, lesson: Lesson) -> Verdict:
        return await asyncio.to_thread(preview, await self.refresh(), lesson)

    async def commit(
        self, shown: Preview, author: int, *, pending: bool = False, within: Transaction | None = None
    ) -> Entry | Verdict:
        """The saved entry; or, if another save has changed what the lesson would do, the new verdict."""
        async with self._transaction(within) as transaction:
            knowledge = await with_lessons(transaction, self._holder.knowledge)
            if knowledge.notebook.revision != shown.revision:
                again = await asyncio.to_thread(preview, knowledge, shown.lesson)
                if not isinstance(again, Preview) or again.digest != shown.digest:
                    return again
                shown = again
            entry = replace(shown.entry, author=author, created_at=time.time())
            entry = replace(entry, state=State.PENDING) if pending else entry
            entries = [entry] if pending else [entry, *shown.displaced]
            written = [shown.written] if shown.written else []
            if pending and entry.written in knowledge.notebook.written:
                written = []  # students may see that answer, so it is amended only on approval
            await store.save(transaction, knowledge.notebook, "teach", author, entries, written)
            return entry

    async def apply(self, plan: Plan, author: int, *, within: Transaction | None = None) -> None:
        """Carry out a dry run. Raises StalePlanError if it is out of date."""
        async with self._transaction(within) as transaction:
            notebook = (await with_lessons(transaction, self._holder.knowledge)).notebook
            if notebook.revision != plan.revision:
                raise StalePlanError("the lessons have changed meanwhile; try again")
            await store.save(transaction, notebook, plan.action, author, plan.entries, plan.written)

    # Each of these is a dry run, for `apply`. An unknown id raises InputError.

    async def undo(self, entry: int) -> Plan:
        """Also turns down a pending lesson."""
        return await self._plan(lambda knowledge: changes.withdraw(knowledge, entry, "undo"))

    async def disable(self, entry: int) -> Plan:
        return await self._plan(lambda knowledge: changes.withdraw(knowledge, entry, "disable"))

    async def enable(self, entry: int) -> Plan:
        return await self._plan(lambda knowledge: changes.restore(knowledge, entry, "enable"))

    async def approve(self, entry: int) -> Plan:
        return await self._plan(lambda knowledge: changes.restore(knowledge, entry, "approve"))

    async def roll_back(self, moment: float) -> Plan:
        since = await store.log(self._holder.db, since=moment)
        return await self._plan(lambda knowledge: changes.roll_back(knowledge, since))

    async def edit_written(self, written: int, *, text: str | None = None, title: str | None = None) -> Plan:
        return await self._plan(lambda knowledge: changes.edit_written(knowledge, written, text, title))

    async def expire_written(self, written: int, last_day: date | None) -> Plan:
        return await self._plan(lambda knowledge: changes.expire_written(knowledge, written, last_day))

    async def reword(self, entry: int, question: str) -> Plan:
        """Raises InputError if the new wording is not read as the old one was."""
        return await self._plan(lambda knowledge: changes.reword(knowledge, entry, question))

    async def erase(self, entry: int) -> Plan:
        """Forget the question's text for good, and keep the rule."""
        return await self._plan(lambda knowledge: changes.erase(knowledge, entry))

    async def import_text(self, text: str) -> Plan:
        return await self._plan(lambda knowledge: exchange.imported(knowledge, text))

    async def export_text(self) -> str:
        return await asyncio.to_thread(exchange.exported, (await self.refresh()).notebook)

    async def entries(self, search: str = "", *, author: int | None = None) -> list[Entry]:
        """Newest first, in every state. Each word of the search must occur, with or without diacritics."""
        return await asyncio.to_thread(exchange.search, (await self.refresh()).notebook, search, author)

    async def log(self, entry: int | None = None) -> list[store.LogLine]:
        """Oldest first."""
        return await store.log(self._holder.db, entry=entry)

    async def _plan(self, make: Callable[[Knowledge], Plan]) -> Plan:
        return await asyncio.to_thread(make, await self.refresh())

    @asynccontextmanager
    async def _transaction(self, within: Transaction | None) -> AsyncIterator[Transaction]:
        if within:
            yield within
            return
        async with self._holder.db.transaction() as transaction:
            yield transaction
        await self.refresh()
