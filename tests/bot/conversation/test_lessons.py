import pytest

from bot.conversation.lessons import lesson_in
from kb.taught.lessons import Lesson

ABOUT = Lesson("email của sếp tổng")


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("ai dạy Học máy", "rephrase"),
        ("email của Lê Thị Mai", "rephrase"),
        ("Liệt kê sinh viên lớp K50 Toán tin.", "rephrase"),
        ("Học máy là gì", "rephrase"),
        ("who teaches Machine Learning", "rephrase"),
        ("cô Lê Thị Mai", "answer"),
        ("Nguyễn Văn Nam", "answer"),
        ("phòng đào tạo", "answer"),
        ("15/03/2027", "answer"),
        ("Được, nhưng bạn cần đăng ký với bảo vệ trước 18h.", "text"),
        ("Bạn ấy được 3.85 nhé bạn", "text"),
        ("Em lên phòng đào tạo để xem nhé.", "text"),
        ("Liên hệ phòng đào tạo nhé", "text"),
        ("Please bring your student card to room 101.", "text"),
        ("Bảo lưu nghĩa là tạm nghỉ mà vẫn giữ kết quả.", "text"),
        ("“sếp tổng” nghĩa là Lê Thị Mai", "alias"),
        ("sep tong = Lê Thị Mai", "alias"),
        ("Không trả lời.", "decline"),
        ("rule boss for things\n when {Entity}:e\n then e", "rule"),
        ("👍", "text"),
    ],
)
def test_a_reply_needs_no_syntax(bundled_knowledge, reply, kind):
    assert lesson_in(reply, ABOUT, bundled_knowledge).kind == kind


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("3,85", (3.85,)),
        ("5 tín chỉ", (5,)),
        ("0", (0,)),
        ("15.000.000", (15_000_000,)),
        ("3, 4 và 5", (3, 4, 5)),
        ("đúng", (True,)),
        ("không", (False,)),
        ("024 5550 9999", ("024 5550 9999",)),
        ("moi@example.edu", ("moi@example.edu",)),
    ],
)
def test_values_are_read_as_people_write_them(bundled_knowledge, reply, values):
    assert lesson_in(reply, ABOUT, bundled_knowledge).answer == values


@pytest.mark.parametrize("reply", ["cô Lê Thị Mai và Trần Văn Hùng", "- Lê Thị Mai\n- tran van hung"])
def test_names_become_things(bundled_knowledge, reply):
    ontology = bundled_knowledge.staff.ontology
    iris = lesson_in(reply, ABOUT, bundled_knowledge).answer
    assert [ontology.name(iri, "vi") for iri in iris] == ["Lê Thị Mai", "Trần Văn Hùng"]
