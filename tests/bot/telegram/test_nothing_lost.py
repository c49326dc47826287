"""The real process, with an echoing dialog, against crashes, outages and floods."""

import random
import socket
import sqlite3
from contextlib import closing

import httpx

from tests.support.bot_api import TOKEN, Refusal
from tests.support.process import ADMIN, TRIAL_BOT
from tests.support.telegram_user import User


def texts(api, chat):
    return [shown.text for shown in api.shown[chat]]


def test_kills_and_faults_lose_nothing_and_keep_order(api, bot):
    dice = random.Random(1)
    api.chaos = lambda: dice.choices([None, 429, 502, "drop"], [94, 1, 3, 2])[0]
    chats, words = range(100, 140), list("abcde")
    for word in words:
        for chat in chats:
            User(api, chat).send(word)
    for progress in (20, 90):
        bot.start(command=TRIAL_BOT)
        api.wait(lambda goal=progress: sum(map(len, api.shown.values())) >= goal)
        bot.kill()
    bot.start(command=TRIAL_BOT)
    api.wait(lambda: all("e" in texts(api, chat) for chat in chats))
    for chat in chats:
        assert sorted(set(texts(api, chat))) == words
        assert texts(api, chat) == sorted(texts(api, chat))
        assert len(texts(api, chat)) <= len(words) + 2  # one repeat at most for each kill


def test_a_message_that_kills_the_process_cannot_loop(api, bot):
    culprit, bystander = User(api, 10), User(api, 11)
    culprit.send("crash")
    for _ in range(5):
        assert bot.start(command=TRIAL_BOT).exit_status() == 70
    bot.start(command=TRIAL_BOT)
    assert "Xin lỗi" in culprit.read().text
    assert bystander.ask("hello").text == "hello"
    assert "bị bỏ qua" in api.wait(lambda: api.shown[ADMIN])[0].text


def test_faults_permanent_errors_files_and_a_locked_database(api, bot):
    bot.start(command=TRIAL_BOT)
    user, admin = User(api, 10), User(api, ADMIN)

    assert all("Xin lỗi" in user.ask("fail privately").text for _ in range(2))
    assert "RuntimeError" in admin.read().text
    assert admin.ask("told once").text == "told once"

    api.push(message={"text": "no chat, no date and no id"})
    assert user.ask("<b>&amp;</i> 😀").text == "<b>&amp;</i> 😀"
    assert user.upload("a.csv", b"a,b\r\n\xff", caption="ồ").file == b"a,b\r\n\xff"
    assert user.upload("a.png", b"\x89PNG").method == "sendPhoto"

    api.refusals[11] = Refusal(403, "Forbidden: bot was blocked by the user")
    User(api, 11).send("never seen")
    bot.wait_for_output("blocked")
    del api.refusals[11]
    assert User(api, 11).ask("unblocked").text == "unblocked"

    api.refusals[-5] = Refusal(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=-1005)
    User(api, 10, chat=-5).send("@kbqas_test_bot moved")
    assert api.wait(lambda: texts(api, -1005)) == ["moved"]

    with closing(sqlite3.connect(bot.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.send("patient")
        assert "database is locked" in admin.read().text
    assert user.read().text == "patient"

    assert bot.stop() == 0
    assert "privately" not in bot.output
    assert TOKEN not in bot.output


def test_sending_is_paced_a_flooder_is_told_and_sigterm_drains(api, bot):
    api.flood_limits = True
    flooder, crowd = User(api, 10), range(100, 140)
    for word in "abcd":
        flooder.send(word)
    bot.start(command=TRIAL_BOT, KBQAS_SEND_RATE=25, KBQAS_QUESTIONS_A_MINUTE=1)
    assert flooder.read().text == "a"
    for chat in crowd:
        User(api, chat).send("hello")
    assert "nhanh quá" in flooder.read().text
    api.wait(lambda: not api.updates)
    bot.process.terminate()
    api.wait(lambda: all(texts(api, chat) == ["hello"] for chat in crowd))


def test_slow_work_that_a_kill_left_behind_holds_up_no_other_chat(api, bot):
    first, second = User(api, 10), User(api, 11)
    first.send("wait for go")
    second.send("wait for nothing")
    bot.start(command=TRIAL_BOT)
    api.wait(lambda: not api.updates)
    bot.kill()
    (bot.folder / "nothing").touch()
    bot.start(command=TRIAL_BOT)
    assert second.read().text == "wait for nothing"
    bot.process.terminate()
    (bot.folder / "go").touch()
    assert (first.read().text, bot.exit_status()) == ("wait for go", 0)


def test_the_webhook_needs_its_secret_and_ignores_repeats(api, bot):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    bot.start(command=TRIAL_BOT, KBQAS_WEBHOOK_URL="https://bot.example/hook", KBQAS_PORT=port)
    secret = {"X-Telegram-Bot-Api-Secret-Token": api.wait(lambda: api.webhook)["secret_token"]}
    user = User(api, 10)
    forged, first, second = ({"update_id": n, "message": user.message(str(n))} for n in (9, 8, 3))
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        assert client.get("/health").json() == {"status": "ok"}
        assert client.post("/hook", json=forged).status_code == 403
        assert client.post("/hook", content="[", headers=secret).status_code == 400
        for update in (first, first, second):
            assert client.post("/hook", json=update, headers=secret).status_code == 200
    assert [user.read().text, user.read().text] == ["8", "3"]
    assert bot.stop() == 0

    polling = bot.run("run", KBQAS_WEBHOOK_URL="")
    assert polling.returncode == 1
    assert "--take-over" in polling.stderr
    assert api.webhook
    bot.start("--take-over", command=TRIAL_BOT, KBQAS_WEBHOOK_URL="")
    assert user.ask("polled").text == "polled"
