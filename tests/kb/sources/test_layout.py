import pytest

from core.errors import InputError
from kb.sources import vocabulary as v
from tests.support.workbooks import facts, label, load_sheets, load_text, notes

HEADER = ["STT", "Họ và tên", "Lớp", "Điểm"]
AN, CONG = [1, "Lê Văn An", "K65", 8], [2, "Trần Công", "K66", 7]
CLEAN = {"Lê Văn An": {"Lớp": "K65", "Điểm": "8^integer"}, "Trần Công": {"Lớp": "K66", "Điểm": "7^integer"}}
LETTERHEAD = ["TRƯỜNG ĐẠI HỌC SAO MAI", None, "CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM"]
SIGNATURES = [
    [None, None, "Hà Nội, ngày 5 tháng 3 năm 2027"],
    [None, "Người lập", None, "Trưởng phòng"],
    [None, "Vũ Hà", None, "Đỗ Nam"],
]


@pytest.mark.parametrize(
    ("rows", "merges"),
    [
        ([LETTERHEAD, ["DANH SÁCH"], ["Học kỳ:", 1, "Năm học:", "2026-2027"], [], HEADER, AN, [], CONG], []),
        ([HEADER, ["(1)", "(2)", "(3)", "(4)"], AN, HEADER, CONG, [3], [4]], []),
        (
            [HEADER, AN, CONG, ["Tổng cộng", None, None, 15], [None, "Trung bình", None, 7.5], *SIGNATURES],
            ["A4:C4"],
        ),
        ([HEADER, AN, CONG, [None, None, None, 15], ["Ghi chú: điểm hệ 10"]], []),
        ([HEADER, AN, CONG, [None, "Tổng số: 2 sinh viên"]], []),
        ([[None, *row] for row in (HEADER, AN, CONG)], []),
        (
            [
                ["TT", "Họ đệm", "Tên", "Lớp", "Điểm"],
                [1, "Lê Văn", "An", "K65", 8],
                [2, "Trần", "Công", "K66", 7],
            ],
            [],
        ),
        (
            [
                ["TT", "Họ và tên", None, "Lớp", "Điểm"],
                [1, "Lê Văn", "An", "K65", 8],
                [2, "Trần", "Công", "K66", 7],
            ],
            ["B1:C1"],
        ),
        (
            [
                ["TT", "Họ và tên", None, "Lớp", "Điểm"],
                [None, "Họ", "Tên"],
                [1, "Lê Văn", "An", "K65", 8],
                [2, "Trần", "Công", "K66", 7],
            ],
            ["A1:A2", "B1:C1", "D1:D2", "E1:E2"],
        ),
    ],
)
def test_an_office_sheet_reads_like_a_clean_one(tmp_path, rows, merges):
    data = load_sheets(tmp_path, {"Sinh viên": rows}, lambda sheet: [sheet.merge_cells(m) for m in merges])
    assert facts(data.store) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffSTT;Họ và tên;Lớp;Điểm\r\n1;Lê Văn An;K65;8,0\r\n2;Trần Công;K66;7,0\r\n",
        'Danh sách, học kỳ 1\n\nHọ và tên\tLớp\tĐiểm\n"Lê  Văn An "\tK65\t8\nTrần Công\tK66\t7',
        "sep=,\nHọ và tên,Lớp,Điểm,\nLê Văn An,K65,8,\nTrần Công,K66,7,\nTổng,,15,\n",
    ],
)
def test_csv_dialects(tmp_path, text):
    assert facts(load_text(tmp_path, "sinh_vien.csv", text).store) == CLEAN


def test_merged_cells_and_headings_apply_to_the_rows_that_they_cover(tmp_path):
    rows = [
        ["STT", "Tên sách", "Kệ"],
        ["I. Toán"],
        [1, "Đại số", "A"],
        [2, "Tổng quan số học"],
        ["II", "Văn"],
        [3, "Thơ", "B"],
    ]
    data = load_sheets(tmp_path, {"Sách": rows}, lambda sheet: sheet.merge_cells("C3:C4"))
    assert facts(data.store) == {
        "Đại số": {"Kệ": "A", "Nhóm": "Toán"},
        "Tổng quan số học": {"Kệ": "A", "Nhóm": "Toán"},
        "Thơ": {"Kệ": "B", "Nhóm": "Văn"},
    }


