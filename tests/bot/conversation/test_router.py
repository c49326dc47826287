from datetime import timedelta

import pytest

from bot.conversation.dialog import Dialog, combine
from bot.conversation.jobs import run_job
from bot.conversation.replies import Button
from core.errors import InputError
from kb.store import state
from kb.store.messages import About
from kb.store.people import Role
from tests.support.process import ADMIN, EXPERT

trial = Dialog()


@trial.text(Role.STUDENT)
async def offer(turn, message):
    expired = Button("expired", "count", lifetime=timedelta(0))
    turn.reply("offer", [[Button("once", "count"), expired]], about=About("offer", 7))


@trial.action("count", Role.STUDENT, once=True)
async def count(turn, data):
    async with turn.transaction() as transaction:
        turn.keep(state.put("count", await state.get(transaction, "count", 0) + 1))
        turn.reply("counted")


@trial.reply_to("offer", Role.EXPERT)
async def correct(turn, message, subject):
    turn.reply(f"corrected {subject}")


@trial.job("broken", every=timedelta(days=1))
async def broken(work):
    work.keep(state.put("half", 1))
    raise InputError("the disk is full")


@pytest.fixture(autouse=True)
def only_the_trial(talk):
    talk.app.dialogs = trial


async def test_a_button_can_expire_or_work_once(talk):
    offered = await talk.say(10, "hello")
    for label in ("expired", "once", "once"):
        await talk.press(10, offered, label)
    assert [bool(notice) for notice in talk.notices] == [True, False, True]
    assert await state.get(talk.app.db, "count") == 1


@pytest.mark.parametrize(
    ("sender", "circumstances", "corrects"),
    [
        (EXPERT, {}, True),
        (10, {}, False),
        (EXPERT, {"forwarded": True}, False),
        (EXPERT, {"anonymous": True}, False),
        (EXPERT, {"edited": True}, False),
    ],
)
async def test_only_a_plain_reply_with_the_role_reaches_its_dialog(talk, sender, circumstances, corrects):
    offered = await talk.say(10, "hello", chat=-5)
    response = await talk.say(sender, "no", chat=-5, reply_to=offered.id, **circumstances)
    assert (response.text == "corrected 7") == corrects


async def test_a_failing_job_keeps_nothing_and_is_reported_once(talk):
    assert [await run_job(talk.app, "broken") for _ in range(2)] == [False, False]
    await talk.deliver()
    [report] = talk.to(ADMIN)
    assert "the disk is full" in report.text
    assert await state.get(talk.app.db, "half") is None


def test_two_dialogs_cannot_claim_one_name():
    with pytest.raises(ValueError, match="count"):
        combine(trial, trial)
