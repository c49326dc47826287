import json
import time

from tests.support.bot_api import PATIENCE
from tests.support.teaching import TEACHES
from tests.support.telegram_user import User

LINES = [
    json.dumps(TEACHES.to_json()),
    "{broken",
    json.dumps(
        {"question": "Học máy có mấy tín chỉ?", "rephrase": "số tín chỉ của Học máy", "style": "ignored"}
    ),
    json.dumps({"question": "Gửi xe ở đâu?", "text": "Ở cổng sau."}),
    json.dumps({"question": "Gửi xe ở đâu?", "decline": True}),
    json.dumps({"question": 3}),
]


def test_teach_reports_bad_lines_and_goes_on_and_ask_uses_the_rest(bot):
    (bot.folder / "lessons.jsonl").write_text("\n".join(LINES))
    taught = bot.run("teach", "lessons.jsonl")
    *problems, summary = taught.stdout.splitlines()
    assert (taught.returncode, summary) == (0, "2 learnt, 1 already right, 0 already taught, 3 not learnt")
    assert [line.split(":")[0] for line in problems] == ["line 2", "line 5", "line 6"]
    asked = bot.run("ask", "--json", typed="gửi xe ở đâu\nai zorp Giải tích 1\nai dạy Giải tích 1\n")
    written, rephrased, plain = (json.loads(line)["values"] for line in asked.stdout.splitlines())
    assert (written, rephrased) == (["Ở cổng sau."], plain)


def test_only_an_unreadable_file_fails_and_asking_makes_no_database(bot):
    failed = bot.run("teach", "missing.jsonl")
    assert (failed.returncode, "missing.jsonl" in failed.stderr) == (1, True)
    assert bot.run("ask", "ai dạy Học máy").returncode == 0
    assert not bot.db.exists()


def test_a_lesson_reaches_a_running_bot(api, bot):
    bot.start()
    student = User(api, 10)
    assert "cổng sau" not in student.ask("Gửi xe ở đâu?").text
    (bot.folder / "lessons.jsonl").write_text(LINES[3])
    bot.run("teach", "lessons.jsonl")
    deadline = time.monotonic() + PATIENCE
    while "cổng sau" not in student.ask("Gửi xe ở đâu?").text:
        assert time.monotonic() < deadline
        time.sleep(0.7)
