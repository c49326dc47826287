import openpyxl

from tests.support.process import ADMIN, EXPERT
from tests.support.questions import IDIOM, IDIOM_ANSWER, IDIOM_ELSEWHERE, IDIOM_IN_PLAIN_WORDS
from tests.support.telegram_user import User


def read_until(user, text):
    """A message that was on its way at a kill may come twice."""
    while text not in (shown := user.read()).text:
        pass
    return shown


def test_a_correction_holds_through_kills_until_it_is_disabled(api, bot):
    student, expert, admin = (User(api, person) for person in (10, EXPERT, ADMIN))

    def ask_anew(chat):
        return User(api, chat).ask(IDIOM_ELSEWHERE)

    bot.start()
    before = ask_anew(20)
    failed = student.ask(IDIOM)
    if "Hỏi cán bộ" not in failed.buttons:
        failed = student.press(failed, "Không phải")
    api.faults.extend(["cut", "cut"])
    student.press(failed, "Hỏi cán bộ")
    card = expert.read()  # the bot never heard that this copy arrived
    expert.send(IDIOM_IN_PLAIN_WORDS, reply_to=card)
    preview = read_until(expert, "Bot sẽ trả lời")
    expert.tap(preview, next(iter(preview.buttons.values())))
    bot.kill()  # in the middle of saving
    bot.start()
    assert IDIOM_ANSWER in read_until(student, "Cán bộ đã xem").text
    assert "giảng dạy Giải tích 2" in ask_anew(21).text != before.text

    admin.send("/rules quẩy")
    details = admin.press(read_until(admin, "Có 1 bài"), "#1")
    admin.press(admin.press(details, "Tắt"), "Xác nhận")
    bot.kill()
    bot.start()
    assert ask_anew(22).text == before.text

    assert "Nothing was changed" in bot.run("rules", "enable", 1).stdout
    assert "Done" in bot.run("rules", "enable", 1, "--yes").stdout
    assert any(ask_anew(chat).text != before.text for chat in range(10_000, 20_000))


def test_the_command_line_moves_lessons_and_names_mistakes(bot, tmp_path):
    (tmp_path / "lesson.jsonl").write_text(
        f'{{"question": "{IDIOM}", "rephrase": "{IDIOM_IN_PLAIN_WORDS}"}}', "utf-8"
    )
    bot.run("teach", "lesson.jsonl")
    bot.run("rules", "export", "lessons.txt")
    bot.settings["KBQAS_DB"] = tmp_path / "other.sqlite3"
    bot.run("rules", "import", "lessons.txt", "--yes")
    assert "#1 · rephrasing · live" in bot.run("rules", "list", "quay", "--by", 0).stdout
    bot.run("rules", "spreadsheet", "log.xlsx")
    assert openpyxl.load_workbook(tmp_path / "log.xlsx")["Lessons"]["F2"].value == IDIOM
    bot.run("rules", "picture", "tree.png", "yes-no")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
    failed = bot.run("rules", "show", 99)
    assert failed.returncode == 1 and failed.stderr.count("\n") == 1 and "99" in failed.stderr
