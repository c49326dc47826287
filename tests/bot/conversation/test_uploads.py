import pytest

from core.errors import InputError
from kb.datasets import Layer
from kb.datasets.uploads import propose
from kb.knowledge import Knowledge
from kb.store import datasets
from kb.teaching import Lesson, Teacher
from tests.support.office import office, save
from tests.support.process import ADMIN, EXPERT

STUDENT = 777
FEE = "lệ phí của câu lạc bộ Cờ vua là bao nhiêu?"
ROOM = "môn Giải tích học phòng nào?"
COURSES = [["Tên môn", "Số tín chỉ"], ["Giải tích", 4], ["Triết học", 2]]


def clubs(fee, *more):
    return "\n".join(["Tên câu lạc bộ,Lệ phí", f"Cờ vua,{fee}", "Bóng đá,70", *more])


def timetable(room):
    return [["Môn", "Thứ", "Phòng"], ["Giải tích", 2, room], ["Triết học", 5, "C9"], ["Triết học", 6, "C9"]]


async def answer(talk, question):
    return (await talk.say(STUDENT, question)).text.splitlines()[0]


async def test_a_file_is_previewed_goes_live_survives_a_restart_and_goes_back(tmp_path):
    async with office(tmp_path) as talk:
        preview = await talk.send("Câu lạc bộ.csv", clubs(50))
        for expected in ("replaces the fictional university", "Câu lạc bộ (2): Lệ phí", "able to ask"):
            assert expected in preview.text
        assert await answer(talk, FEE) != "50"
        live = await talk.press(ADMIN, preview, "Put it live")
        assert await answer(talk, FEE) == "50"
    async with office(tmp_path) as talk:
        assert await answer(talk, FEE) == "50"
        assert "university.ttl" in (await talk.press(ADMIN, live, "Go back")).text
        assert await answer(talk, "có bao nhiêu khoa?") == "4"
        assert "has changed since" in (await talk.press(ADMIN, live, "Go back")).text


async def test_a_preview_still_goes_live_after_a_restart(tmp_path):
    async with office(tmp_path) as talk:
        preview = await talk.send("Hỏi đáp.csv", "Câu hỏi,Trả lời\nThư viện mở lúc nào?,7 giờ")
        assert "• Thư viện mở lúc nào?" in preview.text
    async with office(tmp_path) as talk:
        await talk.press(ADMIN, preview, "Put it live")
        assert await answer(talk, "Thư viện mở lúc nào?") == "7 giờ"


async def test_the_preview_says_what_changes(tmp_path):
    async with office(tmp_path, save(tmp_path / "Câu lạc bộ.csv", clubs(50, "Guitar,5"))) as talk:
        text = (await talk.send("Câu lạc bộ.csv", clubs(60, "Võ thuật,9"))).text
        assert "It replaces Câu lạc bộ.csv" in text
        assert "1 added (Võ thuật); 1 removed (Guitar); 1 changed (Cờ vua)" in text


@pytest.mark.parametrize("sheet", ["TKB HK2", "Thời khóa biểu học kỳ 2", "Lịch học"])
async def test_next_terms_timetable_replaces_the_last(tmp_path, sheet):
    save(tmp_path / "data/môn.xlsx", {"Môn": COURSES})
    save(tmp_path / "data/hk1.xlsx", {"TKB HK1": timetable("A1")})
    async with office(tmp_path, tmp_path / "data") as talk:
        preview = await talk.send("mới.xlsx", {sheet: timetable("B2")})
        assert "It replaces hk1.xlsx.\nIt is served together with môn.xlsx." in preview.text
        await talk.press(ADMIN, preview, "Put it live")
        assert await answer(talk, ROOM) == "B2"
        await talk.publish("mới nữa.xlsx", {sheet: timetable("D4")})
        assert await answer(talk, ROOM) == "D4"


