"""Keeping a running bot in step with its lessons, whichever process taught them."""

from datetime import timedelta

from bot.conversation.dialog import Dialog
from bot.conversation.replies import Reply
from bot.conversation.turn import Work
from kb.store.people import Role
from kb.teaching import Teacher

dialog = Dialog("taught")

MOST_NUMBERS = 20


@dialog.job("lessons", timedelta(seconds=1))
async def take_in(work: Work) -> None:
    await Teacher(work.app).refresh()


@dialog.job("recall", timedelta(seconds=1))
async def retrain(work: Work) -> None:
    await Teacher(work.app).retrain()


@dialog.job("recheck", timedelta(seconds=3))
async def recheck(work: Work) -> None:
    if broken := await Teacher(work.app).recheck():
        numbers = ", ".join(str(entry.id) for entry in broken[:MOST_NUMBERS])
        await work.tell_staff(
            Role.ADMIN, lambda locale: Reply(locale.say("taught.broken", count=len(broken), numbers=numbers))
        )
