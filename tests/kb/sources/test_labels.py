import pytest
from pyoxigraph import NamedNode

from kb.privacy import staff_only
from kb.sources import vocabulary as v
from kb.sources.individuals import names, objects
from tests.support.workbooks import PREFIXES, load_sheets, load_text

LECTURERS = [["Mã GV", "Họ tên"], ["G1", "Lê Hòa"], ["G2", "Vũ Hùng"]]


def other_names(store, iri):
    return {label.value.lower() for label in objects(store, NamedNode(iri), v.ALT_LABEL)}


@pytest.mark.parametrize(
    ("header", "cell", "expected"),
    [
        ("Số TC", 3, {"số tín chỉ"}),
        ("ĐVT", "cái", {"đơn vị tính"}),
        ("Hạn nộp HS", "25/03/2027", {"hạn nộp hồ sơ"}),
        ("Nhóm KH", "A", {"nhóm khóa học", "nhóm"}),
        ("Hotline", "0912000111", {"số điện thoại"}),
        ("Chỉ tiêu 2026", 90, {"chỉ tiêu năm 2026"}),
        ("HP", 900, {"học phí"}),
        ("Số năm KN", 4, {"số năm kinh nghiệm", "kinh nghiệm"}),
        ("Tỉnh/TP", "Huế", {"tỉnh", "tp", "thành phố", "tỉnh thành phố"}),
        ("Học phí/khóa", 900, {"học phí"}),
        ("GVHD", "Lê Hòa", {"giảng viên hướng dẫn", "hướng dẫn"}),
        ("Phụ trách", "G1", {"gv chính", "giảng viên chính"}),
    ],
)
def test_what_a_header_answers_to(tmp_path, header, cell, expected):
    sheets = {"Khóa học": [["Tên", header], ["Toán", cell]], "GV chính": LECTURERS}
    store = load_sheets(tmp_path, sheets).store
    assert other_names(store, f"{v.SHEETS}khoa-hoc#{v.slug(header)}") == expected


@pytest.mark.parametrize(("header", "is_class"), [("Phòng", True), ("Lớp", False)])
def test_a_sheet_takes_a_nickname_that_nothing_else_has(tmp_path, header, is_class):
    sheets = {"Khóa học": [["Tên", header], ["Toán", "A1"]], "GV hướng dẫn": LECTURERS}
    store = load_sheets(tmp_path, sheets).store
    assert ("lớp" in other_names(store, v.SHEETS + "khoa-hoc")) == is_class
    assert "giảng viên" in names(store, NamedNode(v.SHEETS + "gv-huong-dan"))


def test_a_short_form_is_as_private_as_the_full_one(tmp_path):
    store = load_sheets(tmp_path, {"Tiêm chủng": [["Tên", "NS"], ["An", "25/03/2001"]]}).store
    assert staff_only(store).classes == {v.SHEETS + "tiem-chung"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('a owl:Class; rdfs:label "Tôn giáo/ tín ngưỡng"@vi', {"tôn giáo", "tín ngưỡng"}),
        ('a owl:Class; rdfs:label "NaturalTalent"', {"natural talent"}),
        ('a owl:Class; rdfs:label "QĐ 729/QĐ"', set()),
        ('a owl:DatatypeProperty; rdfs:label "giá/phòng"; rdfs:range xsd:integer', {"giá"}),
        ('a owl:Class; rdfs:label "Quy trình học vụ"', {"quy trình", "thủ tục"}),
        ('a owl:Class; rdfs:label "Ngành chính" . :b a owl:Class; rdfs:label "Ngành phụ"', set()),
    ],
)
def test_the_names_inside_an_ontologys_label(tmp_path, text, expected):
    assert other_names(load_text(tmp_path, "a.ttl", f"{PREFIXES} :a {text} .").store, "urn:x:a") == expected
