import pytest

from kb import sources
from kb.sources import vocabulary as v
from tests.support.workbooks import facts, label, load_sheets, notes

LECTURERS = [
    ["Mã GV", "Họ tên"],
    ["G1", "TS. Lê Hòa"],
    ["G2", "Vũ Hùng"],
    ["G3", "Vũ Hùng"],
    ["G4", "Vũ Hưng"],
]


def unnamed(store):
    return {label(store, quad.subject) for quad in store.quads_for_pattern(None, v.UNNAMED, None)}


def test_references_by_name_code_or_both(tmp_path):
    courses = [
        ["Tên môn", "Người dạy", "Tiên quyết"],
        ["Xác suất, thống kê", "lê hoà, G4", "Không"],
        ["Học máy", "Vũ Hùng (G3)", "Xác suất, thống kê"],
    ]
    data = load_sheets(tmp_path, {"Môn học": courses, "GV": LECTURERS})
    found = facts(data.store)
    assert found["Xác suất, thống kê"] == {"Người dạy": "→ TS. Lê Hòa | → Vũ Hưng"}
    assert found["Học máy"] == {"Người dạy": "→ Vũ Hùng", "Tiên quyết": "→ Xác suất, thống kê"}
    assert notes(data) == []


def test_namesakes_and_strangers_are_told_not_guessed(tmp_path):
    courses = [["Tên môn", "Giảng viên"], ["Toán", "Vũ Hùng"], ["Lý", "Đỗ Mai"], ["Hóa", "Vũ Hưng"]]
    data = load_sheets(tmp_path, {"Môn": courses, "Giảng viên": LECTURERS})
    assert notes(data) == [("unknown_reference", "B3"), ("ambiguous_reference", "B2")]
    assert facts(data.store)["Lý"] == {"Giảng viên": "→ Đỗ Mai"}
    assert not any(q.object.value.endswith(("/g2", "/g3")) for q in data.store)


def test_a_code_settles_the_name_beside_it(tmp_path):
    duty = [
        ["Mã GV", "Họ tên", "Ngày trực"],
        ["G3", "Vũ Hùng", "25/03/2027"],
        ["G4", "Vũ Hưng", "26/03/2027"],
    ]
    data = load_sheets(tmp_path, {"Lịch trực": duty, "Giảng viên": LECTURERS})
    assert facts(data.store)["Vũ Hùng · 25/03/2027"] == {
        "giảng viên": "→ Vũ Hùng",
        "Ngày trực": "2027-03-25^date",
    }
    assert (unnamed(data.store), notes(data)) == ({"Lịch trực"}, [])


def test_numbers_and_shared_names_do_not_link_by_chance(tmp_path):
    faculties = [["Mã khoa", "Tên khoa"], [1, "Kế toán"], [2, "Luật"]]
    majors = [["Tên ngành", "Số cơ sở", "Khoa"], ["Kế toán", 1, "Khoa Kế toán"], ["Luật", 2, "2"]]
    store = load_sheets(tmp_path, {"Khoa": faculties, "Ngành": majors}).store
    assert facts(store)["Luật"] == {"Mã khoa": "2", "Số cơ sở": "2^integer", "Khoa": "→ Luật"}
    assert unnamed(store) == set()


def test_a_library_with_loans(tmp_path):
    books = [
        ["Mã sách", "Nhan đề", "Tác giả", "NXB"],
        ["S1", "Số đỏ", "Vũ Trọng Phụng", "Văn học"],
        ["S2", "Tắt đèn", "Ngô Tất Tố", "Trẻ"],
    ]
    loans = [["Số phiếu", "Sách", "Hạn trả"], [1, "S1", "25/03/2027"], [2, "S1", "26/04/2027"]]
    publishers = [["Nhà xuất bản", "Thành phố"], ["Văn học", "Hà Nội"], ["Trẻ", "Huế"]]
    found = facts(load_sheets(tmp_path, {"Sách": books, "Mượn trả": loans, "NXB": publishers}).store)
    assert found["Số đỏ"] == {"Mã sách": "S1", "Tác giả": "Vũ Trọng Phụng", "NXB": "→ Văn học"}
    assert found["Số đỏ · 26/04/2027"]["Sách"] == "→ Số đỏ"


def test_rooms_known_only_by_number(tmp_path):
    rooms = [["Tòa nhà", "Số phòng", "Sức chứa"], ["A", 101, 8], ["A", 102, 6]]
    residents = [["Họ tên", "Phòng"], ["Lê An", 101], ["Vũ Hà", 101]]
    found = facts(load_sheets(tmp_path, {"Phòng": rooms, "Nội trú": residents}).store)
    assert found["Lê An"] == {"Phòng": "→ 101"}


def test_english_sheets(tmp_path):
    staff = [["Staff ID", "First name", "Last name", "Department"], ["E1", "Ann", "Lee", "D1"]]
    departments = [["Code", "Department name"], ["D1", "Physics"]]
    found = facts(load_sheets(tmp_path, {"Staff": staff, "Departments": departments}).store)
    assert found["Ann Lee"] == {"Staff ID": "E1", "Department": "→ Physics"}


