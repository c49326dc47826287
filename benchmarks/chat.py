"""Questions a second through a loopback Bot API, against a bare echo bot: python -m benchmarks.chat"""

import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rdflib import RDFS, Graph

from tests.support.bot_api import BotApi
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
        while sent(api) <= len(texts):
            time.sleep(0.01)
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


if __name__ == "__main__":
    speed()
