"""Answers read as a person would write them."""

import pytest

from bot.answers import examples, explain, present
from core.outcome import Answer, Question
from kb.knowledge import Knowledge
from tests.support.asking import ask, university
from tests.support.workbooks import write_sheets


@pytest.mark.parametrize(
    ("question", "lines"),
    [
        ("Học phí ngành Toán tin là bao nhiêu?", ["24.000.000"]),
        ("What is the tuition of Mathematics and Informatics?", ["24,000,000"]),
        ("Điểm trung bình của Phạm Thị Dung là bao nhiêu?", ["3,36"]),
        ("Lễ tốt nghiệp được tổ chức khi nào?", ["17/07/2027"]),
        ("When is the graduation ceremony?", ["17 July 2027"]),
        ("Số điện thoại của Trần Thị Mai là gì?", ["Dữ liệu hiện chưa có thông tin này."]),
        ("Sinh viên nào quê ở Cần Thơ?", ["Không có kết quả nào."]),
        ("Ngành nào có điểm chuẩn thấp nhất?", ["Vật lý kỹ thuật (22,5)"]),
        (
            "Quê của Phạm Văn Dũng và Phạm Thị Dung ở đâu?",
            ["Có 2 kết quả:", "• Phạm Thị Dung: Nghệ An", "• Phạm Văn Dũng: Hà Nội"],
        ),
        (
            "Học phí và điểm chuẩn ngành ĐTVT",
            ["Học phí của Điện tử viễn thông: 28.000.000", "Điểm chuẩn của Điện tử viễn thông: 24,75"],
        ),
    ],
)
def test_the_lines(question, lines):
    assert present(ask(question)).lines == lines


def test_an_answer_says_how_the_question_was_understood():
    understood = present(ask("mail gv dạy học máy")).understood
    assert understood == "Câu hỏi được hiểu là: email của giảng viên giảng dạy Học máy."


def test_a_definition_is_a_card_of_labels():
    view = present(ask("Trần Văn Hùng là ai?"))
    assert view.lines[0] == "Trần Văn Hùng (giảng viên)"
    assert "• công tác tại: Bộ môn Khoa học máy tính" in view.lines
    assert "http" not in view.text


def test_namesakes_are_told_apart_by_class():
    labels = [option.label for option in present(ask("Nguyễn Văn Nam quê ở đâu?")).options]
    assert labels == [
        "Nguyễn Văn Nam (Lớp K50 Khoa học máy tính)",
        "Nguyễn Văn Nam (Lớp K51 Điện tử viễn thông)",
    ]


def test_why_shows_the_facts_and_only_staff_the_analysis():
    outcome = ask("Email của giảng viên dạy Học máy")
    facts = ["• Lê Thị Mai — email → mailt@example.edu", "• Lê Thị Mai — giảng dạy → Học máy"]
    assert explain(outcome)[1:] == facts
    assert "Cấu trúc Clause:" in explain(outcome, staff=True)


@pytest.mark.parametrize("language", ["vi", "en"])
def test_every_example_is_answered_in_its_language(language):
    found = examples(university().public, language)
    assert len(found) >= 4
    assert all(isinstance(outcome := ask(text), Answer) and outcome.language == language for text in found)


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    rows = [
        ["Mã khóa", "Tên khóa học", "Ghi chú", "Học vào thứ", "Giảng viên", "Giờ học", "Năm mở", "Học phí"],
        ["K01", "Yoga", "mang thảm", "Thứ Hai", "Lê Văn An", "7h30", 2020, 300],
        ["K02", "Guitar", "mang đàn", "Thứ Tư", "Vũ Thị Hà", "9h", 2021, 500],
    ]
    teachers = [["Họ tên", "Lương"], ["Lê Văn An", 1], ["Vũ Thị Hà", 2]]
    path = tmp_path_factory.mktemp("courses") / "a.xlsx"
    return Knowledge.load(write_sheets(path, {"Khóa học": rows, "Giảng viên": teachers}))


@pytest.mark.parametrize("language", ["vi", "en"])
def test_a_sheets_examples_are_natural_and_in_its_language(courses, language):
    assert examples(courses.public, language) == [
        "Giờ học của khóa học Yoga là mấy giờ?",
        "Khóa học nào có học phí cao nhất?",
        "Giảng viên của khóa học Yoga là ai?",
        "Giới thiệu về khóa học Yoga.",
        "Có bao nhiêu khóa học?",
    ]


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("khóa học nào học vào thứ Hai", "Khóa học Học vào Thứ Hai."),
        ("Yoga học vào thứ mấy", "thứ mà Yoga Học vào."),
    ],
)
def test_a_word_that_ends_a_label_is_not_said_twice(courses, question, reading):
    assert present(courses.ask(Question(question))).understood.endswith(reading)


@pytest.mark.parametrize("question", ["Sân nào có phí cao nhất?", "Tổng phí của các sân là bao nhiêu?"])
def test_a_value_that_cannot_be_compared_is_named(tmp_path, question):
    (tmp_path / "Sân.csv").write_text(
        "Tên,Phí\nCỏ Xanh,khoảng 900\nCát Vàng,500\nĐất Đỏ,300\nMái Che,#DIV/0!", "utf-8"
    )
    lines = present(Knowledge.load(tmp_path / "Sân.csv").ask(Question(question))).lines
    assert lines[1:] == ["Chưa tính vì không có giá trị cụ thể: Cỏ Xanh (khoảng 900)."]
