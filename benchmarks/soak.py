"""Nothing lost: python -m benchmarks.soak [--scale 0.1] [--seed N]

1,000 chats ask 10,000 questions through 429s, 5xx, dropped connections and 20 kills, while 20 experts teach.
It exits with 1 on any loss, or once nothing has moved for a minute. docs/reliability.md gives the method.
"""

import argparse
import json
import random
import sqlite3
import sys
import time
import tomllib
from collections import Counter
from contextlib import closing
from itertools import cycle, islice

from benchmarks.chat import FIRST_CHAT, loopback, questions, sent
from bot.locales import Locale
from tests.support.bot_api import BOT
from tests.support.process import EXPERT
from tests.support.telegram_user import User

CHATS, QUESTIONS, KILLS, LESSONS = 1000, 10_000, 20, 20
FAULTS = {None: 96, 429: 1, 502: 1, "drop": 1, "cut": 1}  # of a hundred calls
FIRST_STUDENT = 500  # of those who report a question
STALLED_SECONDS = 60
say = Locale("vi").say


class Correction:
    """A student reports a question with a made-up word, and an expert teaches that it means "email"."""

    def __init__(self, api, number):
        self._api = api
        self._student, self._expert = User(api, FIRST_STUDENT + number), User(api, EXPERT + number)
        self.word = "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:02}") * 3
        self.question = f"{self.word} của Lê Thị Mai"
        self._script = self._play()
        self.awaited = "its start"  # None once it is over

    def advance(self):
        self.awaited = next(self._script, None)

    def describe(self):
        last = [
            shown.text for user in (self._student, self._expert) for shown in self._api.shown[user.chat][-1:]
        ]
        return f"{self.question!r} waits for {self.awaited}; the last messages were {last}"

    def _play(self):
        student, expert, person = self._student, self._expert, say("questions.person")
        student.send(self.question)
        response = yield from self._seen(student, "a response", lambda shown: shown.buttons)
        if person not in response.buttons:
            student.push_tap(response, response.buttons[say("questions.none")])
            response = yield from self._seen(student, "a refusal", lambda shown: person in shown.buttons)
        student.push_tap(response, response.buttons[person])
        card = yield from self._seen(expert, "the card", lambda shown: self.question in shown.text)
        expert.send("email của Lê Thị Mai là gì?", reply_to=card)
        save = say("corrections.buttons.save_and_send")
        preview = yield from self._seen(expert, "the preview", lambda shown: save in shown.buttons)
        for _ in range(2):  # a double tap must not save it twice
            expert.push_tap(preview, preview.buttons[save])
        undo = say("corrections.buttons.undo")
        yield from self._seen(expert, "word that it is saved", lambda shown: undo in shown.buttons)
        heading = say("review.to_student.answered")
        yield from self._seen(
            student, "the answer", lambda shown: heading in shown.text and "@" in shown.text
        )

    def _seen(self, user, what, is_it):
        while not (found := next(filter(is_it, self._api.shown[user.chat]), None)):
            yield what
        return found


