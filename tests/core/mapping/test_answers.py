"""Right values for each kind of question, on the bundled university."""

from datetime import date

import pytest

from tests.support.asking import reading, values


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        # Inference: subclasses, sub-properties, inverses and containment.
        ("Trường có bao nhiêu sinh viên?", [85]),
        ("Ai đứng đầu khoa Toán?", ["gv_PhanThiHoa"]),
        ("Võ Quốc Huy được hướng dẫn bởi ai?", ["gv_LeThiMai"]),
        ("Có bao nhiêu sinh viên học khoa Toán?", [14]),
        ("Thư viện nằm ở tòa nhà nào?", ["toa_G2"]),
        ("Thư viện ở đâu?", ["phong_G2_501"]),
        ("Cố vấn học tập của Vũ Thị Lan là ai?", ["gv_NguyenThuHa"]),
        # Direction between things of one class.
        ("Môn tiên quyết của Giải tích 2 là gì?", ["mon_GiaiTich1"]),
        ("Giải tích 2 có phải là môn tiên quyết của Giải tích 1 không?", [False]),
        # Rankings keep their ties.
        ("Ngành nào có học phí cao nhất?", ["nganh_KHMT", "nganh_KTPM"]),
        ("Sinh viên nào có điểm trung bình cao thứ hai?", ["sv_TranThiMai"]),
        ("Nghiên cứu sinh nào trẻ nhất?", ["ncs_HoSyNguyen"]),
        ("Học phí thấp nhất trong các ngành là bao nhiêu?", [22_000_000]),
        ("Sinh viên nào có điểm trung bình cao hơn Trần Thị Mai?", ["sv_LeMinhAnh", "sv_NgoPhuongThuy"]),
        ("Trần Thị Mai có điểm trung bình cao nhất lớp K50 KHMT phải không?", [False]),
        # Totals count each owner, however many share a value.
        ("Tổng số tín chỉ của tất cả các môn học là bao nhiêu?", [84]),
        ("Trần Thị Mai đăng ký bao nhiêu tín chỉ?", [12]),
        ("Học phí trung bình của các ngành do khoa CNTT đào tạo là bao nhiêu?", [33_000_000]),
        # Negation, and the two senses of "and".
        ("Tỉnh nào không có sinh viên nào?", ["CanTho", "HaNam"]),
        ("Ai dạy Giải tích 1 và Giải tích 2?", ["gv_NgoBaHoc"]),
        ("Sinh viên nào tham gia cả CLB Guitar và CLB Tiếng Anh?", ["sv_VuHoangYen"]),
        ("Có bao nhiêu sinh viên quê ở Huế và Đà Nẵng?", [6]),
        # Clauses, nested.
        ("Quê của giảng viên dạy môn tiên quyết của môn Học máy ở đâu?", ["HaTay"]),
        ("Nghỉ Tết từ ngày nào đến ngày nào?", [date(2027, 2, 1), date(2027, 2, 14)]),
        # A known property with no value is an empty answer, and a false "is a" is a no.
        ("Số điện thoại của Trần Thị Mai là gì?", []),
        ("Lê Minh Anh có phải là giảng viên không?", [False]),
    ],
)
def test_the_answer(question, expected):
    assert sorted(values(question)) == expected


def test_the_top_three_come_in_order():
    assert values("top 3 sv gpa cao nhất khoa toán") == [
        "sv_NguyenDuyHoc",
        "sv_VuongThuyTien",
        "sv_LuuBichNgoc",
    ]


def test_a_description_picks_among_namesakes():
    assert "sv_NguyenVanNam_K51" in reading("Nguyễn Văn Nam lớp K51 ĐTVT quê ở đâu?")
    assert "gv_NguyenThuHa" in reading("Nguyễn Thu Hà dạy môn gì?")


def test_a_count_for_each_is_one_count_a_member():
    assert sum(counts := values("Mỗi khoa có bao nhiêu giảng viên?")) == 23
    assert len(counts) == 4
