import asyncio
from dataclasses import replace

import pytest

from bot.conversation import router
from bot.conversation.events import Press, Sender
from bot.conversation.jobs import run_job
from kb.facts import Facts
from kb.privacy import STAFF
from kb.store.outbox import TERMINAL
from kb.teaching import Desk, Lesson, State, Teacher
from tests.support.process import ADMIN, EXPERT
from tests.support.questions import (
    IDIOM,
    IDIOM_ANSWER,
    IDIOM_ELSEWHERE,
    IDIOM_IN_PLAIN_WORDS,
    PLAIN,
)

PARKING = "gửi xe đạp qua đêm được chứ"
PARKING_ANSWER = "Được, nhưng bạn cần đăng ký với bảo vệ."
GRADE = "điểm trung bình của Trần Thị Mai"
SLANG = "độ xịn của Trần Thị Mai"
GROUP = -7


@pytest.fixture(scope="module")
def private_grades(bundled_knowledge):
    facts = Facts(bundled_knowledge.facts.data, {"https://example.edu/university#gpa": STAFF}, bundled=True)
    return replace(bundled_knowledge, facts=facts)


def lessons(talk):
    return list(talk.app.knowledge.notebook.entries.values())


@pytest.mark.parametrize("reply", [IDIOM_IN_PLAIN_WORDS, IDIOM_ANSWER, "quẩy = giảng dạy"])
async def test_one_reply_and_one_tap_answer_everyone_who_waited(talk, reply):
    await talk.report(10, IDIOM)
    await talk.report(11, f"{IDIOM} ạ?")
    await talk.say(10, PLAIN)
    preview = await talk.say(EXPERT, reply, reply_to=talk.to(EXPERT)[0].id)
    assert not lessons(talk)
    saved = await talk.press(EXPERT, preview, next(iter(preview.buttons)))
    assert all(IDIOM_ANSWER in talk.to(student)[-1].text for student in (10, 11))
    assert "#1" in talk.to(ADMIN)[-1].text
    assert "Trả lời sai" in (await talk.say(12, IDIOM_ELSEWHERE)).buttons
    await talk.press(EXPERT, saved, "Undo")
    assert "Trả lời sai" not in (await talk.say(12, IDIOM_ELSEWHERE)).buttons
    assert "people: 2" in (await talk.say(EXPERT, "/review")).text


async def test_admins_get_one_notice_for_a_file_of_lessons(talk):
    file = [Lesson(IDIOM, rephrase=IDIOM_IN_PLAIN_WORDS), Lesson(PARKING, text=PARKING_ANSWER)]
    await Teacher(talk.app).learn_all(file, TERMINAL)
    for _ in range(2):
        assert await run_job(talk.app, "operator_lessons")
    await talk.say(10, PLAIN)
    [notice] = talk.to(ADMIN)
    assert "2" in notice.text and "/rules" in notice.text and not talk.to(EXPERT)


async def test_two_experts_on_one_card_make_one_lesson(talk):
    await talk.report(10, IDIOM)
    first = await talk.say(EXPERT, IDIOM_IN_PLAIN_WORDS, reply_to=talk.to(EXPERT)[0].id)
    second = await talk.say(ADMIN, PARKING_ANSWER, reply_to=talk.to(ADMIN)[0].id)
    presses = [(EXPERT, first), (ADMIN, second), (EXPERT, first)]
    events = [
        Press(chat=who, sender=Sender(who), token=said.buttons["Save and send"]) for who, said in presses
    ]
    await asyncio.gather(*(router.handle(talk.app, event) for event in events))
    await talk.deliver()
    assert len(lessons(talk)) == 1
    assert sum("Cán bộ đã xem" in said.text for said in talk.to(10)) == 1


async def test_a_stale_preview_is_checked_again(talk):
    mine = await talk.correct(EXPERT, IDIOM, IDIOM_IN_PLAIN_WORDS)
    await talk.teach(ADMIN, IDIOM, PARKING_ANSWER)
    again = await talk.press(EXPERT, mine, "Lưu")
    assert "Chưa lưu" in again.text and "mâu thuẫn" in again.text and PARKING_ANSWER in again.text
    await talk.press(EXPERT, await talk.press(EXPERT, again, "của tôi đúng"), "Lưu")
    assert [entry.state for entry in lessons(talk)] == [State.REPLACED, State.LIVE]


async def test_only_an_experts_own_reply_teaches(talk):
    refusal = await talk.say(10, IDIOM, chat=GROUP)
    for user, fields in ((10, {}), (EXPERT, {"forwarded": True}), (EXPERT, {"anonymous": True})):
        said = await talk.say(user, IDIOM_IN_PLAIN_WORDS, chat=GROUP, reply_to=refusal.id, **fields)
        assert "Vì sao?" in said.buttons
    preview = await talk.correct(EXPERT, IDIOM, IDIOM_IN_PLAIN_WORDS)
    talk.app.settings = replace(talk.app.settings, experts=frozenset())
    assert await talk.press(EXPERT, preview, "Lưu") is None


async def test_a_wrong_fact_is_overridden_and_makes_no_rule(talk):
    question = "email của Lê Thị Mai"
    asked = await talk.correct(EXPERT, question, "moi@example.edu")
    saved = await talk.press(EXPERT, await talk.press(EXPERT, asked, "Dữ liệu sai"), "Lưu")
    assert "moi@example.edu" in (await talk.say(10, "cô Lê Thị Mai có email là gì?")).text
    assert not lessons(talk)[0].learnt
    await talk.press(EXPERT, saved, "Hoàn tác")
    assert "mailt@example.edu" in (await talk.say(10, question)).text