class Soak:
    def __init__(self, api, bot, scale, seed):
        self._api, self._bot, self._dice = api, bot, random.Random(seed)
        sizes = (max(1, round(full * scale)) for full in (CHATS, QUESTIONS, KILLS, LESSONS))
        chats, self._total, self._kills, lessons = sizes
        # In a group a reply quotes its question, which tells a lost answer from a repeated one.
        self._users = [User(api, chat, chat=-chat) for chat in range(FIRST_CHAT, FIRST_CHAT + chats)]
        self._asked = set()
        self._corrections = [Correction(api, number) for number in range(lessons)]
        self._begun = []
        bot.settings["KBQAS_EXPERTS"] = ",".join(str(EXPERT + number) for number in range(lessons))
        faults = random.Random(seed)
        api.chaos = lambda: faults.choices(list(FAULTS), list(FAULTS.values()))[0]

    def run(self):
        """Raises TimeoutError if the bot stops getting anywhere."""
        started, each_run = time.monotonic(), -(-self._total // self._kills)
        asking = islice(zip(cycle(self._users), cycle(questions())), self._total)
        for kill in range(1, self._kills + 1):
            self._begun = self._corrections[: 2 * kill]  # early, as each spans several kills
            for user, text in islice(asking, each_run):
                self._asked.add(user.send(f"@{BOT['username']} {text}")["message"]["message_id"])
            self._bot.start()
            goal = len(self._asked) - self._dice.randrange(each_run // 2)
            self._wait(lambda goal=goal: len(set(self._answered())) >= goal)
            self._bot.kill()
            print(f"{time.monotonic() - started:4.0f} s, kill {kill}: {self._progress()}", flush=True)
        self._bot.start()
        self._wait(lambda: self._asked <= set(self._answered()) and not self._unfinished())
        print(f"{time.monotonic() - started:4.0f} s, the end: {self._progress()}")

    def losses(self):
        """Each kind of loss, with its count."""
        status, answered = self._bot.stop(), self._answered()
        print(f"{len(answered) - len(set(answered))} answers came more than once")
        exported = tomllib.loads(self._bot.run("rules", "export").stdout).get("lesson", [])
        saved = Counter(lesson["question"] for lesson in exported if lesson["state"] == "live")
        elsewhere = "\n".join(f"{each.word} của hiệu trưởng" for each in self._begun)
        replies = map(json.loads, self._bot.run("ask", "--json", typed=elsewhere).stdout.splitlines())
        with closing(sqlite3.connect(self._bot.db)) as db:
            damage = [row for row in db.execute("PRAGMA integrity_check") if row != ("ok",)]
        return {
            "questions unanswered": len(self._asked - set(answered)),
            "chats answered out of order": sum(
                ids != sorted(ids) for ids in map(self._answered_in, self._users)
            ),
            "corrections unfinished": len(self._unfinished()),
            "lessons not saved exactly once": sum(saved[each.question] != 1 for each in self._corrections),
            "lessons that reach no other question": sum(
                reply["status"] != "answer" or "@" not in reply["text"] for reply in replies
            ),
            "errors in the log": self._bot.output.count(" ERROR "),
            "limits of the Bot API broken": len(self._api.violations),
            "faults in the database": len(damage),
            "unclean stops": int(status != 0),
        }

    def _wait(self, condition):
        count, moved_at = 0, time.monotonic()
        while not condition():
            for correction in self._begun:
                correction.advance()
            if count != (count := sent(self._api)):
                moved_at = time.monotonic()
            if self._bot.process.poll() is not None or time.monotonic() - moved_at > STALLED_SECONDS:
                stuck = [each.describe() for each in self._unfinished() if each in self._begun]
                raise TimeoutError("\n".join([f"stuck: {self._progress()}", *stuck]))
            time.sleep(0.1)

    def _answered(self):
        return [question for user in self._users for question in self._answered_in(user)]

    def _answered_in(self, user):
        """The ids of the questions, as often as each was answered. An apology has no buttons."""
        quotes = (shown.request["reply_parameters"] for shown in self._api.shown[user.chat] if shown.buttons)
        return [json.loads(quote)["message_id"] for quote in quotes]

    def _unfinished(self):
        return [each for each in self._corrections if each.awaited]

    def _progress(self):
        done = len(self._corrections) - len(self._unfinished())
        answered = f"{len(set(self._answered()))} of {len(self._asked)} questions answered"
        return f"{answered}, {done} of {len(self._begun)} corrections done"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1, help="the share of it to run")
    parser.add_argument("--seed", type=int, default=0, help="of the faults and the moments of the kills")
    arguments = parser.parse_args()
    with loopback() as (api, bot):
        soak = Soak(api, bot, arguments.scale, arguments.seed)
        try:
            soak.run()
        except TimeoutError as stuck:
            print(stuck)
        losses = soak.losses()
        print(*(f"{count} {kind}" for kind, count in losses.items()), sep="\n")
        if failed := any(losses.values()):
            print(*(line for line in bot.output.splitlines() if " INFO " not in line), sep="\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
