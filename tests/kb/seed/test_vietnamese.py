"""Vietnamese wordings that are easily taken for one another."""

import pytest

from core.notation import notation
from core.outcome import Answer, Question
from kb.knowledge import Knowledge


@pytest.fixture(scope="module")
def knowledge():
    return Knowledge.load(None)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("mon nao can hoc truoc mon toi uu hoa", "list(^prerequisite(mon_ToiUu) & a Course)"),
        ("mon nao doi hoi phai hoc truoc xac suat thong ke", "list(prerequisite(mon_XSTK) & a Course)"),
        ("cach rut hoc phan", "list(^instructions(tt_RutHocPhan))"),
        ("Môn Tối ưu hóa được giảng dạy ở đâu?", "list(^heldIn(mon_ToiUu))"),
        (
            "Môn Tín hiệu và hệ thống học vào thứ mấy và tại phòng nào?",
            "list(^weekday(mon_TinHieu)); list(^heldIn(mon_TinHieu) & a Room)",
        ),
    ],
)
def test_a_question_gets_its_reading_at_once(knowledge, question, expected):
    assert notation(knowledge.ask(Question(question)).query, short=True) == expected


@pytest.mark.parametrize("question", ["thầy Quân hay cô Yến ạ", "Môn Học máy bao nhiêu?"])
def test_a_question_that_does_not_say_what_it_wants_is_not_answered(knowledge, question):
    assert not isinstance(knowledge.ask(Question(question)), Answer)