async def test_a_lesson_that_adds_nothing_is_told_so(talk):
    assert "Không có gì mới" in (await talk.correct(EXPERT, PLAIN, PLAIN)).text
    assert "không hợp lệ" in (await talk.correct(EXPERT, PLAIN, "rule x for then")).text
    await talk.teach(EXPERT, PARKING, PARKING_ANSWER)
    assert "#1" in (await talk.correct(EXPERT, PARKING, PARKING_ANSWER)).text
    assert len(lessons(talk)) == 1


async def test_a_written_answer_is_sent_only_or_kept_with_its_details(talk):
    await talk.report(10, PARKING)
    await talk.press(
        EXPERT, await talk.say(EXPERT, PARKING_ANSWER, reply_to=talk.to(EXPERT)[0].id), "Send only"
    )
    assert PARKING_ANSWER in talk.to(10)[-1].text and not lessons(talk)
    preview = await talk.correct(EXPERT, f"{PARKING} xe Nam", PARKING_ANSWER)
    for label, text in (("Sửa câu hỏi", PARKING), ("Tiêu đề", "Gửi xe"), ("Hạn dùng", "31/12/2099")):
        preview = await talk.say(EXPERT, text, reply_to=(await talk.press(EXPERT, preview, label)).id)
    await talk.press(EXPERT, preview, "Lưu")
    written = talk.app.knowledge.notebook.written[1]
    assert (lessons(talk)[0].case.question, written.title, written.expires.year) == (PARKING, "Gửi xe", 2099)
    assert PARKING_ANSWER in (await talk.say(11, PARKING)).text


async def test_an_answer_about_the_asker_is_never_kept(talk):
    await talk.report(10, "em còn nợ môn nào?")
    preview = await talk.say(EXPERT, "Em còn nợ Giải tích 2 nhé.", reply_to=talk.to(EXPERT)[0].id)
    assert not any("Save" in label for label in preview.buttons)
    await talk.press(EXPERT, preview, "Send only")
    assert "Giải tích 2" in talk.to(10)[-1].text
    assert not lessons(talk) and not await talk.app.db.rows("SELECT 1 FROM drafts")


@pytest.mark.parametrize(
    ("question", "reply"),
    [(SLANG, GRADE + "?"), (SLANG, "3,85"), (GRADE, GRADE + "?"), (GRADE, "Bạn ấy được 3.85 nhé bạn.")],
)
async def test_nothing_staff_only_reaches_a_student_or_a_group(talk, private_grades, question, reply):
    talk.app.knowledge = private_grades
    talk.app.settings = replace(talk.app.settings, experts_group=GROUP)
    await talk.report(10, question)
    await talk.say(EXPERT, reply, chat=GROUP, reply_to=talk.to(GROUP)[0].id)
    for said in list(talk.said):
        if "Save and send" in said.buttons:
            await talk.press(EXPERT, said, "Save and send")
    shown = "".join(said.text for said in talk.said if said.chat in (10, GROUP))
    assert talk.to(EXPERT), "the preview belongs in private"
    assert "3,85" not in shown and "3.85" not in shown


async def test_with_approval_students_wait_for_an_admin_in_any_process(talk):
    await talk.press(ADMIN, await talk.say(ADMIN, "/approval"), "Require")
    await talk.report(10, IDIOM)
    preview = await talk.say(EXPERT, IDIOM_IN_PLAIN_WORDS, reply_to=talk.to(EXPERT)[0].id)
    assert "approves" in (await talk.press(EXPERT, preview, "Save")).text
    assert "Duyệt" in talk.to(ADMIN)[-1].buttons and IDIOM_ANSWER not in talk.to(10)[-1].text
    elsewhere = Teacher(Desk(talk.app.db, talk.app.knowledge))
    await elsewhere.apply(await elsewhere.approve(1), ADMIN)
    for _ in range(2):
        await run_job(talk.app, "waiting_students")
    await talk.deliver()
    assert sum(IDIOM_ANSWER in said.text and "Cán bộ" in said.text for said in talk.to(10)) == 1


async def test_a_suggested_pick_is_taught_only_by_an_expert(talk):
    misspelt = "Đặng Văn Hừng quê ở đâu"
    for student in range(10, 15):
        await talk.press(student, await talk.say(student, misspelt), "Đặng")
    await talk.press(EXPERT, await talk.press(EXPERT, talk.to(EXPERT)[0], "Dạy bot"), "Save")
    assert "Trả lời sai" in (await talk.say(20, misspelt)).buttons


async def test_a_written_answer_returns_to_the_queue_when_its_data_changes(talk):
    async def change_email(person):
        asked = await talk.correct(ADMIN, f"email của {person}", "moi@example.edu")
        await talk.press(ADMIN, await talk.press(ADMIN, asked, "Dữ liệu sai"), "Lưu")
        await run_job(talk.app, "outdated")
        await talk.deliver()
        return [said for said in talk.to(EXPERT) if "vừa thay đổi" in said.text]

    await talk.teach(ADMIN, PARKING, "Bạn viết thư cho cô Lê Thị Mai nhé.")
    await run_job(talk.app, "outdated")
    assert not await change_email("Trần Văn Hùng")
    [card] = await change_email("Lê Thị Mai")
    await talk.say(EXPERT, "/review")
    assert "has changed" in talk.to(EXPERT)[-2].text
    await talk.press(EXPERT, card, "Vẫn đúng")
    await run_job(talk.app, "outdated")
    assert "No questions" in (await talk.say(EXPERT, "/review")).text
