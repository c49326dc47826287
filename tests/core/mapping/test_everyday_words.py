"""Questions on a workbook by people who have not seen its headers."""

import pytest

from core.outcome import Answer, Choice, Refusal
from kb.knowledge import Knowledge
from tests.support.asking import ask
from tests.support.workbooks import write_sheets

SHEETS = {
    "Phòng đọc": [
        ["Tên phòng", "Số lượng chỗ", "Chỗ trống", "DT (m2)", "Máy lạnh", "Người quản lý", "SĐT",
         "Phí giữ chỗ qua đêm"],
        ["Phòng Tra cứu", 40, 0, 60, "x", "Vũ Thị Hà", "0912000111", "50k"],
        ["Phòng Ngoại văn", 25, 3, 45, "", "Đỗ Văn Sơn", "0912000222", "1tr2"],
        ["Phòng Luận án", 12, 5, 30, "x", "Lý Thu Thủy", "0912000333", "20k"],
    ],
    "Thiết bị": [
        ["Mã TB", "Tên thiết bị", "Phòng", "Số lượng", "Thời hạn mượn (ngày)", "Ngày mua"],
        ["TB1", "Máy quét sách", "Phòng Tra cứu", 2, 7, "05/03/2021"],
        ["TB2", "Tai nghe", "Phòng Ngoại văn", 30, 1, "18/09/2024"],
        ["TB3", "Kính lúp", "Phòng Luận án", 6, 14, "21/01/2023"],
    ],
}  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return Knowledge.load(write_sheets(tmp_path_factory.mktemp("book") / "book.xlsx", SHEETS)).staff


def shown(outcome):
    assert isinstance(outcome, Answer), type(outcome).__name__
    name = outcome.engine.ontology.name
    found = [row.value for result in outcome.results for row in result.rows]
    return [name(each, "vi") if str(each).startswith("http") else each for each in found]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Phòng Tra cứu có bao nhiêu chỗ?", [40]),
        ("Phòng Luận án rộng bao nhiêu mét vuông?", [30]),
        ("Phòng nào có điều hòa?", ["Phòng Luận án", "Phòng Tra cứu"]),
        ("Phòng nào còn chỗ trống?", ["Phòng Luận án", "Phòng Ngoại văn"]),
        ("Phòng Tra cứu còn chỗ trống không?", [False]),
        ("Số điện thoại người quản lý Phòng Ngoại văn", ["0912000222"]),
        ("Phí giữ chỗ qua đêm của Phòng Ngoại văn là bao nhiêu?", [1_200_000]),
        ("Tai nghe có bao nhiêu cái?", [30]),
        ("Phòng nào có diện tích trên 50 m2?", ["Phòng Tra cứu"]),
        ("Thiết bị nào được mua gần đây nhất?", ["Tai nghe"]),
        ("Thiết bị nào mua lâu nhất?", ["Máy quét sách"]),
        ("Tổng số lượng ngày 18/09/2024", [30]),
        ("Thời hạn mượn Kính lúp là mấy ngày?", [14]),
    ],
)
def test_everyday_words_reach_a_column(engine, question, expected):
    assert shown(ask(question, engine)) == expected


def test_words_shared_with_a_header_are_only_a_hunch(engine):
    question = "để đồ qua đêm ở Phòng Tra cứu thì sao nhỉ"
    offer = ask(question, engine)
    assert isinstance(offer, Choice) and offer.unsure
    assert shown(ask(question, engine, picks=(0,))) == [50_000]


@pytest.mark.parametrize(
    "question",
    [
        "Phòng Hội thảo giữ chỗ qua đêm thế nào?",  # no such room
        "Tai nghe màu gì?",
    ],
)
def test_no_hunch_without_a_known_name_and_a_shared_word(engine, question):
    assert isinstance(ask(question, engine), Refusal)


@pytest.mark.parametrize(
    "question",
    [
        "Phòng Tra cứu có bao nhiêu cuốn?",
        "Thiết bị nào mua nhiều nhất?",  # a date is never "the most"
        "Cong suat cua Tai nghe la bao nhieu?",  # "cộng" and "suất" are light, but "công suất" is not
        "Ma so thue cua Tai nghe la gi?",
        "tai nghe bn calo",  # not a typo of "alo"
        "Tổng số lượng thiết bị của Phòng Tra cứu",  # the rows, or their quantities?
    ],
)
def test_another_number_is_not_passed_off_as_the_answer(engine, question):
    assert not isinstance(ask(question, engine), Answer)
