from dataclasses import replace

import pytest

from bot.conversation.jobs import run_job
from tests.support.process import ADMIN, EXPERT
from tests.support.questions import PLAIN

FEES = "thủ tục bảo lưu kết quả ra sao"
PARKING = "gửi xe đạp qua đêm được chứ"
GROUP = -7


async def test_repeats_make_one_card_that_names_nobody(talk):
    assert "đã chuyển" in (await talk.report(4321, FEES)).text
    await talk.report(11, f"Dạ cho em hỏi {FEES.upper()} ạ?")
    assert "đang chờ" in (await talk.report(11, FEES)).text
    [card], [_] = talk.to(EXPERT), talk.to(ADMIN)
    assert FEES in card.text and "4321" not in card.text
    assert "people: 2" in (await talk.say(EXPERT, "/review")).text


@pytest.mark.parametrize(
    "question", ["em còn nợ môn nào?", "điểm của em bao nhiêu", "khi nào em được ra trường"]
)
async def test_questions_about_the_asker_are_never_merged(talk, question):
    for student in (10, 11):
        await talk.report(student, question)
    assert ["không được lưu" in card.text for card in talk.to(EXPERT)] == [True, True]


async def test_review_goes_from_most_asked_to_unreported(talk):
    for student in (10, 11, 12):
        await talk.say(student, PARKING)
    await talk.report(10, PLAIN)
    await talk.report(10, FEES)
    await talk.report(11, FEES)
    first = await talk.say(EXPERT, "/review")
    await talk.press(EXPERT, first, "Dismiss")
    second = await talk.press(EXPERT, first, "Next")
    third = await talk.press(EXPERT, second, "Next")
    assert FEES in first.text and PLAIN in second.text and PARKING in third.text
    assert "được hiểu là" in second.text
    assert "last one" in (await talk.press(EXPERT, third, "Next")).text
    assert "không trả lời được" in talk.to(11)[-1].text
    assert "already" in (await talk.press(EXPERT, first, "Dismiss")).text


async def test_an_expert_asks_back_and_hears_the_reply(talk):
    await talk.report(10, FEES)
    prompt = await talk.press(EXPERT, talk.to(EXPERT)[0], "Hỏi lại")
    await talk.say(EXPERT, "Em học năm mấy?", reply_to=prompt.id)
    assert "Em học năm mấy?" in talk.to(10)[-1].text
    await talk.say(10, "năm hai ạ", reply_to=talk.to(10)[-1].id)
    assert "năm hai ạ" in talk.to(EXPERT)[-1].text


async def test_cards_and_the_digest_go_to_the_experts_group_alone(talk):
    talk.app.settings = replace(talk.app.settings, experts_group=GROUP)
    await run_job(talk.app, "digest")
    await talk.report(10, FEES)
    await run_job(talk.app, "digest")
    await talk.deliver()
    card, digest = talk.to(GROUP)
    assert FEES in digest.text and not talk.to(EXPERT)
    assert await talk.press(11, card, "Bỏ qua") is None
    assert FEES not in (await talk.say(EXPERT, "/review", chat=-8)).text


async def test_forget_takes_a_question_out_of_the_queue(talk):
    await talk.report(10, FEES)
    await talk.say(10, "/forget")
    assert "No questions" in (await talk.say(EXPERT, "/review")).text


async def test_one_student_cannot_flood_the_experts(talk):
    for number in range(8):
        await talk.report(10, f"{FEES} {number}")
    assert len(talk.to(EXPERT)) == 5
    assert "1 of 8" in "".join((await talk.say(EXPERT, "/review")).buttons)
