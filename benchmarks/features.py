"""Every feature but plain answering, through Telegram and the command line, small and large.

python -m benchmarks.features [--size SIZE]; docs/feature-speed.md gives the method.
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from itertools import product
from typing import NamedTuple

from benchmarks.chat import loopback
from benchmarks.chatters import Bystander, TelegramAdmin, TerminalAdmin
from benchmarks.questions import lessons
from benchmarks.university import University, listed
from benchmarks.workbook import write_workbook
from bot.locales import Locale
from tests.support.questions import PLAIN

say = Locale("vi").say


class Size(NamedTuple):
    triples: int  # 0 for the bundled university
    rules: int  # each a lesson of its own
    written: int
    rows: int  # of the workbook to import


SIZES = {"small": Size(0, 20, 10, 500), "large": Size(1_000_000, 2000, 500, 50_000)}
COURSES = listed("Học máy, Giải tích 2, Cơ sở dữ liệu, Trí tuệ nhân tạo, Mạng máy tính")
IDIOMS = listed("quẩy, chém gió, cầm trịch, đạo diễn, múa phấn")
DEEDS = listed("xin, gia hạn, cấp lại, hủy, đổi, nộp, rút, khiếu nại, xác nhận, bảo lưu")
PAPERS = listed(
    "vé xe, thẻ bơi, tủ đồ, suất ăn, áo đồng phục, giấy tạm trú, sổ đoàn, vé buýt, chìa khóa, huy hiệu"
)
OCCASIONS = listed("dịp hè, dịp tết, cuối tuần, ban đêm, từ xa")
TOPICS = [" ".join(each) for each in product(DEEDS, PAPERS, OCCASIONS)]
WHY, SAVE, UNDO = say("questions.why"), say("corrections.buttons.save"), say("corrections.buttons.undo")
CONFIRM = say("rules.buttons.confirm")


class Bench:
    def __init__(self, size, api, bot):
        self._size, self._api, self._bot = size, api, bot
        self._topics = random.Random(0).sample(TOPICS, size.written)
        self._university = university = University(size.triples)
        bearers = Counter(map(university.name, university.members("Student")))
        self._namesakes = [name for name, count in bearers.items() if 1 < count < 5]
        self._way = ""
        self._bystander = None
        self.seconds = defaultdict(lambda: defaultdict(list))  # by feature and way

    def run(self):
        self._write_files()
        self._way = "Command line"
        self._commands()
        with self._timed("Restart to first answer"):
            admin = TerminalAdmin(self._bot)
            admin.say(PLAIN, WHY)
        with closing(admin):
            self._converse(admin)
            self._import_data(admin)
        self._way = "Telegram"
        self._telegram()

    def _write_files(self):
        folder, university = self._bot.folder, self._university
        if self._size.triples:
            university.write(folder / "university.ttl")
            self._bot.settings["KBQAS_ONTOLOGY"] = "university.ttl"
        written = (
            {
                "question": f"Thủ tục {topic} như thế nào?",
                "title": topic,
                "text": f"Muốn {topic}, hãy nộp đơn.",
            }
            for topic in self._topics
        )
        taught = [*lessons(university, self._size.rules, 1), *written]
        (folder / "lessons.jsonl").write_text("\n".join(map(json.dumps, taught)))
        write_workbook(folder / "students.xlsx", self._size.rows)

    def _commands(self):
        def run(feature, expected, *arguments, **settings):
            with self._timed(feature):
                output = self._bot.run(*arguments, patience=None, **settings).stdout
            assert expected in output, output

        run("First start to first answer", "4", "ask", PLAIN)
        run("`kbqas teach` of every lesson", " 0 not learnt", "teach", "lessons.jsonl")
        run("`kbqas ask`", "4", "ask", PLAIN)
        run("`kbqas rules list`", "#", "rules", "list")
        run("`kbqas rules picture` of one rule", "Saved", "rules", "picture", "tree.png", 1)
        run("`kbqas rules export`", "Saved", "rules", "export", "lessons.txt")
        run("`kbqas backup`", "backup.zip", "backup", "backup.zip")
        self._bot.run("ask", PLAIN, patience=None, KBQAS_DB="import.sqlite3")  # fills its cache
        run("Import of rules", "Done", "rules", "import", "lessons.txt", "--yes", KBQAS_DB="import.sqlite3")

    def _telegram(self):
        bot, admin = self._bot, TelegramAdmin(self._api)
        with self._timed("First start to first answer"):
            bot.start(KBQAS_DB="telegram.sqlite3")
            admin.say(PLAIN, WHY)
        with self._beside_a_student(), self._timed("Import of rules"):
            admin.upload(bot.folder / "lessons.txt", CONFIRM, caption="/import")
            admin.press(CONFIRM, say("rules.done", action=say("rules.actions.import")))
        with self._timed("From an import until it is recalled"):
            self._until_recalled(admin)
        time.sleep(3)  # for the model to be stored
        bot.stop()
        with self._timed("Restart to first answer"):
            bot.start()
            admin.say(PLAIN, WHY)
        with self._beside_a_student():
            self._converse(admin)
            self._import_data(admin)

    def _until_recalled(self, admin):
        """Recall is trained in the background."""
        while self._topics[0] not in admin.say(_loosely(self._topics[0]), "Hỏi", "Không phải", WHY):
            time.sleep(0.2)

    def _converse(self, admin):
        def step(feature, action, *arguments):
            with self._timed(feature):
                action(*arguments)

        for turn, (course, idiom) in enumerate(zip(COURSES, IDIOMS, strict=True), 1):
            name = self._namesakes[turn % len(self._namesakes)]
            admin.say(f"Email của sinh viên {name} là gì?", say("questions.none"))
            step("Pick", admin.press, name, WHY)
            admin.say("/forget", say("upkeep.forgotten"))  # or the pick would be remembered
            step("Question, to compare", admin.say, f"Ai dạy môn {course}?", WHY)
            step("Follow-up", admin.say, f"còn môn {COURSES[turn - 2]}?", WHY)
            step("Why?", admin.press, WHY, "→")
            step("Recall", admin.say, _loosely(topic := self._topics[-turn]), topic)
            admin.say(f"{course} do ai {idiom}", "Hỏi cán bộ", "Không phải")
            step("Preview of a rephrasing", admin.reply, f"ai dạy {course}?", SAVE)
            step("Saving it", admin.press, SAVE, UNDO)
            step("Rule log: a page", admin.say, "/rules", "#")
            step("Rule log: a search", admin.say, f"/rules {idiom}", idiom)
            step("Rule log: one rule", admin.say, f"/rule {turn}", say("rules.history"))
            with self._timed("Disabling a rule"):
                admin.press(say("rules.buttons.disable"), CONFIRM)
                admin.press(CONFIRM, say("rules.done", action=say("rules.actions.disable")))
            step("Picture", admin.say, f"/tree {turn + len(COURSES)}", say("rules.picture.caption"))
        step("Statistics", admin.say, "/stats", "%")
        step("Export, with the spreadsheet", admin.say, "/export", say("rules.spreadsheet"))
        admin.say(PLAIN, WHY)
        admin.reply("5", wrong := say("corrections.buttons.data_is_wrong"))
        with self._timed("Correcting a fact, to the next answer"):
            admin.press(wrong, SAVE)
            admin.press(SAVE, UNDO)
            admin.say(PLAIN, WHY)

    def _import_data(self, admin):
        with self._timed("Import of data: preview"):
            admin.upload(self._bot.folder / "students.xlsx", say("uploads.go_live"))
        with self._timed("Import of data: live, to the next answer"):
            admin.press(say("uploads.go_live"), say("uploads.live", name="students.xlsx"))
            admin.say("Lớp L1 thuộc khoa nào?", "Khoa số 1")

    @contextmanager
    def _beside_a_student(self):
        with Bystander(self._api) as self._bystander:
            yield
        self._bystander = None

    @contextmanager
    def _timed(self, feature):
        started = time.perf_counter()
        yield
        self.seconds[feature][self._way].append(time.perf_counter() - started)
        if self._bystander:
            self.seconds[feature]["A student meanwhile"].append(self._bystander.longest_wait_since(started))


def _loosely(topic):
    return f"cho em hỏi thủ tục {topic} ra sao ạ"


def figure(seconds):
    """The median, and the slowest if that is far from it."""
    if not seconds:
        return ""
    middle, slowest = statistics.median(seconds), max(seconds)
    text = [f"{each:.1f} s" if each >= 1 else f"{1000 * each:.0f} ms" for each in (middle, slowest)]
    return f"{text[0]} ({text[1]})" if slowest > max(3 * middle, 0.1) else text[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", choices=SIZES, action="append", help="only this size")
    ways = ("Command line", "Telegram", "A student meanwhile")
    for name in parser.parse_args().size or SIZES:
        with loopback() as (api, bot):
            bench = Bench(SIZES[name], api, bot)
            try:
                bench.run()
            finally:
                print(f"\n| {name.title()} | {' | '.join(ways)} |\n|---|---|---|---|")
                for feature, seconds in bench.seconds.items():
                    print(f"| {feature} | {' | '.join(figure(seconds[way]) for way in ways)} |", flush=True)


if __name__ == "__main__":
    main()
