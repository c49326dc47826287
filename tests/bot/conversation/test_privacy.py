"""An admin's toggles, and that nothing a student reads depends on a staff-only value."""

import random

import pytest

from bot.conversation.jobs import run_job
from kb.privacy import PUBLIC, STAFF
from kb.sources.vocabulary import SHEETS
from kb.store import datasets
from kb.store.database import open_database
from kb.teaching.secrets import secrets_in
from ontologies import UNIVERSITY
from tests.support.office import office, save
from tests.support.process import ADMIN, EXPERT

STUDENT = 777
NAMES = ["Lê Văn An", "Trần Thị Bình", "Vũ Hùng", "Phạm Thu Hà", "Đỗ Minh Khoa", "Ngô Lan Chi"]
MARK = "điểm của Lê Văn An là bao nhiêu?"


async def test_an_admin_opens_a_list_and_then_a_column(tmp_path):
    path = save(tmp_path / "Sinh viên.csv", "Họ tên,Lớp,Điểm\nLê Văn An,K65,8\nVũ Thị Hà,K66,9")
    async with office(tmp_path, path) as talk:
        assert (await talk.say(EXPERT, MARK)).text.startswith("8")
        assert not (await talk.say(EXPERT, f"/ask {MARK}", chat=-5)).text.startswith("8")
        screen = await talk.press(ADMIN, await talk.say(ADMIN, "/privacy"), "🔒 Sinh viên")
        screen = await talk.press(ADMIN, screen, "Open the list")
        assert (await talk.say(STUDENT, "có bao nhiêu sinh viên?")).text.startswith("2")
        assert not (await talk.say(STUDENT, MARK)).text.startswith("8")
        for _ in range(2):
            assert "👁 Điểm" in (await talk.press(ADMIN, screen, "🔒 Điểm")).buttons
    async with office(tmp_path, path) as talk:
        assert (await talk.say(STUDENT, MARK)).text.startswith("8")
        preview = await talk.send("Sinh viên.csv", "Họ tên,Điểm,Điểm mới\nLê Văn An,8,7\nVũ Thị Hà,9,6")
        assert "Staff-only\n• Sinh viên: Điểm mới" in preview.text


async def test_playing_with_the_fictional_university_opens_nothing_in_a_copy(tmp_path):
    async with office(tmp_path) as talk:
        screen = await talk.press(ADMIN, await talk.say(ADMIN, "/privacy"), "Next")
        screen = await talk.press(ADMIN, await talk.press(ADMIN, screen, "👁 student"), "Hide the whole list")
        await talk.press(ADMIN, screen, "Open the list")
        preview = await talk.send("ours.ttl", UNIVERSITY.read_text("utf-8"))
        assert "• student: all of it" in preview.text


def workbook(draw, listed):
    """Public cells are fixed. Every other follows the draw, as do the students unless they are `listed`."""
    names = NAMES if listed else draw.sample(NAMES, draw.randint(2, 6))
    codes = [f"SV{code:03}" for code in draw.sample(range(12), len(names))]

    def born():
        return f"{draw.randint(13, 28)}/{draw.randint(1, 12)}/19{draw.randint(70, 72)}"

    def mark():
        return draw.choice([2, 3, 3.5, None])

    return {
        "Sinh viên": [
            ["MSSV", "Họ tên", "Lớp", "Điểm", "Quê quán"],
            *(
                [code, name, draw.choice(["K65", "K66"]), mark() if at else 3, draw.choice(["Huế", "Hà Nội"])]
                for at, (code, name) in enumerate(zip(codes, names, strict=True))
            ),
        ],
        "Nợ học phí": [
            ["MSSV", "Số tiền"],
            *([code, draw.randrange(10**6)] for code in draw.sample(codes, 2)),
        ],
        "Lớp": [
            ["Tên lớp", "Sĩ số", "Lớp trưởng"],
            ["K65", 30, draw.choice(names)],
            ["K66", 40, draw.choice([*names, None])],
        ],
        "Giảng viên": [
            ["Họ tên", "Ngày sinh", "Ghi chú", "Email", "Lương"],
            *(
                [name, born(), draw.choice("AB"), mail, draw.choice([7, 8.5, "9 tháng"])]
                for name, mail in [("Vũ Hùng", "a@x.vn"), ("Vũ Hùng", "b@x.vn"), ("Mai Thị Yến", "c@x.vn")]
            ),
        ],
        "Lịch thi": [
            ["Lớp", "Phòng", "Thứ"],
            *([group, f"A{draw.randrange(2)}", day] for group, day in [("K65", 2), ("K65", 2), ("K66", 3)]),
        ],
    }


