"""Telling the log and the admins about a fault, without repeating it or quoting anyone."""

import logging
import time
import traceback
from pathlib import Path

from bot.conversation.replies import Reply
from bot.conversation.text import code, lines
from bot.conversation.turn import Work
from kb.store import state
from kb.store.people import Role
from kb.store.upkeep import DAY

log = logging.getLogger(__name__)


async def report(work: Work, error: Exception) -> None:
    # An exception's message may quote a question, so only its kind and place are given.
    frames = traceback.extract_tb(error.__traceback__)
    fault = f"{type(error).__name__} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
    log.error("%s\n%s", fault, "".join(frames.format()).rstrip())
    log.debug("in full:", exc_info=error)
    await alert(work, "chat.fault", fault)


async def alert(work: Work, key: str, detail: str = "") -> None:
    """The admins hear of the same trouble at most once a day."""
    name = f"alerted:{key}:{detail}"
    async with work.transaction() as transaction:
        if time.time() - await state.get(transaction, name, 0) > DAY:
            work.keep(state.put(name, time.time()))
            await work.tell_staff(Role.ADMIN, lambda locale: Reply(lines(locale.say(key), code(detail))))
