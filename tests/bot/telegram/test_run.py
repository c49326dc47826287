"""A student's whole way through the real `kbqas run`."""

import re

import pytest

from tests.support.bot_api import TOKEN
from tests.support.process import ADMIN
from tests.support.questions import AMBIGUOUS, LONG, PLAIN, PLAIN_ANSWER
from tests.support.telegram_user import User, button


def test_ask_page_and_pick_across_a_kill(api, bot):
    bot.start(KBQAS_LOG_LEVEL="debug")
    student = User(api, 10)
    answer = student.ask(PLAIN)
    assert PLAIN_ANSWER in answer.text
    assert student.press(answer, "Vì sao").id != answer.id
    assert PLAIN_ANSWER in student.ask(PLAIN, edited=True).text
    assert "chỉ đọc được chữ" in student.ask(dice={"emoji": "🎲", "value": 3}).text

    first = student.ask(LONG)
    second = student.press(first, "Tiếp")
    assert (second.id, "Trang 2/" in second.text) == (first.id, True)
    assert student.press(second, "Trước").text == first.text

    choice = student.ask(AMBIGUOUS)
    assert "không còn dùng được" in student.tap(choice, "giả mạo")
    assert "không còn dùng được" in User(api, 11).tap(choice, button(choice, "Nam"))
    assert student.ask("/whoami")  # by now the choice is on record as sent
    api.wait(lambda: "grant" in api.menus.get((ADMIN, None), ()))
    assert "grant" not in api.menus["default", None]
    assert api.menus["default", "en"]["start"] == "Start"

    bot.kill()
    bot.start()
    assert student.tap(choice, button(choice, "Nam")) == ""
    picked = api.wait(lambda: [shown for shown in api.shown[10] if shown.id == choice.id][1:])[0]
    assert "@" in picked.text

    asker, other = User(api, 12, chat=-7), User(api, 11, chat=-7)
    other.send("chatter")
    other.send(f"/ask@other_bot {PLAIN}")
    choice = asker.ask(f"/ask@kbqas_test_bot {AMBIGUOUS}", is_topic_message=True, message_thread_id=5)
    assert choice.request["message_thread_id"] == "5"
    assert "người đã hỏi" in other.tap(choice, button(choice, "Nam"))
    assert PLAIN_ANSWER in asker.ask(PLAIN, reply_to=asker.press(choice, "Nam")).text

    second_bot = bot.run("run")
    assert (second_bot.returncode, "another kbqas is running" in second_bot.stderr) == (1, True)
    assert bot.stop() == 0
    assert TOKEN.partition(":")[2] not in bot.output
    assert PLAIN not in bot.output


def test_a_new_bot_is_closed_until_its_first_admin_invites(api, bot):
    bot.start(KBQAS_ACCESS="", KBQAS_ADMINS="")
    owner, student = User(api, 10), User(api, 11)
    assert "được mời" in student.ask(PLAIN).text
    code = re.search(r"t\.me/kbqas_test_bot\?start=(\w+)", bot.output)[1]
    assert "quản trị viên" in owner.ask(f"/start {code}").text
    assert "không còn hiệu lực" in student.ask(f"/start {code}").text
    welcome = student.ask("/start " + owner.ask("/invite").text.split("start=")[1])
    assert "Vì sao?" in student.press(welcome, "").buttons

    assert bot.run("admin", 11).returncode == 0
    assert "quản trị viên" in student.ask("/whoami").text


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"TELEGRAM_BOT_TOKEN": ""}, "TELEGRAM_BOT_TOKEN is not set"),
        ({"TELEGRAM_BOT_TOKEN": "1:wrong-secret"}, "rejected TELEGRAM_BOT_TOKEN"),
        ({"KBQAS_ONTOLOGY": "absent.ttl"}, "absent.ttl"),
        ({"KBQAS_DB": "junk"}, "not a database"),
    ],
)
def test_a_bad_start_is_one_clear_line(bot, settings, cause):
    (bot.folder / "junk").write_text("junk " * 100)
    result = bot.run("run", **settings)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert cause in line
    assert "wrong-secret" not in line