def ontology(draw, listed):
    people = list(enumerate(NAMES)) if listed else draw.sample(list(enumerate(NAMES)), draw.randint(2, 6))
    students = "".join(
        f""":s{number} a :SinhVien; rdfs:label "{name}"; :diem {draw.choice([2, 3.5])};
            :lop :K6{draw.choice("56")}; :queQuan :{draw.choice(["Hue", "HaNoi", "Vinh"])} ."""
        for number, name in people
    )
    lecturers = "".join(
        f"""[] a :GiangVien; rdfs:label "Vũ Hùng"; :email "{mail}@x.vn"; :luong {draw.randrange(3)};
            :diaChiNha [ a :DiaChi; :duong "Số {draw.randrange(9)}" ] ."""
        for mail in "ab"
    )
    labels = {
        "SinhVien": "sinh viên",
        "GiangVien": "giảng viên",
        "Lop": "lớp",
        "Tinh": "tỉnh",
        "DiaChi": "địa chỉ",
    }
    labels |= {"diem": "điểm", "queQuan": "quê quán", "luong": "lương", "lopTruong": "lớp trưởng"}
    return f"""
        @prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        {"".join(f':{term} rdfs:label "{label}" . ' for term, label in labels.items())}
        :queQuan rdfs:range :Tinh . :truSo rdfs:range :DiaChi . :duong rdfs:domain :DiaChi .
        :K65 a :Lop; :siSo 30; :lopTruong :s{draw.choice(people)[0]}; :truSo [ :duong "Lê Lợi" ] .
        :K66 a :Lop; :siSo 40 . :Hue a :Tinh . {students} {lecturers}
    """


QUESTIONS = """/start
    có bao nhiêu sinh viên | liệt kê các sinh viên | Lê Văn An là ai | Lê Văn Ann là ai | bạn Hà học lớp nào
    điểm của Lê Văn An | sinh viên nào có điểm cao nhất | có bao nhiêu sinh viên có điểm trên 3 | ai quê ở Huế
    điểm trung bình của sinh viên lớp K65 | Lê Văn An có học lớp K65 không | SV003 là ai | Vinh là gì
    ai nợ học phí | Lê Văn An có nợ học phí không | tổng số tiền nợ học phí | lớp nào có nhiều sinh viên nhất
    lớp trưởng lớp K66 là ai | lớp nào không có lớp trưởng | K66 là gì | sĩ số lớp K65 | còn K66
    Vũ Hùng là ai | email của thầy Hùng | lương của Vũ Hùng | giảng viên nào lớn tuổi nhất | lương là gì
    giảng viên nào sinh năm 1971 | giảng viên nào cao nhất | giảng viên là gì | sinh viên là gì
    có bao nhiêu lịch thi | liệt kê lịch thi | lớp K65 thi thứ mấy | lớp nào thi phòng A1 | lớp K65 thi ở đâu
    có bao nhiêu tỉnh | liệt kê các địa chỉ | Số 3 là gì | who is Vũ Hùng | how many students are there"""
OPENED = {SHEETS + "sinh-vien": PUBLIC, "urn:x:SinhVien": PUBLIC}
CLOSED = {SHEETS + "lich-thi#phòng": STAFF}


async def ask_all(talk, questions, first_user):
    """Ask each question, and press each option and "Why?"."""
    for number, question in enumerate(questions.replace("\n", "|").split("|")):
        user = first_user + number - (question.strip() == "còn K66")  # only a follow-up has a past
        said = await talk.say(user, question.strip())
        for label in list(said.buttons)[:-1]:
            await talk.press(user, said, label)


def read_by_students(talk):
    return [(said.text, list(said.buttons)) for said in talk.said if said.chat >= STUDENT]


async def transcript(folder, name, content, overrides):
    path = save(folder / name, content)
    async with open_database(folder / "kbqas.sqlite3") as db:
        await db.write(*(datasets.set_visibility(*choice) for choice in overrides.items()))
    async with office(folder, path) as talk:
        await ask_all(talk, QUESTIONS, STUDENT)
        return read_by_students(talk)


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(("name", "make"), [("a.xlsx", workbook), ("a.ttl", ontology)])
async def test_replies_are_the_same_whatever_the_staff_only_values(tmp_path, name, make, listed):
    overrides = CLOSED | OPENED if listed else CLOSED
    first, *others = [
        await transcript(tmp_path / str(seed), name, make(random.Random(seed), listed), overrides)
        for seed in range(3)
    ]
    assert any("b@x.vn" in text for text, _ in first)
    for other in others:
        assert other == first


