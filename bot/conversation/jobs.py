"""Runs the dialogs' periodic jobs."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import timedelta

from bot.conversation.app import App
from bot.conversation.dialog import Job
from bot.conversation.failures import alert, report
from bot.conversation.turn import Work
from core.errors import InputError
from kb.store import state
from kb.store.database import StoreError

log = logging.getLogger(__name__)

REMEMBERED = timedelta(minutes=10)  # a rarer job keeps its schedule across restarts
FIRST_DELAY = 2  # seconds, so that waiting questions come first
RETRY_DELAY = 600


async def run_jobs(app: App) -> None:
    await asyncio.sleep(FIRST_DELAY)
    await asyncio.gather(*(_repeat(app, name, job) for name, job in app.dialogs.jobs.items()))


async def _repeat(app: App, name: str, job: Job) -> None:
    period = job.every.total_seconds()
    last = await state.get(app.db, f"ran:{name}", 0)
    await asyncio.sleep(min(period, last + period - time.time()))
    while True:
        succeeded = await run_job(app, name)
        await asyncio.sleep(period if succeeded else min(period, RETRY_DELAY))


async def run_job(app: App, name: str) -> bool:
    """Whether it succeeded."""
    job = app.dialogs.jobs[name]
    work = Work(app)
    try:
        await job.run(work)
        if job.every >= REMEMBERED:
            work.keep(state.put(f"ran:{name}", time.time()))
        await work.commit()
    except Exception as error:
        with suppress(StoreError):
            if isinstance(error, InputError):
                log.error("%s: %s", name, error)
                await alert(Work(app), "chat.job_failed", str(error))
            else:
                await report(Work(app), error)
        return False
    return True
