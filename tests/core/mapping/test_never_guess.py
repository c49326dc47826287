"""Questions that must not get an answer, and what the asker is told instead."""

import pytest

from core.outcome import Answer, Choice, Reason, Refusal
from tests.support.asking import UNIVERSITY, ask, reading


@pytest.mark.parametrize(
    "question",
    [
        # Every word is known, but the data does not hold what is asked.
        "Điểm chuẩn ngành Toán tin năm 2019 là bao nhiêu?",
        "Võ Quốc Huy được mấy điểm môn Trí tuệ nhân tạo?",
        "Học phí môn Học máy là bao nhiêu?",
        "Điểm trung bình của Lê Thị Mai là bao nhiêu?",
        "Email của môn Học máy là gì?",
        "Trần Thị Mai dạy môn gì?",
        "Lớp nào có điểm trung bình cao nhất?",
        "Tại sao học phí ngành Khoa học máy tính lại cao?",
        "Học phí ngành Toán tin một học kỳ là bao nhiêu?",
        "Môn Vật lý đại cương 3 thi ngày nào?",
        # A constraint that cannot be checked is not dropped.
        "Sinh viên nào của khoa Toán đang ở ký túc xá?",
        "Những sinh viên nào thi trượt môn Giải tích 1?",
        "truong co ho boi khong",
    ],
)
def test_it_is_not_answered(question):
    assert not isinstance(ask(question), Answer)


@pytest.mark.parametrize(
    ("question", "reason", "words"),
    [
        ("Liệt kê các sinh viên nữ của lớp K50 KHMT", Reason.UNKNOWN_WORDS, ("nữ",)),
        ("cho em xin sđt thầy khải ạ", Reason.UNKNOWN_WORDS, ("khải",)),
        ("Điểm trung bình của em là bao nhiêu?", Reason.PERSONAL, ()),
        ("xin chào", Reason.GREETING, ()),
        ("cảm ơn ad nhé", Reason.THANKS, ()),
        ("", Reason.NO_QUESTION, ()),
        ("a" * 1001, Reason.TOO_LONG, ()),
    ],
)
def test_a_refusal_says_why(question, reason, words):
    outcome = ask(question)
    assert isinstance(outcome, Refusal)
    assert (outcome.reason, outcome.words) == (reason, words)


def test_an_unknown_verb_gives_a_reading_to_confirm_and_names_the_verb():
    question = "Lê Thị Mai truyền thụ môn nào?"
    offer = ask(question)
    assert isinstance(offer, Choice)
    assert "truyền thụ" in offer.words
    assert reading(question, picks=(0,)) == reading("Lê Thị Mai dạy môn nào?")


def test_the_papers_ambiguous_class_is_asked_about_and_then_answered():
    question = "Liệt kê tất cả các sinh viên học lớp khoa học máy tính"
    classes = [f"{UNIVERSITY}lop_K50_KHMT", f"{UNIVERSITY}lop_K51_KHMT"]
    assert [option.iris for option in ask(question).options] == [(each,) for each in classes]
    assert "lop_K51_KHMT" in reading(question, picks=(1,))
    assert "lop_K50_KHMT" in reading(question, prefer=frozenset(classes[:1]))
    assert ask(question, picks=(7,)).reason == Reason.NO_SUCH_OPTION


def test_two_ambiguous_names_are_asked_about_in_turn():
    question = "Nguyễn Văn Nam có đăng ký môn giải tích không?"
    assert ask(question).words == "Nguyễn Văn Nam"
    assert "giải tích" in ask(question, picks=(0,)).words
    assert isinstance(ask(question, picks=(0, 1)), Answer)
