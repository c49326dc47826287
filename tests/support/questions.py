"""Questions about the bundled university, one for each way that a conversation can go."""

PLAIN = "Môn Cơ sở dữ liệu có bao nhiêu tín chỉ?"
PLAIN_ANSWER = "4"
AMBIGUOUS = "Email của sinh viên Nguyễn Văn Nam là gì?"
LONG = "Liệt kê tất cả sinh viên"
UNKNOWN = "Con mèo nhà tôi thích ăn gì?"
IDIOM = "Học máy do ai quẩy"  # not understood until it is taught
IDIOM_IN_PLAIN_WORDS = "ai dạy Học máy?"
IDIOM_ANSWER = "Lê Thị Mai"
IDIOM_ELSEWHERE = "Giải tích 2 do ai quẩy"
