"""However a question is typed, it means what its clean form does."""

import unicodedata

import pytest

from core.outcome import Choice, Refusal
from core.text import split_identifier, tokenise
from tests.support.asking import ask, reading

SAME_MEANING = {
    "Ai dạy môn Cấu trúc dữ liệu và giải thuật?": [
        "ai day mon cau truc du lieu va giai thuat",
        "AI DẠY MÔN CẤU TRÚC DỮ LIỆU VÀ GIẢI THUẬT",
        unicodedata.normalize("NFD", "Ai dạy môn Cấu trúc dữ liệu và giải thuật?"),
        "ai dạy cấu trúc dư liệu và giải thuật",
        "ai dạy cấu trcú dữ liệu và giải thuật",
        "dạ cho e hỏi ai dạy ctdl vậy ạaaa 😭",
        "ctdl ai dạy z mn",
        "ai đứng lớp ctdl rứa",
    ],
    "Ai dạy môn Tối ưu hóa?": ["ai dạy tối ưu hoá"],
    "Học phí ngành Vật lý kỹ thuật là bao nhiêu?": ["học phí ngành vật lí kĩ thuật bn tiền 1 năm"],
    "Ai dạy môn Nhập môn lập trình?": ["ai dạy nmlt"],
    "Số điện thoại của Phòng Đào tạo là gì?": ["sđt phòng đào tạo", "sdt pdt"],
    "Email của Phan Thị Hoa là gì?": ["email cô hoa", "email co Hoa la gi a", "ai có mail cô hoa hông"],
    "Ngành nào có học phí trên 30 triệu?": [
        "ngành nào học phí trên 30tr",
        "ngành nào học phí trên 30.000.000",
        "ngành nào học phí hơn 30,000,000 đồng",
    ],
    "Ngành nào có học phí trên 30,5 triệu?": [
        "ngành nào học phí trên 30tr5",
        "ngành nào học phí trên 30 triệu rưỡi",
    ],
    "Sinh viên nào có điểm trung bình trên 3.2?": ["sv nào gpa > 3,2"],
    "Ngành nào có học phí từ 25 triệu đến 30 triệu?": ["ngành nào học phí 25-30tr"],
    "Môn nào học vào thứ Hai?": ["môn nào học t2", "mon nao hoc thu 2"],
    "Môn nào học vào thứ Năm?": ["môn nào học ngày mai"],
    "Môn nào bắt đầu lúc 13:00?": ["môn nào bắt đầu lúc 13h", "môn nào bắt đầu lúc 1 giờ chiều"],
    "Sự kiện nào diễn ra ngày 25/03/2027?": ["sự kiện nào diễn ra ngày 25 tháng 3 năm 2027"],
    "Làm thế nào để hoãn thi?": ["em bị ốm, xin hoãn thi thế nào ạ"],
}


@pytest.mark.parametrize(
    ("clean", "typed"), [(clean, typed) for clean, ways in SAME_MEANING.items() for typed in ways]
)
def test_typing_does_not_change_the_meaning(clean, typed):
    assert reading(typed) == reading(clean)


def test_next_week_is_counted_from_the_day_of_the_question():
    assert "= 2027-03-29..2027-04-04" in reading("sự kiện nào diễn ra tuần sau")


def test_a_typed_diacritic_is_evidence():
    assert reading("email thầy hùng") == "list(^email(gv_TranVanHung))"
    assert reading("email thầy hưng") == "list(^email(gv_NguyenDucHung))"
    assert len(ask("email thay hung").options) == 2


def test_a_near_miss_that_may_be_someone_else_is_never_answered():
    assert isinstance(ask("Đặng Văn Hừng quê ở đâu?"), Choice)
    assert isinstance(ask("Lớp K53 Khoa học máy tính có bao nhiêu sinh viên?"), Refusal)


def test_a_common_word_is_a_given_name_only_with_a_title():
    assert reading("sinh viên học khoa toán") == "list(studiesIn/partOf*(khoa_Toan) & a Student)"
    assert "gv_NgoBaHoc" in reading("thầy học dạy môn gì")


def test_codes_and_addresses_stay_whole():
    words = [token.text for token in tokenise("C++ ở P.301, a.b@example.edu 7h30 15.000.000 K50-A")]
    assert words == ["C++", "ở", "P", ".", "301", ",", "a.b@example.edu", "7h30", "15.000.000", "K50", "A"]


@pytest.mark.parametrize(
    ("identifier", "words"),
    [("Nhà_xuất_bản", "Nhà xuất bản"), ("coSoTrang", "co So Trang"), ("AI_Engineering", "AI Engineering")],
)
def test_identifiers_are_split_into_words(identifier, words):
    assert split_identifier(identifier) == words
