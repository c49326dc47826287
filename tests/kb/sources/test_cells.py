from datetime import date, datetime, time

import pytest

from tests.support.workbooks import facts, load_sheets, notes


def read_column(folder, header, cells, edit=None):
    rows = [["Tên mục", header], *([f"Mục {number}", cell] for number, cell in enumerate(cells))]
    data = load_sheets(folder, {"Mục": rows}, edit)
    found = facts(data.store)
    return [next(iter(found[f"Mục {number}"].values()), None) for number in range(len(cells))], notes(data)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        (
            "Học phí",
            ["1.200.000", "850.000", 900000],
            ["1200000^integer", "850000^integer", "900000^integer"],
        ),
        (
            "Giá",
            ["850,000 đ", "1,5 triệu", "2 000 VNĐ"],
            ["850000^integer", "1500000^integer", "2000^integer"],
        ),
        ("Giá", ["50k", "1tr2", "2tr50"], ["50000^integer", "1200000^integer", "2500000^integer"]),
        ("Lịch", ["Thứ 7", "CN"], ["→ Thứ 7", "→ Chủ Nhật"]),
        ("Học phí (triệu đồng)", ["12,5", 9], ["12500000^integer", "9000000^integer"]),
        ("Điểm", ["3,2", "3.5", "3,125", 4], ["3.2^decimal", "3.5^decimal", "3.125^decimal", "4^decimal"]),
        ("Độ dài", ["1,234.5", "1,200"], ["1234.5^decimal", "1200^decimal"]),
        ("Độ dài", [0.1 + 0.2, "-0,5"], ["0.3^decimal", "-0.5^decimal"]),
        ("Số lượng", ["01", "12", "-"], ["1^integer", "12^integer", None]),
        ("Thời lượng", ["3 tháng", "12 tháng"], ["3^integer", "12^integer"]),
        ("Thứ", ["2,4", "3"], ["→ Thứ Hai | → Thứ Tư", "→ Thứ Ba"]),
        (
            "Hạn nộp",
            ["05/03/2027", date(2027, 3, 25), "1-4-27"],
            ["2027-03-05^date", "2027-03-25^date", "2027-04-01^date"],
        ),
        ("Ngày thi", [46510, "ngày 5 tháng 3 năm 2027"], ["2027-05-03^date", "2027-03-05^date"]),
        ("Giờ", ["7h30", time(13), "1:15 PM"], ["07:30:00^time", "13:00:00^time", "13:15:00^time"]),
        (
            "Bắt đầu",
            ["8h00 25/03/2027", datetime(2027, 3, 21, 9)],
            ["2027-03-25T08:00:00^dateTime", "2027-03-21T09:00:00^dateTime"],
        ),
        (
            "Điện thoại",
            ["0912345678", "0912 345 679 / 0912345670"],
            ["0912345678", "0912 345 679 | 0912345670"],
        ),
        ("Số hồ sơ", ["007", "120"], ["007", "120"]),
        ("Đơn giá (1.000đ)", ["75,5", "Miễn phí"], ["75500^integer", "0^integer"]),
        ("SL", ["1.250", "35 cái"], ["1250^integer", "35^integer"]),
        ("Kho", ["Kho A", "nt", '"'], ["Kho A"] * 3),
        ("Ngày thi", ["Thứ 2, 11/01/2027", "12/01/2027 (T3)"], ["2027-01-11^date", "2027-01-12^date"]),
        ("Số phòng", [12, 8], ["12^integer", "8^integer"]),
        ("Số phòng", [101, 12], ["101", "12"]),
        ("Phòng", [101, "A2"], ["101", "A2"]),
        ("Bắt buộc", ["x", None], ["true^boolean", "false^boolean"]),
        ("Điều hòa", ["Có", "không"], ["true^boolean", "false^boolean"]),
        ("Môn", ["Toán, Lý", "Toán", "Hóa; Sinh"], ["Lý | Toán", "Toán", "Hóa | Sinh"]),
        ("Địa chỉ", ["Cầu Giấy, Hà Nội", "Hà Nội"], ["Cầu Giấy, Hà Nội", "Hà Nội"]),
        ("Lĩnh vực", ["Xác suất, thống kê", "Đại số"], ["Xác suất, thống kê", "Đại số"]),
        ("Độ dài（m）", ["１．５"], ["1.5^decimal"]),
    ],
)
def test_values_are_read_as_meant(tmp_path, header, cells, expected):
    assert read_column(tmp_path, header, cells) == (expected, [])


@pytest.mark.parametrize(
    ("header", "cells", "expected", "note"),
    [
        ("Độ dài", ["7", "1.234"], ["7^integer", "1.234"], ("ambiguous_decimal", "B3")),
        ("Lệ phí", [5, 6, "Liên hệ"], ["5^integer", "6^integer", "Liên hệ"], ("mixed_column", "B4")),
        ("Ngày", ["31/02/2027", "25/02/2027"], ["31/02/2027", "2027-02-25^date"], ("mixed_column", "B2")),
        ("Ngày", ["03/25/2027", "03/04/2027"], ["2027-03-25^date", "2027-03-04^date"], ("month_first", "B2")),
        (
            "Ngày",
            ["25/03/2027", date(2027, 5, 3)],
            ["2027-03-25^date", "2027-05-03^date"],
            ("swapped_dates", "B3"),
        ),
        ("Thời lượng", ["6 tháng", "2 năm"], ["6 tháng", "2 năm"], ("mixed_units", "B2")),
        ("SĐT", [912345678], ["0912345678"], ("restored_zero", "B2")),
        ("Số lượng", [1, "#DIV/0!"], ["1^integer", None], ("error_cell", "B3")),
        ("Số lượng", [1, "=B2*2"], ["1^integer", None], ("unsaved_formula", "B3")),
    ],
)
def test_doubtful_cells_are_named(tmp_path, header, cells, expected, note):
    assert read_column(tmp_path, header, cells) == (expected, [note])


def test_a_unit_above_the_table_holds_for_its_money(tmp_path):
    rows = [[None, None, "ĐVT: triệu đồng"], ["Tên đề tài", "Số tháng", "Kinh phí"], ["Lúa", 6, "1,5"]]
    found = facts(load_sheets(tmp_path, {"Đề tài": rows}).store)
    assert found == {"Lúa": {"Số tháng": "6^integer", "Kinh phí": "1500000^integer"}}


def test_dates_in_both_orders_are_not_guessed(tmp_path):
    values, told = read_column(tmp_path, "Ngày", ["25/03/2027", "03/25/2027", "01/02/2027"])
    assert values[2] == "01/02/2027"
    assert ("ambiguous_date", "B4") in told


@pytest.mark.parametrize(("value", "code", "expected"), [(123, "00000", "00123"), (0.15, "0%", "15^integer")])
def test_a_number_is_read_as_its_format_shows_it(tmp_path, value, code, expected):
    def edit(sheet):
        sheet["B2"].number_format = code

    assert read_column(tmp_path, "Số", [value], edit) == ([expected], [])
