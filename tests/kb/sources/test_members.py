"""A sheet's columns refer to the individuals of an ontology beside it."""

import pytest
from pyoxigraph import NamedNode

from core.outcome import Question
from kb import sources
from kb.knowledge import Knowledge
from kb.privacy import public_store, staff_only
from kb.sources.individuals import objects
from kb.sources.vocabulary import RANGE, SHEETS
from tests.support.workbooks import PREFIXES, facts, members, notes, write_sheets

ONTOLOGY = """
    :GiangVien rdfs:subClassOf :Person; rdfs:label "giảng viên" . :SinhVien rdfs:subClassOf :Person .
    :hoa a :GiangVien; rdfs:label "Lê Hòa"; :maSo "G1"; :email "hoa@x.vn" .
    :hung a :GiangVien; :hoTen "Vũ Hưng" .
    :mai1 a :GiangVien; rdfs:label "Đỗ Mai" . :mai2 a :GiangVien; rdfs:label "Đỗ Mai" .
    :an a :SinhVien; rdfs:label "Lê Văn An" .
    :Nganh rdfs:label "ngành" . :Khoa rdfs:label "khoa" .
    :n1 a :Nganh; rdfs:label "Hóa học", "Chemistry"@en . :k1 a :Khoa; rdfs:label "Hóa học" .
"""


def load(folder, header, *cells):
    (folder / "a.ttl").write_text(PREFIXES + ONTOLOGY, "utf-8")
    rows = [[f"Sự kiện {letter}", cell] for letter, cell in zip("ABCDE", cells, strict=False)]
    write_sheets(folder / "b.xlsx", {"Sự kiện": [["Tên sự kiện", header], *rows]})
    return sources.read(folder)


def linked(data, column):
    quads = data.store.quads_for_pattern(None, NamedNode(f"{SHEETS}su-kien#{column}"), None)
    return [quad.object.value.removeprefix("urn:x:") for quad in sorted(quads, key=str)]


@pytest.mark.parametrize(
    ("header", "cell", "thing"),
    [
        ("Ai", "TS. lê hoà", "hoa"),
        ("Ai", "Vũ Hưng", "hung"),
        ("GV", "G1", "hoa"),
        ("Ai", "Chemistry", "n1"),
        ("Khoa", "Hóa học", "k1"),
    ],
)
def test_by_label_name_property_or_code(tmp_path, header, cell, thing):
    data = load(tmp_path, header, cell)
    assert (linked(data, header.lower()), notes(data)) == ([thing], [])


def test_a_question_crosses_from_the_sheet_to_the_ontology(tmp_path):
    data = load(tmp_path, "Người chủ trì", "Lê Hòa", "Vũ Hưng")
    (kind,) = objects(data.store, NamedNode(SHEETS + "su-kien#người-chủ-trì"), RANGE)
    assert kind.value == "urn:x:GiangVien"
    answer = Knowledge.load(tmp_path).ask(Question("email của người chủ trì Sự kiện A là gì?"))
    assert [row.value for row in answer.results[0].rows] == ["hoa@x.vn"]


def test_names_that_fit_two_classes_stay_text(tmp_path):
    data = load(tmp_path, "Thuộc", "Hóa học")
    assert (linked(data, "thuộc"), notes(data)) == (["Hóa học"], [("ambiguous_class", "B2")])


def test_namesakes_and_strangers_are_not_linked_nor_made_members(tmp_path):
    data = load(tmp_path, "Giảng viên", "Lê Hòa", "Đỗ Mai", "Ngô Chi")
    assert notes(data) == [("unknown_reference", "B4"), ("ambiguous_reference", "B3")]
    assert members(public_store(data.store, staff_only(data.store)), "GiangVien") == [
        "hoa",
        "hung",
        "mai1",
        "mai2",
    ]


def test_a_link_to_a_student_is_hidden(tmp_path):
    data = load(tmp_path, "Dẫn chương trình", "Lê Văn An")
    assert linked(data, "dẫn-chương-trình") == ["an"]
    assert facts(public_store(data.store, staff_only(data.store))) == {"Sự kiện A": {}}
