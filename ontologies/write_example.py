"""Writes example.xlsx: a fictional language centre's workbook, kept as offices keep them.

Run `python -m ontologies.write_example` after changing it.
"""

from datetime import date
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font

TEACHERS = [
    ["STT", "Mã GV", "Họ đệm", "Tên", "Học vị", "Email", "Điện thoại", "Ngày sinh", "Lương (đồng)"],
    [
        1,
        "GV01",
        "Trần Thị Mai",
        "Anh",
        "Thạc sĩ",
        "maianh@example.edu",
        "0200000101",
        "14/03/1986",
        "18.500.000",
    ],
    [
        2,
        "GV02",
        "Lê Quang",
        "Huy",
        "Tiến sĩ",
        "quanghuy@example.edu",
        "0200000102",
        "02/11/1979",
        "24.000.000",
    ],
    [
        3,
        "GV03",
        "Phạm Thu",
        "Trang",
        "Thạc sĩ",
        "thutrang@example.edu",
        "0200000103",
        "27/07/1990",
        "16.200.000",
    ],
    [
        4,
        "GV04",
        "Võ Minh",
        "Khôi",
        "Cử nhân",
        "minhkhoi@example.edu",
        "0200000104",
        "09/01/1995",
        "13.000.000",
    ],
]
COURSES = [
    [
        "STT",
        "Mã khóa học",
        "Tên khóa học",
        "Ngôn ngữ",
        "Giảng viên",
        "Số buổi",
        "Học phí (đồng)",
        "Ngày khai giảng",
    ],
    [1, "TA1", "Tiếng Anh giao tiếp", "Tiếng Anh", "Trần Thị Mai Anh", 24, 2400000, date(2027, 3, 1)],
    [2, "TA2", "Luyện thi IELTS", None, "Lê Quang Huy; Trần Thị Mai Anh", 36, 5400000, date(2027, 3, 15)],
    [3, "TA3", "Luyện thi TOEIC", None, "Lê Quang Huy", 30, 3000000, date(2027, 4, 5)],
    [4, "TN1", "Tiếng Nhật sơ cấp", "Tiếng Nhật", "Phạm Thu Trang", 40, 3600000, date(2027, 3, 8)],
    [5, "TH1", "Tiếng Hàn sơ cấp", "Tiếng Hàn", "Võ Minh Khôi", 32, 3200000, date(2027, 4, 12)],
    ["Tổng cộng", None, None, None, None, 162, 17600000],
]
TIMETABLE = [
    ["Mã khóa học", "Thứ", "Giờ bắt đầu", "Phòng"],
    ["TA1", "Thứ Hai", "18h00", "A101"],
    ["TA1", "Thứ Tư", "18h00", "A101"],
    ["TA2", "Thứ Ba", "17h30", "A102"],
    ["TA3", "Thứ Bảy", "8h00", "A102"],
    ["TN1", "Thứ Năm", "18h30", "B201"],
    ["TH1", "Thứ Sáu", "18h30", "B201"],
]
LEARNERS = [
    ["STT", "Mã học viên", "Họ và tên", "Quê quán", "Khóa học", "Điểm đầu vào"],
    [1, "0012", "Nguyễn Văn Bình", "Nghệ An", "TA2", "6,5"],
    [2, "0013", "Đỗ Thị Hạnh", "Hà Nội", "TA1, TN1", "7"],
    [3, "0014", "Bùi Gia Bảo", "Nghệ An", "TH1", "5,25"],
    [4, "0015", "Hoàng Ngọc Lan", "Đà Nẵng", "TA3", "8,5"],
]
DEBTS = [
    ["STT", "Mã học viên", "Họ và tên", "Số tiền còn nợ"],
    [1, "0014", "Bùi Gia Bảo", "1.200.000"],
]
QUESTIONS = [
    ["Câu hỏi", "Trả lời"],
    ["Đăng ký học như thế nào?", "Bạn điền phiếu tại phòng A100 và đóng học phí trước ngày khai giảng."],
    ["Có được bảo lưu không?", "Bạn được bảo lưu một lần, tối đa sáu tháng."],
]
SHEETS = {
    "DS giảng viên": TEACHERS,
    "Khóa học": COURSES,
    "Lịch học": TIMETABLE,
    "Danh sách học viên": LEARNERS,
    "Nợ học phí": DEBTS,
    "Hỏi đáp": QUESTIONS,
}


def write(path: Path) -> None:
    book = Workbook()
    book.remove(book.active)
    for name, rows in SHEETS.items():
        sheet = book.create_sheet(name)
        for row in (["TRUNG TÂM NGOẠI NGỮ SAO MAI (dữ liệu hư cấu)"], [name.upper()], [], *rows):
            sheet.append(row)
        for header in sheet[4]:
            header.font = Font(bold=True)
            sheet.column_dimensions[header.column_letter].width = 6 if header.value == "STT" else 24
    book["Khóa học"].merge_cells("D5:D7")
    book.save(path)


if __name__ == "__main__":
    write(Path(__file__).with_name("example.xlsx"))
