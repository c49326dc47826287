"""Free text that tells of a private person is withheld, and other text is not."""

import pytest

from kb.facts import Facts
from kb.privacy import PUBLIC, public_store, staff_only
from kb.sources.vocabulary import SHEETS
from tests.support.workbooks import PREFIXES, facts, load_sheets, load_text

LECTURERS = {"Giảng viên": [["Họ tên", "Email"], ["Lê Quang Huy", "huy@x.vn"]]}


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    return Facts(load_sheets(tmp_path_factory.mktemp("prose"), LECTURERS))


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ("Lê Văn An được 3,2", "Lê Văn An"),
        ("Điểm cao nhất là 9,5 của TRẦN THỊ BÌNH", "TRẦN THỊ BÌNH"),
        ("Nguyen Van An has a GPA of 3.1", "Nguyen Van An"),
        ("Phạm Thu Hà còn nợ học phí", "Phạm Thu Hà"),
        ("Đỗ Minh Khoa, sinh ngày 3/4/2005", "Đỗ Minh Khoa"),
        ("Ngô Lan Chi (001205001234)", "Ngô Lan Chi"),
        ("Đã đối chiếu CCCD số 001205001234", "001205001234"),
        ("Liên hệ sinh viên Vũ Hùng", "Vũ Hùng"),
        ("SV Lê Quang Huy xin hoãn", "Lê Quang Huy"),
        ("bạn Hà bị cấm thi", "Hà"),
        ("MSSV 20210345 trượt môn này", "MSSV 20210345"),
        ("SV003 đạt 8 điểm", "SV003"),
    ],
)
def test_a_text_that_tells_of_someone(office, text, who):
    assert office.person_in(text) == who


@pytest.mark.parametrize(
    "text",
    [
        "Sinh viên nợ học phí sẽ bị cấm thi. Điểm tối thiểu là 5.",
        "Gặp Lê Quang Huy để xin thi lại",
        "Cô Mai Thị Yến nhận đơn miễn giảm",
        "Môn Tư tưởng Hồ Chí Minh cần 5 điểm",
        "Nộp đơn miễn giảm ở đường Nguyễn Văn Cừ",
        "Học bổng Trần Đại Nghĩa cần điểm từ 3,2",
        "Mang theo CCCD. Chuyển khoản vào số 001100123456",
        "Sinh viên 2024 bị cảnh báo thì gặp cố vấn",
        "Email có dạng sv20210345@x.vn, mật khẩu là ngày sinh",
    ],
)
def test_a_text_that_does_not(office, text):
    assert office.person_in(text) is None


def test_only_the_telling_cells_and_the_rows_named_by_them_go(tmp_path):
    sheets = {
        "Môn": [
            ["Tên môn", "Ghi chú", "Khác"],
            ["Toán", "Chờ Lê Văn An", "Lê Văn An; 3,2 điểm"],
            ["Lý", "Thi viết", "Mới"],
        ],
        "Thông báo": [["Tiêu đề", "Số trang"], ["Đình chỉ Lê Văn An", 1], ["Nghỉ Tết", 2]],
        "Lịch": [["Môn", "Việc"], ["Toán", "Lê Văn An thi lại"], ["Toán", "Ôn tập"], ["Lý", "Ôn tập"]],
    }
    store = load_sheets(tmp_path, sheets).store
    public = public_store(store, staff_only(store))
    assert not [quad for quad in public if "lê văn an" in str(quad).lower().replace("-", " ")]
    assert facts(public)["Lý"] == {"Ghi chú": "Thi viết", "Khác": "Mới"}
    assert set(facts(public)) == {"Toán", "Lý", "Nghỉ Tết", "Toán · Ôn tập", "Lý · Ôn tập"}
    opened = public_store(store, staff_only(store, {SHEETS + "mon#ghi-chú": PUBLIC}))
    assert facts(opened)["Toán"] == {"Ghi chú": "Chờ Lê Văn An"}


def test_an_ontologys_comment(tmp_path):
    turtle = ':toan a :Mon; rdfs:label "Toán"; rdfs:comment "Lê Văn An bị đình chỉ"@vi .'
    store = load_text(tmp_path, "a.ttl", PREFIXES + turtle).store
    assert {quad.object.value for quad in public_store(store, staff_only(store))} == {"urn:x:Mon", "Toán"}
