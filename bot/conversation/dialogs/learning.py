"""Keeping a running bot in step with its lessons, whichever process taught them."""

from datetime import timedelta
from functools import partial

from bot.conversation import training
from bot.conversation.dialog import Dialog
from bot.conversation.replies import Reply
from bot.conversation.turn import Work
from bot.locales import Locale
from kb.store import state, teaching
from kb.store.outbox import TERMINAL
from kb.store.people import Role
from kb.teaching import Teacher

dialog = Dialog("taught")

MOST_NUMBERS = 20
ANNOUNCED = "last_lesson_announced"


@dialog.job("lessons", timedelta(seconds=1))
async def take_in(work: Work) -> None:
    await Teacher(work.app).refresh()


@dialog.job("operator_lessons", timedelta(seconds=3))
async def announce_the_operators(work: Work) -> None:
    """One notice for each file that was taught or imported at the command line."""
    db = work.app.db
    for first, last in await teaching.batches(db, TERMINAL, await state.get(db, ANNOUNCED, 0)):
        await work.tell_staff(Role.ADMIN, partial(_notice, first, last))
        work.keep(state.put(ANNOUNCED, last))


def _notice(first: int, last: int, locale: Locale) -> Reply:
    key = "taught.operator_one" if first == last else "taught.operator_many"
    return Reply(locale.say(key, count=last - first + 1, first=first, last=last))


@dialog.job("recall", timedelta(seconds=1))
async def retrain(work: Work) -> None:
    await training.retrain(work.app)


@dialog.job("recheck", timedelta(seconds=3))
async def recheck(work: Work) -> None:
    if broken := await Teacher(work.app).recheck():
        numbers = ", ".join(str(entry.id) for entry in broken[:MOST_NUMBERS])
        await work.tell_staff(
            Role.ADMIN, lambda locale: Reply(locale.say("taught.broken", count=len(broken), numbers=numbers))
        )
