"""Follow-ups lean on the last answer; whole questions never do."""

import pytest

from core.outcome import Answer, Choice
from tests.support.asking import ask, reading


@pytest.mark.parametrize(
    ("first", "follow_up", "in_full"),
    [
        ("Giải tích 1 thi ngày nào?", "còn Giải tích 2 thì sao?", "Giải tích 2 thi ngày nào?"),
        ("Ai dạy Học máy?", "email của cô ấy?", "Email của Lê Thị Mai"),
        ("Ai dạy Học máy?", "môn đó mấy tín chỉ", "Môn Học máy mấy tín chỉ"),
        ("Học phí ngành Toán tin", "còn điểm chuẩn?", "Điểm chuẩn ngành Toán tin"),
        ("Ai dạy Giải tích 1?", "email của người thứ hai", "Email của Ngô Bá Học"),
        ("Ai dạy Giải tích 1?", "cái thứ hai", "Ngô Bá Học là ai?"),
    ],
)
def test_a_follow_up_means_the_question_in_full(first, follow_up, in_full):
    assert reading(follow_up, context=ask(first).context) == reading(in_full)
    assert not isinstance(ask(follow_up), Answer) or reading(follow_up) != reading(in_full)


def test_context_does_not_leak_into_a_whole_question():
    context = ask("Ai dạy Học máy?").context
    assert reading("Ngành nào có học phí cao nhất?", context=context) == reading(
        "Ngành nào có học phí cao nhất?"
    )


def test_the_askers_own_class_is_asked_for():
    outcome = ask("lớp em có bao nhiêu sinh viên")
    assert isinstance(outcome, Choice)
    assert outcome.about_the_asker
    assert len(outcome.options) == 10
