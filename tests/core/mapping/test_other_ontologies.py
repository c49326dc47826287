"""The seed rules on ontologies that they have never seen."""

import pytest

from core.outcome import Answer
from tests.support.asking import ask, engine_for, values

LIBRARY = """
:Nhà_xuất_bản a owl:Class . :Sach a owl:Class . :TacGia a owl:Class .
:coSoTrang a owl:DatatypeProperty . :NamXuatBan a owl:DatatypeProperty . :conTrongKho a owl:DatatypeProperty .
:t1 a :TacGia ; :hoTen "Phan Hoài An" . :t2 a :TacGia ; :hoTen "Lý Thu Thủy" .
:n1 a :Nhà_xuất_bản ; rdfs:label "NXB Sông Xanh" .
:s1 a :Sach ; :tenSach "Mùa gió chướng" ; :coTacGia :t1 ; :coSoTrang 320 ; :NamXuatBan 2019 ;
    :theLoai "Tiểu thuyết" ; :inTai :n1 ; :conTrongKho true .
:s2 a :Sach ; :tenSach "Bến cũ" ; :coTacGia :t1 ; :coSoTrang 150 ; :NamXuatBan 2022 ;
    :theLoai "Tiểu thuyết" ; :conTrongKho false .
:s3 a :Sach ; :tenSach 'Lời "nói" \\\\ dối' ; :coTacGia :t2 ; :coSoTrang 90 ; :NamXuatBan 2022 ;
    :theLoai 'Thơ "mới" } #' ; :conTrongKho true .
"""
TIMETABLE = """
:Lop a owl:Class ; rdfs:label "lớp" . :Mon a owl:Class ; rdfs:label "môn học" .
:GiangVien a owl:Class ; rdfs:label "giảng viên" . :Tiet a owl:Class ; kbqas:unnamed true .
:lop rdfs:label "lớp" . :mon rdfs:label "môn" . :gv rdfs:label "giảng viên" . :phong rdfs:label "phòng" .
:a a :Lop ; rdfs:label "KT1" . :b a :Lop ; rdfs:label "KT2" .
:thue a :Mon ; rdfs:label "Thuế" . :luat a :Mon ; rdfs:label "Luật kinh tế" .
:ha a :GiangVien ; rdfs:label "Vũ Thị Hà" . :son a :GiangVien ; rdfs:label "Đỗ Văn Sơn" .
:r1 a :Tiet ; :lop :a ; :mon :thue ; :gv :ha ; :phong "A101" .
:r2 a :Tiet ; :lop :a ; :mon :luat ; :gv :son ; :phong "A102" .
:r3 a :Tiet ; :lop :b ; :mon :thue ; :gv :son ; :phong "B201" .
"""
PEAKS = """
:Tinh a owl:Class ; rdfs:label "tỉnh" . :dinh rdfs:label "điểm cao nhất" . :cao rdfs:label "độ cao" .
:giap a owl:SymmetricProperty ; rdfs:label "giáp" .
:x a :Tinh ; rdfs:label "Bắc Sơn" ; :dinh :p ; :giap :y .
:y a :Tinh ; rdfs:label "Nam Hải" ; :dinh :q ; :giap :z .
:z a :Tinh ; rdfs:label "Tây Lâm" . :p a :Nui ; :cao 3100 . :q a :Nui ; :cao 900 .
"""
FESTIVALS = """
:TinhThanh a owl:Class . :Di_tích_lịch_sử a owl:Class . :Lễ_hội a owl:Class .
:Thuoc a owl:Class . :Benh a owl:Class .
:Hà_Giang a :TinhThanh . :Phú_Thọ a :TinhThanh .
:Cột_cờ a :Di_tích_lịch_sử ; :thuocTinh :Hà_Giang ; :doCao 1470 . :Gò_Mun a :Di_tích_lịch_sử ; :doCao 30 .
:Trò_Trám a :Lễ_hội ; :được_tổ_chức_tại :Phú_Thọ ; :Tháng_tổ_chức 2 .
:Cảm_cúm a :Benh . :Xuyên_hương a :Thuoc ; :chuaBenh :Cảm_cúm .
"""


@pytest.mark.parametrize(
    ("turtle", "question", "expected"),
    [
        (LIBRARY, "Ai viết cuốn Mùa gió chướng?", ["t1"]),
        (LIBRARY, "Bến cũ có bao nhiêu trang?", [150]),
        (LIBRARY, "Sách nào xuất bản sau năm 2020?", ["s2", "s3"]),
        (LIBRARY, "Sách nào dày nhất?", ["s1"]),
        (LIBRARY, "Có bao nhiêu sách tiểu thuyết?", [2]),
        (LIBRARY, "Sách nào còn trong kho?", ["s1", "s3"]),
        (LIBRARY, "Sách của nhà xuất bản Sông Xanh", ["s1"]),
        (LIBRARY, "Sách nào thuộc thể loại thơ mới #?", ["s3"]),
        (TIMETABLE, "Lớp KT1 học môn Thuế ở phòng nào?", ["A101"]),
        (TIMETABLE, "Ai dạy môn Thuế lớp KT2?", ["son"]),
        (TIMETABLE, "Thầy Sơn dạy những môn nào?", ["luat", "thue"]),
        (FESTIVALS, "Trò Trám được tổ chức tại tỉnh nào?", ["Phú_Thọ"]),
        (FESTIVALS, "Trò Trám tổ chức vào tháng mấy?", [2]),
        (FESTIVALS, "Di tích nào cao hơn 1000 m?", ["Cột_cờ"]),
        (FESTIVALS, "xuyen huong co chua cam cum ko", [True]),
        (PEAKS, "Tỉnh nào giáp với Nam Hải?", ["x", "z"]),
        (PEAKS, "Tỉnh nào có điểm cao nhất?", ["x"]),
        (PEAKS, "Điểm cao nhất của Nam Hải cao bao nhiêu?", [900]),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 80 else "",
)
def test_the_answer(turtle, question, expected):
    assert sorted(values(question, engine_for(turtle))) == expected


def test_an_empty_ontology_answers_nothing():
    assert not isinstance(ask("Ai dạy môn Học máy?", engine_for("")), Answer)


def test_who_is_answered_from_classes_with_plural_names():
    engine = engine_for(":Ada a :Pupils ; :attends :Hill_Top . :Hill_Top a :Schools ; :attends :Ada .")
    assert values("Who attends Hill Top?", engine) == ["Ada"]


def test_who_does_not_say_nobody_of_someone_whose_class_it_does_not_know():
    engine = engine_for(
        ":Ada a :Teacher ; :trains :Rex . :Bo a :Wrangler ; :trains :Fido . :Rex a :Dog . :Fido a :Dog ."
    )
    assert values("Who trains Rex?", engine) == ["Ada"]
    assert values("Who trains Fido?", engine) == ["Bo"]


@pytest.mark.parametrize("name", ["Ann McDonald", "Ann Mc Donald"])
def test_a_capital_inside_a_word_of_an_iri_may_be_typed_as_it_stands(name):
    engine = engine_for(":Ann_McDonald a :Teacher ; :trains :Rex . :Rex a :Dog .")
    assert values(f"Which dogs does {name} train?", engine) == ["Rex"]
