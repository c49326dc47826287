import pytest

from core.outcome import Question
from kb.knowledge import Knowledge
from tests.support.workbooks import facts, load_sheets, notes, write_sheets


def read(folder, header, *cells):
    data = load_sheets(folder, {"Môn": [["Tên môn", header], *([f"M{at}", c] for at, c in enumerate(cells))]})
    return [row[header] for _, row in sorted(facts(data.store).items())], notes(data)


@pytest.mark.parametrize(
    ("header", "cell", "days"),
    [
        ("Thứ", 2, "→ Thứ Hai"),
        ("Thứ", "CN", "→ Chủ Nhật"),
        ("Thứ", "2-4-6", "→ Thứ Hai | → Thứ Sáu | → Thứ Tư"),
        ("Thứ", "T3, T5", "→ Thứ Ba | → Thứ Năm"),
        ("Ngày học", "thứ 7 và chủ nhật", "→ Chủ Nhật | → Thứ 7"),
        ("Ngày học", "Thứ 3, 5", "→ Thứ 3 | → Thứ 5"),
        ("Ngày học", "Thứ 2 - Thứ 6", "Thứ 2 - Thứ 6"),
        ("Tầng", 2, "2^integer"),
        ("Kệ", "T2", "T2"),
    ],
)
def test_days(tmp_path, header, cell, days):
    assert read(tmp_path, header, cell, cell) == ([days, days], [])


def test_a_doubtful_cell_is_reported(tmp_path):
    days, reported = read(tmp_path, "Thứ", 2, 3, 4, "2-6")
    assert (days[-1], reported) == ("→ 2-6", [("not_a_weekday", "B5")])


@pytest.mark.parametrize("day", ["thứ 2", "thứ Hai"])
def test_both_names_can_be_asked(tmp_path, day):
    book = write_sheets(tmp_path / "a.xlsx", {"Môn": [["Tên môn", "Thứ"], ["Toán", 2], ["Văn", 3]]})
    outcome = Knowledge.load(book).ask(Question(f"môn nào học vào {day}?"))
    assert [row.value.rpartition("/")[2] for row in outcome.results[0].rows] == ["toán"]
