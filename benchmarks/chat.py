"""The bot through a loopback Bot API: python -m benchmarks.chat speed|soak

speed  questions a second against a bare echo bot (50 ms sends, no pacing), and start to first answer
soak   1,000 chats and 10,000 questions through 429s, 5xx, dropped connections and 20 kills,
       while experts teach; --scale 0.1 runs a tenth of it
"""

import argparse
import json
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rdflib import RDFS, Graph

from tests.support.bot_api import BOT, BotApi
from tests.support.process import EXPERT, KBQAS, BotProcess
from tests.support.telegram_user import User

ECHO_BOT = """
import os
from telegram.ext import Application, MessageHandler

async def echo(update, context):
    await update.message.reply_text(update.message.text)

builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).concurrent_updates(16)
app = builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot").build()
app.add_handler(MessageHandler(None, echo))
app.run_polling()
"""
ECHO = (sys.executable, "-c", ECHO_BOT)
SHAPES = ("Email của {} là gì?", "{} học lớp nào?", "Quê của {} ở đâu?", "{} sinh ngày nào?")
FIRST_CHAT = 1000
FIRST_STUDENT = 500  # of those who report a question
LESSON_SECONDS = 1200  # for each step


def questions():
    """Different questions about the people of the bundled university."""
    graph = Graph().parse(Path(__file__).parents[1] / "ontologies" / "university.ttl")
    people = {subject for subject, _, value in graph if "@" in value}
    names = sorted({str(graph.value(person, RDFS.label)) for person in people})
    return [shape.format(name) for shape in SHAPES for name in names]


@contextmanager
def loopback(**options):
    with (
        TemporaryDirectory() as folder,
        BotApi(**options) as api,
        BotProcess(api, Path(folder)) as bot,
    ):
        yield api, bot


def sent(api):
    return sum(map(len, api.shown.values()))


def wait_for(api, count):
    while sent(api) < count:
        time.sleep(0.01)


def measure(command, texts):
    """Seconds to the first answer, and then questions a second."""
    with loopback(send_seconds=0.05) as (api, bot):
        user = User(api, 10)
        user.send(texts[0])
        started = time.perf_counter()
        bot.start(command=command)
        user.read()
        loaded = time.perf_counter()
        for chat, text in enumerate(texts, FIRST_CHAT):
            User(api, chat).send(text)
        wait_for(api, len(texts) + 1)
        return loaded - started, len(texts) / (time.perf_counter() - loaded)


def speed():
    texts = questions()
    rounds = [(measure(ECHO, texts), measure(KBQAS, texts)) for _ in range(3)]
    rates = []
    for name, runs in zip(("echo bot", "kbqas"), zip(*rounds, strict=True), strict=True):
        start, rate = map(statistics.median, zip(*runs, strict=True))
        rates.append(rate)
        print(f"{name}: first answer after {start:.2f} s, then {rate:.0f} questions a second")
    print(f"kbqas / echo bot: {rates[1] / rates[0]:.0%} (medians of 3 runs of {len(texts)} questions)")


def teach(api, number):
    """A student reports a question and an expert corrects it. Whether the student got the answer."""
    student, expert = User(api, FIRST_STUDENT + number), User(api, EXPERT + number)
    word = "zq" + "".join("bcdfghjklm"[int(digit)] for digit in str(number)) * 3
    question = f"{word} của Lê Thị Mai"

    def seen(user, found):
        deadline = time.monotonic() + LESSON_SECONDS
        while not (shown := [each for each in api.shown[user.chat] if found(each)]):
            if time.monotonic() > deadline:
                raise TimeoutError(f"lesson {number} is stuck")
            time.sleep(0.1)
        return shown[-1]

    def press(user, label, text=""):
        shown = seen(user, lambda each: text in each.text and label in each.buttons)
        user.push_tap(shown, shown.buttons[label])

    student.send(question)
    if "Hỏi cán bộ" not in seen(student, lambda each: each.buttons).buttons:
        press(student, "Không phải những ý trên")
    press(student, "Hỏi cán bộ")
    # A kill between sending a card and recording it leaves a copy that cannot be replied to; its twin can.
    while not any("Lưu và gửi" in each.buttons for each in api.shown[expert.chat]):
        before = len(api.shown[expert.chat])
        card = seen(expert, lambda each: question in each.text and "Bỏ qua" in each.buttons)
        expert.send("email của Lê Thị Mai là gì?", reply_to=card)
        seen(expert, lambda each, old=api.shown[expert.chat][:before]: "@" in each.text and each not in old)
    press(expert, "Lưu và gửi")
    return "mailt@example.edu" in seen(student, lambda each: "Cán bộ đã xem" in each.text).text


def soak(scale):
    chats, total, kills, lessons = (max(1, round(full * scale)) for full in (1000, 10_000, 20, 20))
    dice = random.Random(0)
    with loopback() as (api, bot), ThreadPoolExecutor(lessons) as experts:
        api.chaos = lambda: dice.choices([None, 429, 502, "drop"], [97, 1, 1, 1])[0]
        bot.settings["KBQAS_EXPERTS"] = ",".join(str(EXPERT + number) for number in range(lessons))
        # In a group a reply quotes its question, which tells a lost answer from a repeated one.
        users = [User(api, chat, chat=-chat) for chat in range(FIRST_CHAT, FIRST_CHAT + chats)]
        asking = islice(zip(cycle(users), cycle(questions())), total)
        asked, taught = set(), []
        for run in range(kills + 1):
            taught += [experts.submit(teach, api, run)] if run < lessons else []
            for user, text in islice(asking, total // kills):
                asked.add(user.send(f"@{BOT['username']} {text}")["message"]["message_id"])
            bot.start()
            if run < kills:
                wait_for(api, total * (run + 1) // (kills + 1))
                bot.kill()
        heard = sum(lesson.result() for lesson in taught)
        before = None
        while before != sent(api):
            before = sent(api)
            time.sleep(10)
        replies = [shown for user in users for shown in api.shown[user.chat]]
        answered = {json.loads(shown.request["reply_parameters"])["message_id"] for shown in replies}
        print(f"{len(asked - answered)} of {len(asked)} lost, {len(replies) - len(answered)} answered twice")
        saved = bot.run("rules", "export").stdout.count("[[lesson]]")
        print(f"{lessons} corrections made {saved} lessons, and {heard} waiting students got the answer")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("speed", "soak"))
    parser.add_argument("--scale", type=float, default=1, help="of the soak")
    arguments = parser.parse_args()
    speed() if arguments.measure == "speed" else soak(arguments.scale)
