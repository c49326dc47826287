from pathlib import Path

import pytest
from pyoxigraph import NamedNode

import ontologies
from kb import sources
from kb.privacy import PUBLIC, STAFF, public_store, staff_only
from kb.sources.vocabulary import SHEETS
from tests.support.workbooks import facts, label, load_sheets, load_text

FOLDER = Path(ontologies.__file__).parent
UNIVERSITY = "https://example.edu/university#"


def seen(store, overrides=None):
    return facts(public_store(store, staff_only(store, overrides)))


def local(iris):
    return {iri.removeprefix(UNIVERSITY) for iri in iris}


def test_the_example_hides_learners_debts_birth_dates_and_pay():
    store = sources.read(FOLDER / "example.xlsx").store
    assert {label(store, NamedNode(iri)) for iri in staff_only(store).classes} == {"học viên", "Nợ học phí"}
    assert set(seen(store)["Lê Quang Huy"]) == {"Mã GV", "Học vị", "Email", "Điện thoại"}
    assert seen(store)["Luyện thi IELTS"] == facts(store)["Luyện thi IELTS"]


def test_only_the_bundled_university_is_exempt():
    store = sources.read(FOLDER / "university.ttl").store
    bundled, copy = staff_only(store, bundled=True), staff_only(store)
    assert (bundled.classes, local(bundled.properties)) == (set(), {"birthDate"})
    assert local(copy.classes) == {"Person", "Student", "PhDStudent"}
    assert {"gpa", "monitor", "hometown", "supervises", "birthDate"} <= local(copy.properties)
    assert not {"email", "dean", "teaches", "tuition"} & local(copy.properties)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Sheet1", [["Họ tên", "Cột mới"], ["Ann Lee", 1]]),
        ("K65", [["Tên", "Cột mới"], ["Lê Văn An", 1]]),
        ("Học bổng", [["MSSV", "Mức"], ["001", 5]]),
        ("Học bổng", [["Người nhận", "Mức"], ["Lê Văn An", 5]]),
        ("Nợ học phí", [["Mã", "Số tiền"], ["001", 5]]),
        ("Kỷ luật cán bộ", [["Họ tên", "Khoa"], ["Lê Văn An", "Toán"]]),
        ("Đồ án", [["Tên đồ án", "Sinh viên", "Điểm"], ["Cầu treo", "Ann Lee", 5]]),
        ("ds_sinh_vien", [["ho_ten", "diem"], ["Ann Lee", 5]]),
        ("Students", [["Name", "GPA"], ["Ann Lee", 5]]),
        ("Nợ", [["Họ tên"], ["Vũ Thị Hà"]]),
    ],
)
def test_lists_of_private_people_start_hidden(tmp_path, name, rows):
    assert seen(load_sheets(tmp_path, {name: rows}).store) == {}


@pytest.mark.parametrize(
    ("name", "rows", "public"),
    [
        (
            "Học bổng sinh viên",
            [["Tên học bổng", "Số lượng", "Số sinh viên"], ["Sao Mai", 1, 2]],
            {"Số lượng", "Số sinh viên"},
        ),
        (
            "Lớp",
            [["Tên lớp", "Sĩ số", "Lớp trưởng", "SĐT lớp trưởng"], ["K65", 1, "Lê An", "0912345678"]],
            {"Sĩ số"},
        ),
        (
            "Cán bộ",
            [["Họ tên", "Email", "Địa chỉ", "Cột mới", "CCCD"], ["Lê An", "a@b.c", "Huế", 1, "01"]],
            {"Email"},
        ),
        ("Student clubs", [["Name", "Fee"], ["Chess", 1]], {"Fee"}),
        ("Sách", [["Tác giả", "Tên sách", "Giá"], ["Ngô Tất Tố", "Tắt đèn", 1]], {"Tác giả", "Giá"}),
    ],
)
def test_public_things_keep_their_public_columns(tmp_path, name, rows, public):
    assert [set(row) for row in seen(load_sheets(tmp_path, {name: rows}).store).values()] == [public]


def test_an_opened_class_shows_only_its_opened_columns(tmp_path):
    store = load_sheets(tmp_path, {"Sinh viên": [["Họ tên", "Lớp", "Điểm"], ["Lê An", "K65", 8]]}).store
    opened = {SHEETS + "sinh-vien": PUBLIC, SHEETS + "sinh-vien#lớp": PUBLIC}
    assert seen(store, opened) == {"Lê An": {"Lớp": "K65"}}


def test_an_admin_overrides_an_annotation(tmp_path):
    store = load_text(
        tmp_path, "a.ttl", '<urn:p> <https://kbqas.example/ns#visibility> "Staff" . <urn:a> <urn:p> 1 .'
    ).store
    assert staff_only(store).properties == staff_only(store, {"urn:p": STAFF}).properties == {"urn:p"}
    assert public_store(store, staff_only(store, {"urn:p": PUBLIC})) is store