def test_a_header_on_two_rows(tmp_path):
    rows = [["Tên ngành", "Điểm chuẩn", None], [None, 2025, 2026], ["Luật", 24, 25]]
    assert facts(load_sheets(tmp_path, {"Ngành": rows}).store) == {
        "Luật": {"Điểm chuẩn 2025": "24^integer", "Điểm chuẩn 2026": "25^integer"}
    }


def test_two_tables_on_a_sheet(tmp_path):
    rows = [
        ["Tên tuyến", "Giá"],
        ["Tuyến Bắc", 5],
        [],
        ["Bến xe"],
        ["Tên bến", "Địa điểm"],
        ["Bến Đông", "Cổng A"],
    ]
    assert facts(load_sheets(tmp_path, {"Tuyến": rows}).store) == {
        "Tuyến Bắc": {"Giá": "5^integer"},
        "Bến Đông": {"Địa điểm": "Cổng A"},
    }


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("DS ngành", "", "ngành"),
        ("Bảng học phí HK1 2026-2027", "", "học phí"),
        ("Sheet1", "DANH SÁCH NGÀNH ĐÀO TẠO NĂM 2027", "ngành đào tạo"),
        ("Sheet1", "", "ngành"),
        ("DanhSachNganh", "", "ngành"),
    ],
)
def test_the_class_label(tmp_path, name, title, expected):
    store = load_sheets(tmp_path, {name: [[title], ["Tên ngành", "Chỉ tiêu"], ["Luật", 90]]}).store
    assert [label(store, quad.subject) for quad in store.quads_for_pattern(None, v.TYPE, v.CLASS)] == [
        expected
    ]


def test_what_is_left_out_is_told(tmp_path):
    rows = [
        ["Tên sách", None, "Giá"],
        ["Thơ", "lạc", 5],
        [None, None, 6],
        ["Thơ", None, 5],
        *([n] for n in "ABCD"),
    ]
    assert notes(load_sheets(tmp_path, {"Sách": rows})) == [
        ("no_header", "B2"),
        ("no_name", "A3"),
        ("repeated_row", "A4"),
    ]


def test_questions_and_answers_are_not_facts(tmp_path):
    rows = [["STT", "Câu hỏi", "Câu trả lời"], [1, "Mấy giờ mở?\nKhi nào mở?", "7 giờ."], [2, "Ở đâu?"]]
    data = load_sheets(tmp_path, {"FAQ": rows})
    assert [(pair.question, pair.answer) for pair in data.written] == [
        ("Mấy giờ mở?", "7 giờ."),
        ("Khi nào mở?", "7 giờ."),
    ]
    assert (len(data.store), notes(data)) == (0, [("half_a_pair", "C3")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Tên,Giá\nA,1\nB,2\nC,3,5\n", "cell C4: the row has more fields"),
        ('Tên,Giá\nA,1\n"B,2\n', "line 3"),
        ("Tên,Giá\nA,1\n".encode("cp1258"), "line 1: the text is not UTF-8"),
        ("Tên,Giá\n", "no table found"),
        ("Lê Văn An,K65\nVũ Thị Hà,K66\n", "no table found"),
    ],
)
def test_a_broken_csv_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load_text(tmp_path, "a.csv", content)


def test_a_heading_over_the_code_leaves_the_iris_alone(tmp_path):
    rows = [
        ["Thông tin chung", None, "Liên hệ", None],
        ["Mã GV", "Họ tên", "Email", "Phòng"],
        ["G1", "Lê Hòa", "a@x.vn", "A1"],
    ]
    store = load_sheets(tmp_path, {"Giảng viên": rows}).store
    assert store.query(f'ASK {{ <{v.SHEETS}giang-vien/g1> {v.LABEL} "Lê Hòa" }}')
