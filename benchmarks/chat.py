"""The bot through a loopback Bot API: python -m benchmarks.chat speed|soak

speed  questions a second against a bare echo bot (50 ms sends, no pacing), and start to first answer
soak   1,000 chats and 10,000 questions through 429s, 5xx, dropped connections and 20 kills
"""

import argparse
import json
import random
import statistics
import sys
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rdflib import RDFS, Graph

from tests.support.bot_api import BOT, BotApi
from tests.support.process import KBQAS, BotProcess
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


def soak(chats=1000, total=10_000, kills=20):
    dice = random.Random(0)
    with loopback() as (api, bot):
        api.chaos = lambda: dice.choices([None, 429, 502, "drop"], [97, 1, 1, 1])[0]
        # In a group a reply quotes its question, which tells a lost answer from a repeated one.
        users = [User(api, chat, chat=-chat) for chat in range(FIRST_CHAT, FIRST_CHAT + chats)]
        asking = islice(zip(cycle(users), cycle(questions())), total)
        asked = {user.send(f"@{BOT['username']} {text}")["message"]["message_id"] for user, text in asking}
        for kill in range(1, kills + 1):
            bot.start()
            wait_for(api, total * kill // (kills + 1))
            bot.kill()
        bot.start()
        before = None
        while before != sent(api):
            before = sent(api)
            time.sleep(10)
        replies = [shown for chat in api.shown.values() for shown in chat]
        answered = {json.loads(shown.request["reply_parameters"])["message_id"] for shown in replies}
        print(f"{len(asked - answered)} of {total} lost, {len(replies) - len(answered)} answered twice")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("speed", "soak"))
    {"speed": speed, "soak": soak}[parser.parse_args().measure]()