def test_iris_survive_moved_rows_and_a_renamed_file(tmp_path):
    header, *rows = [
        ["Họ tên", "Quê"],
        ["Vũ Hùng", "Huế"],
        ["Vũ Hùng", "Vinh"],
        *([f"Lê {n}", "Huế"] for n in "ABCD"),
    ]
    slots = [["Thứ", "Phòng"], [2, "A1"], [2, "A2"], [3, "A1"]]
    before = load_sheets(tmp_path, {"Cán bộ": [header, *rows], "Lịch": slots})
    load_sheets(tmp_path, {"Lịch": [slots[0], *slots[:0:-1]], "Cán bộ": [header, *rows[::-1]]})
    after = sources.read_files({"kỳ sau.xlsx": tmp_path / "book.xlsx"})
    assert set(before.store) == set(after.store)
    assert [source.name for source in after.sources] == ["kỳ sau.xlsx"]


def test_files_in_a_folder_refer_to_each_other(tmp_path):
    (tmp_path / "khoa.csv").write_text("Tên khoa,Năm\nToán,1990\n", "utf-8")
    (tmp_path / "lop.csv").write_text("Tên lớp,Khoa\nK65,Toán\n", "utf-8")
    (tmp_path / "~$khoa.xlsx").write_text("lock")
    (tmp_path / "more.ttl").write_text("<a> <b> <c> .")
    steps = []
    data = sources.read(tmp_path, lambda step, done, total: steps.append(step))
    assert facts(data.store)["K65"] == {"Khoa": "→ Toán"}
    assert {source.name for source in data.sources} == {"khoa.csv", "lop.csv", "more.ttl"} <= set(steps)


def test_a_header_may_shorten_the_name_of_its_sheet(tmp_path):
    devices = [["Mã TB", "Tên thiết bị", "Phòng"], ["T1", "Máy chiếu", "A1"], ["T2", "Máy chiếu", "A2"]]
    rooms = [["Mã phòng", "Tòa nhà"], ["A1", "Nhà A"], ["A2", "Nhà A"]]
    data = load_sheets(tmp_path, {"Thiết bị": devices, "Phòng học": rooms})
    assert facts(data.store)["Máy chiếu"] == {"Mã TB": "T1 | T2", "Phòng": "→ A1 | → A2"}
    assert (unnamed(data.store), notes(data)) == (set(), [])


def test_sheets_whose_names_differ_only_in_a_diacritic_are_two_classes(tmp_path):
    data = load_sheets(
        tmp_path, {"Khoa": [["Tên", "Tầng"], ["Toán", 1]], "Khoá": [["Tên", "Năm"], ["K65", 2020]]}
    )
    assert notes(data) == []


def test_namesakes_on_a_list_of_people_keep_their_names(tmp_path):
    rows = [["Họ tên", "Email"], ["Vũ Hùng", "a@x.vn"], ["Vũ Hùng", "b@x.vn"], ["Lê An", "c@x.vn"]]
    assert set(facts(load_sheets(tmp_path, {"Giảng viên": rows}).store)) == {"Vũ Hùng", "Lê An"}


STAFF = [["Mã CB", "Họ tên"], ["0047", "Trần Liên"], ["0058", "Đỗ Phương"], ["1003", "Lê Tuấn"]]


@pytest.mark.parametrize(
    ("header", "cells", "linked"),
    [
        ("Bàn giao", ["0047", "0047, 0058"], True),
        ("Người quản lý", ["0047", "0047/0058"], True),
        ("Thủ kho", [1003, 1003], True),
        ("Người tham gia", [47, 58], False),
        ("Sức chứa", [1003, 1003], False),
    ],
)
def test_short_codes_link_only_where_chance_is_ruled_out(tmp_path, header, cells, linked):
    things = [["Tên thiết bị", header], *zip(["Máy in", "Máy chiếu"], cells, strict=True)]
    found = facts(load_sheets(tmp_path, {"Thiết bị": things, "Cán bộ": STAFF}).store)
    assert [value.startswith("→") for value in found["Máy chiếu"][header].split(" | ")] == [linked] * (
        1 + isinstance(cells[1], str)
    )


def test_a_code_before_the_name_is_the_rows_own_unless_it_is_another_sheets(tmp_path):
    sheets = {
        "Thiết bị": [["Mã tài sản", "Tên thiết bị"], ["TS1", "Máy in"], ["TS2", "Máy chiếu"]],
        "Tổ": [["Mã CB", "Tên tổ", "Được giao"], ["0047", "Tổ điện", "TS1"], ["0058", "Tổ nước", "TS2"]],
        "Cán bộ": STAFF,
    }
    assert facts(load_sheets(tmp_path, sheets).store)["Tổ điện"] == {
        "cán bộ": "→ Trần Liên",
        "Được giao": "→ Máy in",
    }
