import io
import time

import openpyxl
import pytest
from PIL import Image

from bot.conversation.events import Upload
from bot.rulelog import times
from kb.teaching import State
from tests.support.office import office
from tests.support.process import ADMIN, EXPERT
from tests.support.questions import IDIOM, IDIOM_ELSEWHERE, IDIOM_IN_PLAIN_WORDS, PLAIN, UNKNOWN

FORMULA = '=HYPERLINK("x") xe đạp \x07'


@pytest.fixture(autouse=True)
async def one_lesson(talk):
    await talk.teach(EXPERT, IDIOM, IDIOM_IN_PLAIN_WORDS)


def states(talk):
    return [entry.state for entry in talk.app.knowledge.notebook.entries.values()]


async def test_the_list_is_paged_searched_and_counts_uses(talk):
    for number in range(6):
        await talk.teach(ADMIN, f"thủ tục số {number} ra sao", f"Bạn xem mục {number} của sổ tay nhé.")
    await talk.report(10, IDIOM_ELSEWHERE)
    first = await talk.say(ADMIN, "/rules")
    assert "#7" in first.text and "#1" in (await talk.press(ADMIN, first, "Tiếp")).text
    for command in ("/rules quay", f"/lessons {EXPERT}"):
        found = (await talk.say(ADMIN, command)).text
        assert "Có 1 bài" in found and f"User {EXPERT}" in found and "1 lần · Bị báo sai 1 lần" in found


async def test_a_change_is_shown_first_and_checked_again_if_stale(talk):
    plan = await talk.press(ADMIN, await talk.say(ADMIN, "/rule 1"), "Disable")
    assert "Now: Lê Thị Mai" in plan.text and states(talk) == [State.LIVE]
    await talk.teach(EXPERT, UNKNOWN.replace("nhà tôi ", ""), "không trả lời")
    again = await talk.press(ADMIN, plan, "Confirm")
    assert states(talk)[0] is State.LIVE
    await talk.press(ADMIN, again, "Confirm")
    assert states(talk)[0] is State.DISABLED
    await talk.press(ADMIN, await talk.press(ADMIN, await talk.say(ADMIN, "/rule #1"), "Enable"), "Confirm")
    assert states(talk)[0] is State.LIVE


async def test_roll_back_and_import(talk):
    await talk.say(ADMIN, "/export")
    talk.files["export"] = talk.to(ADMIN)[-2].outgoing.file.content.replace("quẩy".encode(), b"xoa")
    assert "Give a date" in (await talk.say(ADMIN, "/rollback yesterday")).text
    earlier = times.written(time.time() - 60, talk.app.settings)
    await talk.press(ADMIN, await talk.say(ADMIN, f"/rollback {earlier}"), "Confirm")
    assert State.LIVE not in states(talk)
    await talk.press(ADMIN, await talk.say(ADMIN, "/import", upload=Upload("a.txt", 1, "export")), "Confirm")
    assert states(talk)[1:] == [State.LIVE]


async def test_a_written_answer_is_edited_and_its_question_erased(talk):
    await talk.teach(EXPERT, "gửi xe đạp qua đêm được chứ", "Được nhé bạn.")
    prompt = await talk.press(EXPERT, await talk.say(EXPERT, "/rule 2"), "Sửa câu trả lời")
    await talk.press(EXPERT, await talk.say(EXPERT, "Không được nữa.", reply_to=prompt.id), "Xác nhận")
    assert "Không được nữa." in (await talk.say(10, "gửi xe đạp qua đêm được chứ")).text
    await talk.press(ADMIN, await talk.press(ADMIN, await talk.say(ADMIN, "/rule 2"), "Erase"), "Confirm")
    assert "xe đạp" not in (await talk.say(ADMIN, "/rule 2")).text


async def test_users_text_stays_text_in_the_spreadsheet(talk):
    await talk.teach(EXPERT, FORMULA, "Được nhé bạn.")
    book = openpyxl.load_workbook(io.BytesIO((await talk.say(ADMIN, "/export")).outgoing.file.content))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=")] == ["s"]


@pytest.mark.parametrize("subject", ["", "en", "yes-no"])
async def test_a_picture_fits_a_phone(talk, subject):
    picture = Image.open(io.BytesIO((await talk.say(EXPERT, f"/tree {subject}")).outgoing.file.content))
    assert picture.width == 800 and 300 < picture.height < 1800


async def test_stats_give_shares_failures_and_the_shape_of_the_tree(talk):
    await talk.say(10, PLAIN)
    await talk.say(10, PLAIN)
    await talk.report(10, "thủ tục abc xyz")
    text = (await talk.say(ADMIN, "/stats")).text
    assert all(part in text for part in ("days: 4", "Answered: 2 (50%)", "Reported: 1", "1 × thủ tục abc"))
    assert "Layer 1" in text and "Normal" in text


@pytest.mark.parametrize("command", ["/rules", "/rule 1", "/tree", "/stats", "/export", "/review"])
async def test_students_see_none_of_it(talk, command):
    said = await talk.say(10, command)
    assert said.text == talk.app.locale("en").say("chat.not_allowed")


async def test_an_export_of_no_lessons_says_so_and_sends_no_empty_file(tmp_path):
    async with office(tmp_path / "new") as talk:
        said = await talk.say(ADMIN, "/export")
    assert (said.text, said.outgoing.file) == ("Lessons found: 0.", None)