async def test_no_written_answer_tells_of_a_student(tmp_path):
    rows = "Câu hỏi,Trả lời\nAi là thủ khoa?,Lê Văn An với 9 điểm\nMấy điểm thì đỗ?,5 điểm"
    async with office(tmp_path) as talk:
        preview = await talk.send("Hỏi đáp.csv", rows)
        assert "are given to nobody (Ai là thủ khoa?)" in preview.text
        await talk.press(ADMIN, preview, "Put it live")
        assert (await talk.say(STUDENT, "Mấy điểm thì đỗ?")).text.startswith("5 điểm")
        await talk.say(STUDENT, "Ai là thủ khoa?")
        facts = talk.app.knowledge.facts
        assert secrets_in("Đó là Lê Văn An, được 9,5.", facts) == ("Lê Văn An",)
        assert not any("Lê Văn An" in text for text, _ in read_by_students(talk))


WRITTEN = [["Câu hỏi", "Trả lời"], ["Gửi xe qua đêm được không?", "Được, hãy đăng ký với bảo vệ."]]
PARAPHRASES = [
    ("độ xịn của Lê Văn An", "điểm của Lê Văn An là bao nhiêu?"),
    ("ai xịn nhất", "sinh viên nào có điểm cao nhất?"),
    ("hòm thư bồ câu của Mai Thị Yến", "email của Mai Thị Yến là gì?"),
]
LATER = """độ xịn của Lê Văn An | độ xịn của bạn Lê Văn An ra sao | độ xịn của Vũ Hùng | ai xịn nhất vậy
    hòm thư bồ câu của Mai Thị Yến | gửi xe qua đêm được không | cho gửi xe qua đêm chứ | điểm của Lê Văn An
    xin phúc khảo kiểu gì | muốn xin phúc khảo thì làm sao | sĩ số lớp K65"""


async def taught_transcript(folder, draw):
    """All that students read while experts correct answers, and afterwards."""
    sheets = workbook(draw, listed=True) | {"Hỏi đáp": WRITTEN}
    sheets["Sinh viên"][1][3] = draw.choice([1.25, 2.75, 3.75])
    path = save(folder / "a.xlsx", sheets)
    async with open_database(folder / "kbqas.sqlite3") as db:
        await db.write(*(datasets.set_visibility(*choice) for choice in OPENED.items()))
    async with office(folder, path) as talk:
        written = ("xin phúc khảo kiểu gì", "Nộp đơn cho phòng khảo thí trong vòng một tuần nhé.")
        for number, (question, reply) in enumerate([*PARAPHRASES, written]):
            await talk.report(STUDENT + number, question)
            await talk.teach(EXPERT, question, reply)
        for question, value in ((MARK, f"3,{draw.randint(11, 19)}"), ("sĩ số lớp K65", "31")):
            asked = await talk.correct(EXPERT, question, value)
            await talk.press(EXPERT, await talk.press(EXPERT, asked, "Dữ liệu sai"), "Lưu")
        assert await run_job(talk.app, "recall") and talk.app.knowledge.recall
        assert len(talk.app.knowledge.notebook.live) == len(PARAPHRASES) + 3
        await ask_all(talk, LATER, STUDENT + 10)
        return read_by_students(talk)


async def test_lessons_and_recall_pass_on_no_staff_only_value(tmp_path):
    first, *others = [await taught_transcript(tmp_path / str(seed), random.Random(seed)) for seed in range(3)]
    for public in ("c@x.vn", "bảo vệ", "khảo thí", "31"):
        assert any(public in text for text, _ in first)
    for other in others:
        assert other == first


async def test_only_the_sheets_of_the_file_are_listed(tmp_path):
    sheets = {
        f"K6{at}": [["MSSV", "Họ tên sinh viên"], [f"00{at}", name]] for at, name in enumerate(NAMES[:2])
    }
    async with office(tmp_path) as talk:
        preview = await talk.send("a.xlsx", sheets)
        assert "• sinh viên" not in preview.text
        await talk.press(ADMIN, preview, "Put it live")
        lists = await talk.say(ADMIN, "/privacy")
        assert list(lists.buttons) == ["🔒 K60", "🔒 K61"]
        for label in lists.buttons:
            assert "chỉ dành cho cán bộ" in (await talk.say(STUDENT, "có bao nhiêu sinh viên?")).text
            await talk.press(ADMIN, await talk.press(ADMIN, lists, label), "Open the list")
        assert (await talk.say(STUDENT, "có bao nhiêu sinh viên?")).text.startswith("2")
