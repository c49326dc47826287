"""Which columns of a public sheet start staff-only, whether or not a list of students lies beside it."""

import pytest

from kb.privacy import public_store, staff_only
from tests.support.workbooks import facts, load_sheets

STUDENTS = {"Sinh viên": [["MSSV", "Họ tên"], ["001", "Đỗ Minh Khoa"], ["002", "Ngô Lan Chi"]]}
NAME, PHONE = "Lê Văn An", "0912345678"


@pytest.fixture(params=[{}, STUDENTS], ids=["alone", "beside students"])
def open_columns(request, tmp_path):
    """Those of a sheet with one row, or None if the row itself is hidden."""

    def read(sheet, row, above=()):
        store = load_sheets(tmp_path, {sheet: [*above, list(row), list(row.values())], **request.param}).store
        seen = facts(public_store(store, staff_only(store)))
        return next(map(set, seen.values()), None)

    return read


@pytest.mark.parametrize(
    ("sheet", "private"),
    [
        ("Phòng ở", {"Trưởng phòng": NAME, "Tiền điện còn nợ": 50}),
        ("Phòng ở", {"Trưởng phòng": NAME, "SĐT trưởng phòng": PHONE}),
        ("Phòng KTX", {"Đại diện": f"{NAME}, Vũ Thị Hà"}),
        ("Ký túc xá", {"Quản lý": NAME, "Tiền phạt": 50}),
        ("Dorm rooms", {"Room leader": "Ann Lee", "Arrears": 5, "Fines": 2}),
        ("Câu lạc bộ", {"Chủ nhiệm": NAME, "Email chủ nhiệm": "a@x.vn"}),
        ("Đội bóng", {"Đội trưởng": NAME}),
        ("Lớp", {"Học phí còn nợ": 5, "Số lần vi phạm": 2, "Nợ": 1, "Chưa đóng": 3}),
        ("Lớp", {"Con no": 5, "Tien phat": 2}),
    ],
)
def test_students_names_and_debts_start_hidden(open_columns, sheet, private):
    assert open_columns(sheet, {"Tên": "A101", "Lệ phí": 200, **private}) == {"Lệ phí"}


@pytest.mark.parametrize(
    ("sheet", "public"),
    [
        ("Phòng ban", {"Trưởng phòng": NAME, "SĐT": PHONE}),
        ("Phòng công tác sinh viên", {"Phụ trách": NAME}),
        ("Thủ tục", {"Người liên hệ": NAME, "Lệ phí": 5}),
        ("Học bổng sinh viên", {"Liên hệ": NAME}),
        ("Bộ môn", {"Trưởng bộ môn": NAME}),
        ("Tòa nhà KTX", {"Quản lý": NAME}),
        ("Phòng ở", {"Cán bộ phụ trách": NAME, "Tiền phòng": 5, "Giá điện": 3}),
        ("Câu lạc bộ", {"Cố vấn": NAME, "Chủ nhiệm": f"TS. {NAME}"}),
        ("Sách", {"Tác giả": NAME, "Nam phat hanh": 2001, "Shelf no": 4}),
        ("Nội quy", {"Tiền phạt": 5, "Hình thức kỷ luật": "Khiển trách"}),
        ("Sách", {"Mức phạt": 5, "Phí phạt quá hạn": 2}),
        ("Ngành", {"Số tín chỉ được nợ tối đa": 5}),
        ("Phòng thi", {"Từ SBD": "001", "Đến SBD": "030"}),
    ],
)
def test_staff_contacts_and_fees_stay_open(open_columns, sheet, public):
    assert open_columns(sheet, {"Tên": "A101", **public}) == set(public)


@pytest.mark.parametrize(
    ("sheet", "columns"),
    [
        ("Khóa luận", {"Tác giả": NAME, "Năm": 2026}),
        ("Phòng ở", {"MSSV": "20210001"}),
        ("Học bổng", {"Mã sinh viên": "20210001"}),
        ("Sách", {"Đang ở chỗ": "SV2021001"}),
    ],
)
def test_students_works_and_codes_hide_the_sheet(open_columns, sheet, columns):
    assert open_columns(sheet, {"Tên": "A101", **columns}) is None


def test_the_title_may_tell_whose_names_they_are(open_columns):
    row = {"Tên đề tài": "Cầu treo", "Chủ nhiệm": NAME, "Năm": 2026}
    assert open_columns("Đề tài", row, [["ĐỀ TÀI NGHIÊN CỨU CỦA SINH VIÊN"]]) == {"Năm"}


def test_columns_that_the_office_hid_in_excel_start_hidden(tmp_path):
    rows = [["Tên sân", "Giá vốn", "Lãi", "Phí thuê"], ["Sân cỏ", 10, 5, 15], ["Sân cát", 4, 2, 6]]
    store = load_sheets(
        tmp_path, {"Sân": rows}, lambda sheet: sheet.column_dimensions.group("B", "C", hidden=True)
    ).store
    assert set(facts(store)["Sân cỏ"]) == {"Giá vốn", "Lãi", "Phí thuê"}
    assert set(facts(public_store(store, staff_only(store)))["Sân cỏ"]) == {"Phí thuê"}