async def test_one_sheet_of_a_workbook_is_replaced_and_the_rest_stays(tmp_path):
    book = save(tmp_path / "khoa.xlsx", {"Môn": COURSES, "TKB HK1": timetable("A1")})
    async with office(tmp_path, book) as talk:
        preview = await talk.send("hk2.xlsx", {"TKB HK2": timetable("B2")})
        assert 'the sheet "TKB HK1" of khoa.xlsx' in preview.text
        await talk.press(ADMIN, preview, "Put it live")
        assert await answer(talk, ROOM) == "B2"
        credits = (await talk.say(STUDENT, "môn Giải tích có mấy tín chỉ?")).text
        assert credits.startswith("4\n")
        assert "Nguồn: khoa.xlsx (1" in credits
        assert "hk2.xlsx" not in credits


async def test_an_upload_beside_other_sources_is_read_once(tmp_path):
    async with office(tmp_path, save(tmp_path / "môn.xlsx", {"Môn": COURSES})) as talk:
        async with talk.app.db.transaction() as transaction:
            upload = Layer(await datasets.add_upload(transaction, clubs(50).encode()), "CLB.csv", 0)
        steps = []
        proposal = propose(talk.app.knowledge.facts, upload, None, lambda step, *_: steps.append(step))
        assert (proposal.kept, steps.count("CLB.csv")) == (["môn.xlsx"], 1)


async def test_the_admin_can_choose_what_is_replaced(tmp_path):
    async with office(tmp_path, save(tmp_path / "môn.xlsx", {"Môn": COURSES})) as talk:
        preview = await talk.press(
            ADMIN, await talk.send("Câu lạc bộ.csv", clubs(50)), "Also replace môn.xlsx"
        )
        assert "2 removed" in preview.text
        await talk.press(ADMIN, preview, "Put it live")
        assert "môn.xlsx" not in (await talk.say(ADMIN, "/data")).text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.ttl", "\n<urn:a> oops", "a.ttl, line 2"), ("a.xlsx", "no zip", "a.xlsx"), ("a.pdf", "%PDF", ".csv")],
)
async def test_a_bad_file_changes_nothing(tmp_path, name, content, cause):
    async with office(tmp_path, save(tmp_path / "Câu lạc bộ.csv", clubs(50))) as talk:
        refusal = await talk.send(name, content)
        assert cause in refusal.text
        assert not refusal.buttons
        assert await answer(talk, FEE) == "50"
        assert not await talk.app.db.rows("SELECT id FROM uploads")


async def test_only_admins_send_data(tmp_path):
    async with office(tmp_path, save(tmp_path / "Câu lạc bộ.csv", clubs(50))) as talk:
        assert not (await talk.send("Câu lạc bộ.csv", clubs(1), EXPERT)).buttons


async def test_an_outdated_preview_is_shown_again(tmp_path):
    async with office(tmp_path, save(tmp_path / "Câu lạc bộ.csv", clubs(50))) as talk:
        first = await talk.send("Câu lạc bộ.csv", clubs(60))
        await talk.publish("Câu lạc bộ.csv", clubs(65))
        assert "Preview" in (await talk.press(ADMIN, first, "Put it live")).text
        assert await answer(talk, FEE) == "65"


async def test_a_file_changed_on_disk_is_picked_up_unless_it_is_bad(tmp_path):
    path = save(tmp_path / "Câu lạc bộ.csv", clubs(50))
    async with office(tmp_path, path) as talk:
        assert not await talk.watch()
        save(path, clubs(60))
        assert "1 changed (Cờ vua)" in (await talk.watch())[0].text
        save(path, "")
        assert "the file is empty" in (await talk.watch())[0].text
        assert not await talk.watch()
        path.unlink()
        assert "no such file" in (await talk.watch())[0].text
        assert not await talk.watch()
        assert await answer(talk, FEE) == "60"


