from dataclasses import replace
from datetime import datetime

import pytest

from bot.conversation.answering import respond
from kb.store import questions
from tests.support.process import EXPERT
from tests.support.questions import AMBIGUOUS, PLAIN, UNKNOWN

FOLLOW_UP = "còn Giải tích 2 thì sao?"
OWN_CLASS = "lớp em có bao nhiêu sinh viên"


async def test_a_follow_up_uses_the_last_answer_or_the_one_replied_to(talk):
    credits = await talk.say(10, PLAIN)
    await talk.say(10, "cảm ơn")
    assert "tín chỉ của Giải tích 2" in (await talk.say(10, FOLLOW_UP)).text
    assert "tín chỉ của Học máy" in (await talk.say(10, "còn Học máy thì sao?")).text
    await talk.say(10, "ai dạy Học máy?")
    assert "tín chỉ" not in (await talk.say(10, FOLLOW_UP)).text
    again = await talk.say(10, FOLLOW_UP, reply_to=credits.id)
    assert "tín chỉ của Giải tích 2" in again.text
    assert "Giải tích 2 — số tín chỉ" in (await talk.press(10, again, "Vì sao")).text


async def test_context_reaches_no_new_question_nor_another_person(talk):
    alone = await talk.say(11, FOLLOW_UP)
    await talk.say(10, PLAIN)
    assert (await talk.say(12, FOLLOW_UP)).text == alone.text
    await talk.say(10, UNKNOWN)
    assert (await talk.say(10, FOLLOW_UP)).text == alone.text
    assert not await talk.app.db.rows("SELECT 1 FROM questions WHERE follows")


@pytest.mark.parametrize("typed", ["2", "cái thứ hai ạ", "k51", "bạn lớp dien tu vien thong"])
async def test_a_pick_may_be_typed(talk, typed):
    tapped = await talk.press(11, await talk.say(11, AMBIGUOUS), "K51")
    await talk.say(10, AMBIGUOUS)
    assert (await talk.say(10, typed)).text == tapped.text


async def test_a_new_question_is_not_taken_for_a_pick(talk):
    await talk.say(10, AMBIGUOUS)
    assert "tín chỉ" in (await talk.say(10, PLAIN)).text


async def test_a_pick_is_remembered_for_a_while_and_can_be_changed(talk):
    picked = await talk.press(10, await talk.say(10, AMBIGUOUS), "K51")
    remembered = await talk.say(10, AMBIGUOUS)
    assert remembered.text == picked.text != (await talk.say(11, AMBIGUOUS)).text
    other = await talk.press(10, await talk.press(10, remembered, "Chọn lại"), "K50")
    assert (await talk.say(10, AMBIGUOUS)).text == other.text != picked.text
    async with talk.app.db.transaction() as transaction:
        await transaction.rows("UPDATE picks SET created_at = created_at - 7200")
    assert "Có nhiều kết quả" in (await talk.say(10, AMBIGUOUS)).text


@pytest.mark.parametrize("listed", [24, 3])
async def test_the_own_class_is_asked_once(talk, monkeypatch, listed):
    monkeypatch.setattr("core.engine.MOST_OPTIONS", listed)
    await talk.say(10, OWN_CLASS)
    assert "K51 Khoa học máy tính" in (await talk.say(10, "lớp k51 khmt")).text
    assert "K51 Khoa học máy tính" in (await talk.say(10, "lớp trưởng lớp em là ai")).text
    await talk.say(10, "/forget")
    assert "K51" not in (await talk.say(10, OWN_CLASS)).text


async def test_a_pick_that_many_make_is_only_suggested(talk):
    for student in range(10, 17):
        await talk.press(student, await talk.say(student, AMBIGUOUS), "K51")
        assert len(talk.to(EXPERT)) == (student >= 14)
    assert "Gợi ý" in talk.to(EXPERT)[0].text
    assert "Có nhiều kết quả" in (await talk.say(20, AMBIGUOUS)).text


async def test_today_is_the_day_of_the_message_in_the_office_zone(talk):
    await talk.say(10, PLAIN, sent_at=datetime.fromisoformat("2026-03-01T18:00Z").timestamp())
    asked = await questions.latest(talk.app.db, 10, 10, 0)
    response = await respond(talk.app, asked, staff=False)
    assert str(response.outcome.question.today) == "2026-03-02"


@pytest.mark.parametrize("text", ["xin chào", "cảm ơn ạ"])
async def test_small_talk_has_no_buttons_and_is_not_queued(talk, text):
    talk.app.settings = replace(talk.app.settings, contact="Phòng Đào tạo")
    said = await talk.say(10, text)
    assert not said.buttons and "Phòng" not in said.text
    assert "No questions" in (await talk.say(EXPERT, "/review")).text
