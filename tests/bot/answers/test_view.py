"""Answers read as a person would write them."""

import pytest

from bot.answers import examples, explain, present
from core.outcome import Answer
from tests.support.asking import ask, university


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