@pytest.mark.parametrize("in_folder", [False, True])
async def test_a_restart_with_a_bad_file_serves_the_last_good_data(tmp_path, in_folder):
    path = save(tmp_path / "data/Câu lạc bộ.csv", clubs(50))
    data = path.parent if in_folder else path
    async with office(tmp_path, data) as talk:
        save(path, clubs(60))
        await talk.watch()
    save(path, "")
    async with office(tmp_path, data) as talk:
        assert await answer(talk, FEE) == "60"
        assert "the file is empty" in (await talk.watch())[0].text
        assert not await talk.watch()
        save(path, clubs(80))
        assert "1 changed (Cờ vua)" in (await talk.watch())[0].text
    path.unlink()
    async with office(tmp_path, data) as talk:
        assert await answer(talk, FEE) == "80"
    assert len(list(tmp_path.glob("*.spare/*"))) == 1
    with pytest.raises(InputError, match="no such file"):  # another path is not stood in for
        Knowledge.last_good(tmp_path / "misspelt", tmp_path / "kbqas.sqlite3")


async def test_the_spare_copy_is_not_read_as_data(tmp_path):
    save(tmp_path / "Câu lạc bộ.csv", clubs(50))
    async with office(tmp_path, tmp_path) as talk:
        await talk.watch()
        assert [source.name for source in talk.app.knowledge.facts.data.sources] == ["Câu lạc bộ.csv"]


@pytest.mark.parametrize(("choice", "fee"), [("server's file", "80"), ("Keep the upload", "60")])
async def test_an_admin_decides_between_disk_and_upload(tmp_path, choice, fee):
    path = save(tmp_path / "Câu lạc bộ.csv", clubs(50))
    async with office(tmp_path, path) as talk:
        await talk.publish("Câu lạc bộ.csv", clubs(60))
        save(path, clubs(50))  # only touched
        assert not await talk.watch()
        save(path, clubs(80))
        (question,) = await talk.watch()
        assert await answer(talk, FEE) == "60"
        await talk.press(ADMIN, question, choice)
        assert await answer(talk, FEE) == fee
        assert not await talk.watch()


async def test_a_passed_deadline_is_said(tmp_path):
    rows = "Tên học bổng,Hạn nộp,Ngày công bố\nSao Mai,15/03/2020,20/01/2020\nVươn Lên,15/03/2049,20/01/2020"
    async with office(tmp_path, save(tmp_path / "Học bổng.csv", rows)) as talk:
        assert await answer(talk, "hạn nộp học bổng Sao Mai là khi nào?") == "15/03/2020 (đã quá hạn)"
        assert await answer(talk, "hạn nộp học bổng Vươn Lên là khi nào?") == "15/03/2049"
        assert (await talk.say(STUDENT, "học bổng Sao Mai là gì?")).text.count("đã quá hạn") == 1


async def test_the_preview_names_the_lessons_that_would_break(tmp_path):
    async with office(tmp_path, save(tmp_path / "Câu lạc bộ.csv", clubs(50))) as talk:
        teacher, question = Teacher(talk.app), "vào Cờ vua thì mất mấy xu?"
        await teacher.commit(await teacher.preview(Lesson(question, rephrase=FEE)), EXPERT)
        assert "No taught question breaks" in (await talk.send("Câu lạc bộ.csv", clubs(60))).text
        renamed = clubs(60).replace("Lệ phí", "Số ghế")
        assert f"• {question}" in (await talk.send("Câu lạc bộ.csv", renamed)).text


async def test_the_first_question_waits_for_the_written_answers(tmp_path):
    def sheet(question, answer):
        return f"Câu hỏi,Trả lời\n{question},{answer}\nMất thẻ thì làm gì?,Báo phòng công tác sinh viên"

    async def offered(question):
        said = await talk.say(STUDENT, question)
        return " ".join([said.text, *said.buttons])

    path = save(tmp_path / "Hỏi đáp.csv", sheet("Gửi xe qua đêm được không?", "Gửi xe qua đêm được"))
    async with office(tmp_path, path) as talk:
        assert "Gửi xe qua đêm được" in await offered("gửi xe qua đêm có được không ạ")
        await talk.publish(path.name, sheet("Nấu ăn trong phòng được không?", "Nấu ăn trong phòng bị cấm"))
        assert "Nấu ăn trong phòng" in await offered("nấu ăn trong phòng có được không ạ")
