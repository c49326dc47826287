"""The public copy is the same whatever the hidden values are."""

import random

import pytest
from pyoxigraph import Store

from kb.privacy import STAFF, public_store, staff_only
from kb.sources.vocabulary import SHEETS
from tests.support.workbooks import facts, load_sheets, load_text

ADMIN = {SHEETS + "lich-thi#phòng": STAFF, SHEETS + "giang-vien#mã-gv": STAFF}


def office(seed):
    """Public cells are fixed; every private one, and the number of private rows, follows the seed."""
    draw = random.Random(seed)
    students = [
        [f"SV{code}", f"Lê Văn {chr(65 + code)}", draw.choice([3, 2.5])]
        for code in draw.sample(range(26), draw.randint(3, 9))
    ]

    def born():
        return f"{draw.randint(1, 28)}/{draw.randint(1, 12)}/19{draw.randint(50, 99)}"

    return {
        "Sinh viên": [["MSSV", "Họ tên", "Cột mới"], *students],
        "Nợ học phí": [
            ["MSSV", "Số tiền"],
            *([s[0], draw.randrange(10**6)] for s in draw.sample(students, 2)),
        ],
        "Lớp": [
            ["Tên lớp", "Lớp trưởng"],
            ["K65", draw.choice(students)[1]],
            ["K66", draw.choice([students[0][1], None])],
        ],
        "Giảng viên": [
            ["Mã GV", "Họ tên", "Ngày sinh", "Email", "Lương"],
            *(
                [f"G{code}", "Vũ Hùng", born(), mail, draw.choice([7, 8.5])]
                for code, mail in zip(draw.sample(range(99), 2), "ab", strict=True)
            ),
        ],
        "Lịch thi": [
            ["Lớp", "Phòng", "Giờ"],
            *(["K65", f"A{draw.randrange(999)}", hour] for hour in ("7h", "9h")),
        ],
    }


def public_copy(store: Store, overrides=None):
    return public_store(store, staff_only(store, overrides))


@pytest.mark.parametrize("seed", range(1, 26))
def test_workbooks(tmp_path, seed):
    one, other = (public_copy(load_sheets(tmp_path, office(each)).store, ADMIN) for each in (0, seed))
    assert set(one) == set(other)
    assert facts(one) == {
        "K65": {"Lớp": "→ K65 | → K65", "Giờ": "07:00:00^time | 09:00:00^time"},
        "K66": {},
        "Vũ Hùng": {"Email": "a | b"},
    }


def ontology(seed):
    draw = random.Random(seed)
    a, b, c, d, e = (f"x{draw.randrange(10**6)}" for _ in range(5))
    return f"""
        @prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        :SinhVien rdfs:subClassOf :Person . :GiangVien rdfs:subClassOf :Person .
        :Intake rdfs:subClassOf :SinhVien .
        :coDiem rdfs:domain :SinhVien . :leads owl:inverseOf :ledBy .
        :{a} a :Intake; rdfs:label "{a}"; :coDiem :{b}; owl:sameAs :{c}; :email "{a}" .
        :{b} a :KetQua; :value {draw.randrange(10)} . :{c} rdfs:label "{c}" .
        :{d} :coDiem :{b}; rdfs:label "{d}" .
        :{e} a :DangKy; :of :{a}; :at "{e}" .
        :chess a :Club; :ledBy :{a} .
        :mai a :GiangVien, :Person; :email "mai@example.edu";
            :homeAddress [ :street "{a}"; :city [ :name "{b}" ] ] .
        [] a owl:Axiom; owl:annotatedSource :mai; owl:annotatedProperty :salary; owl:annotatedTarget "{c}" .
    """


@pytest.mark.parametrize("seed", range(1, 11))
def test_ontologies(tmp_path, seed):
    one, other = (public_copy(load_text(tmp_path, "a.ttl", ontology(each)).store) for each in (0, seed))
    assert set(one) == set(other)
    assert one.query('ASK { <urn:x:mai> <urn:x:email> "mai@example.edu" . <urn:x:chess> a <urn:x:Club> }')
    assert one.query('ASK { <urn:x:SinhVien> <https://kbqas.example/ns#visibility> "staff" }')


PEOPLE = ["Lê Văn An", "Trần Thị Bình", "Vũ Văn Hùng", "Phạm Thu Hà", "Đỗ Minh Khoa", "Ngô Lan Chi"]
OTHERS = [name.replace(" ", " Gia ", 1) for name in PEOPLE]


@pytest.mark.parametrize("private", ["Sinh viên", "Nợ học phí", "Bảng lương"])
def test_whether_a_private_list_has_the_names_on_a_public_sheet_makes_no_difference(tmp_path, private):
    def copy(names):
        sheets = {
            private: [["Họ tên", "Cột", "Cột khác"], *([name, 1, 2] for name in names)],
            "Giảng viên": [["Họ tên", "Email"], [PEOPLE[0], "a@x.vn"], [PEOPLE[1], "b@x.vn"]],
            "Môn": [["Tên môn", "Giảng viên", "Người soạn"], ["Toán", PEOPLE[2], PEOPLE[0]]],
            "Câu lạc bộ": [["Tên câu lạc bộ", "Chủ nhiệm", "Phí"], ["Cờ vua", PEOPLE[3], 5]],
            "Đề tài": [["Tên đề tài", "Thực hiện", "Điểm"], ["Cầu treo", PEOPLE[4], 4]],
        }
        return public_copy(load_sheets(tmp_path, sheets).store)

    assert set(copy(PEOPLE)) == set(copy(OTHERS))
    assert facts(copy(PEOPLE)) == {
        PEOPLE[0]: {"Email": "a@x.vn"},
        PEOPLE[1]: {"Email": "b@x.vn"},
        "Toán": {"Giảng viên": PEOPLE[2], "Người soạn": f"→ {PEOPLE[0]}"},
        "Cờ vua": {"Phí": "5^integer"},
    }


@pytest.mark.parametrize(
    "cells", [["1/2/2020", "13/2/2020"], ["có", "không"], ["K65", "K66"], ["2 năm", "3 năm"]]
)
def test_what_kind_of_values_a_hidden_column_holds_makes_no_difference(tmp_path, cells):
    def copy(first, second):
        students = [["MSSV", "Họ tên", "Cột mới"], ["01", PEOPLE[0], first], ["02", PEOPLE[1], second]]
        sheets = {"Sinh viên": students, "Lớp": [["Tên lớp", "Sĩ số"], ["K65", 1], ["K66", 2]]}
        return set(public_copy(load_sheets(tmp_path, sheets).store))

    assert copy(*cells) == copy("abc", "xyz")
