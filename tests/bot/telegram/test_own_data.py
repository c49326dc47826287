"""An office's data through the real `kbqas run`."""

from tests.support.office import save
from tests.support.process import ADMIN
from tests.support.telegram_user import User, button

FEE = "lệ phí của câu lạc bộ Cờ vua là bao nhiêu?"
CLUBS = "Tên câu lạc bộ,Lệ phí,CCCD chủ nhiệm\nCờ vua,{},001\nBóng đá,70,002"


def test_an_upload_goes_live_amid_questions_and_outlasts_a_kill(api, bot, tmp_path):
    path = save(tmp_path / "Câu lạc bộ.csv", CLUBS.format(50))
    assert "staff-only: CCCD chủ nhiệm" in bot.start(KBQAS_ONTOLOGY=path).wait_for_output("is running")
    admin, student = User(api, ADMIN), User(api, 10)
    preview = admin.upload(path.name, CLUBS.format(60).encode())
    while not preview.buttons:  # a busy machine reports its progress first
        preview = admin.read()
    admin.push_tap(preview, button(preview, "Áp dụng"))
    answers = [student.ask(FEE).text[:2] for _ in range(5)]
    assert set(answers) <= {"50", "60"}
    while "Đã áp dụng" not in admin.read().text:
        pass
    assert bot.run("ask", FEE).stdout.startswith("60")

    bot.kill()
    save(path, CLUBS.format(80))
    bot.start()
    while "dùng bản nào" not in (conflict := admin.read()).text:
        pass
    assert student.ask(FEE).text.startswith("60")
    assert "Dùng tệp trên máy chủ, gỡ tệp gửi lên" in conflict.buttons
