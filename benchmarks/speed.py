"""Every speed target, side by side in one run: python -m benchmarks.speed [--size SIZE] [--row ROW]

docs/speed.md gives the method. Memory is read from /proc, so this runs on Linux.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import chat
from benchmarks.baseline import megabytes
from benchmarks.questions import awkward_questions, lessons, questions
from benchmarks.university import University
from ontologies import UNIVERSITY

SIZES = {"bundled": 0, "100k": 100_000, "1M": 1_000_000}
SPEED_UPS = {"bundled": 3, "100k": 10, "1M": 50}
KBQAS = (sys.executable, "-c", "import sys; from bot.cli import main; sys.exit(main())")
OPENING = "Hiệu trưởng là ai?"
HEADING = "\n| Size | Measure | Figure | Target | |\n|---|---|---|---|---|"
BASELINE_QUESTIONS = 112  # four of each shape
LESSONS, RULES_EACH = 20, 100


class Process:
    """A program that prints a line of JSON for each line that it reads."""

    def __init__(self, command, cpu, environment=None):
        self._started, self._cpu = time.perf_counter(), cpu
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", env=environment)
        self.seconds = []  # for each line

    def clock(self):
        """Seconds since its start, on the wall or on the processor."""
        if self._cpu:
            return time.clock_gettime(~self._child.pid << 3 | 2)  # as clock_getcpuclockid(3) numbers it
        return time.perf_counter() - self._started

    def read(self):
        return json.loads(self._child.stdout.readline())

    def ask(self, text, picks=()):
        request = json.dumps({"question": text, "picks": picks})
        started = self.clock()
        print(request, file=self._child.stdin, flush=True)
        line = self._child.stdout.readline()
        self.seconds.append(self.clock() - started)
        return json.loads(line)

    def converse(self, asked):
        """Whether it gives the right answer, with the picks that the asker would make."""
        picks = []
        while (reply := self.ask(asked.text, picks))["status"] == "ask":
            fitting = [at for at, each in enumerate(reply["options"]) if set(each["iris"]) & set(asked.meant)]
            if not fitting:
                break
            picks.append(fitting[0])
        return reply["status"] == "answer" and set(reply["values"]) == asked.answer

    def opened(self):
        """Seconds from its start to its first answer."""
        self.ask(OPENING)
        self.seconds.clear()
        return self.clock()

    def megabytes(self):
        return megabytes(self._child.pid)

    def close(self):
        self._child.communicate()


class Bench:
    """One university. Each measurement is made when a row first needs it."""

    def __init__(self, size, folder, cpu):
        self.size, self._folder, self._cpu = size, folder, cpu
        self.university = University(SIZES[size])
        self.questions = questions(self.university)
        self._path = folder / "university.ttl" if SIZES[size] else UNIVERSITY
        if SIZES[size]:
            self.university.write(self._path)

    def environment(self, db="plain"):
        ontology = str(self._path) if SIZES[self.size] else ""
        return os.environ | {"KBQAS_ONTOLOGY": ontology, "KBQAS_DB": str(self._folder / f"{db}.sqlite3")}

    def kbqas(self, db="plain"):
        return closing(Process([*KBQAS, "ask", "--json"], self._cpu, self.environment(db)))

    @cached_property
    def baseline(self):
        with closing(
            Process([sys.executable, "-m", "benchmarks.baseline", self._path], self._cpu)
        ) as process:
            figures = process.read() | {"seconds": process.clock()}
            process.opened()
            for asked in self.questions[:BASELINE_QUESTIONS]:
                process.ask(asked.text)
        return figures | {"median": statistics.median(process.seconds)}

    @cached_property
    def ours(self):
        """From a first start, with nothing in the cache."""
        usual, rankings, missed = [], [], []
        with self.kbqas() as process:
            start = process.opened()
            for asked in self.questions:
                if not process.converse(asked):
                    missed.append(asked.text)
                (rankings if asked.ranks_everything else usual).extend(process.seconds)
                process.seconds.clear()
            memory = process.megabytes()
        return {"start": start, "usual": usual, "rankings": rankings, "missed": missed, "megabytes": memory}


def report(bench, measure, figures, target, met):
    print(f"| {bench.size} | {measure} | {figures} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def median(bench):
    ours, theirs = bench.ours, bench.baseline["median"]
    count, missed = len(bench.questions), ours["missed"]
    examples = "".join(f"; not {text}" for text in missed[:3])
    report(bench, "Right answers", f"{count - len(missed)} of {count}{examples}", "all", not missed)
    middle, wanted = statistics.median(ours["usual"] + ours["rankings"]), SPEED_UPS[bench.size]
    figures = f"{ms(middle)} against {ms(theirs)}: {theirs / middle:.1f}x"
    report(bench, "Median", figures, f"≥ {wanted}x", theirs / middle >= wanted)


def tail(bench):
    usual, rankings = bench.ours["usual"], bench.ours["rankings"]
    slow = statistics.quantiles(usual, n=100)[-1]
    ratio = slow / statistics.median(usual)
    figures = f"{ms(slow)}: {ratio:.1f}x (whole-ontology rankings up to {ms(max(rankings))})"
    report(bench, "99th percentile", figures, "≤ 10x the median", ratio <= 10)


def slowest(bench):
    """In a new process, so that loading a tagger or a second language counts."""
    with bench.kbqas() as process:
        process.opened()
        for text in (texts := awkward_questions(bench.university)):
            process.ask(text)
    seconds, text = max(zip(process.seconds, texts, strict=True))
    report(
        bench,
        f"Slowest of {len(texts)} awkward questions",
        f"{ms(seconds)}: {text[:40]}…",
        "≤ 1 s",
        seconds <= 1,
    )


def start(bench):
    first = bench.ours["start"]
    if bench.size == "bundled":
        report(bench, "Start to first answer", f"{first:.2f} s", "≤ 1.5 s", first <= 1.5)
        return
    theirs = bench.baseline["seconds"]
    figures = f"{first:.1f} s against rdflib's {theirs:.1f} s: {first / theirs:.0%}"
    report(bench, "First start to first answer", figures, "≤ 50%", first <= theirs / 2)
    with bench.kbqas() as process:
        again = process.opened()
    report(bench, "Restart to first answer", f"{again:.2f} s", "≤ 3 s", again <= 3)


def memory(bench):
    ours, theirs = bench.ours["megabytes"], bench.baseline["megabytes"]
    figures = f"{ours:.0f} MB against rdflib's {theirs:.0f} MB: {ours / theirs:.0%}"
    report(bench, "Memory", figures, "≤ 50%", ours <= theirs / 2)


def rules(bench):
    environment = bench.environment("taught")
    file = Path(environment["KBQAS_DB"]).with_suffix(".jsonl")
    file.write_text("\n".join(map(json.dumps, lessons(bench.university, LESSONS, RULES_EACH))))
    taught = subprocess.run(
        [*KBQAS, "teach", file], env=environment, capture_output=True, text=True, check=True
    )
    learnt = int(taught.stdout.splitlines()[-1].split()[0]) * RULES_EACH
    with ExitStack() as stack:
        processes = [stack.enter_context(bench.kbqas(db)) for db in ("plain", "taught")]
        starts = [process.opened() for process in processes]
        # Turn about, so that a change in the machine's load falls on both.
        right = [[process.converse(asked) for process in processes] for asked in bench.questions]
    without, with_rules = (statistics.median(process.seconds) for process in processes)
    ratio, changed = with_rules / without, sum(before != after for before, after in right)
    figures = f"{ms(with_rules)} against {ms(without)}: {ratio:.2f}x; start in {starts[1]:.2f} s"
    met = ratio <= 1.5 and learnt == LESSONS * RULES_EACH and not changed
    report(bench, f"With {learnt:,} taught rules", f"{figures}; {changed} answers changed", "≤ 1.5x", met)


def telegram(bench):
    print()
    chat.speed()
    print(HEADING)


# Each row, and the sizes that its target is set for.
ROWS = {
    median: SIZES,
    tail: ["1M"],
    slowest: SIZES,
    start: ["bundled", "1M"],
    memory: ["1M"],
    rules: ["bundled"],
    telegram: ["bundled"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", choices=SIZES, action="append", help="only this size")
    parser.add_argument(
        "--row", choices=[row.__name__ for row in ROWS], action="append", help="only this row"
    )
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    chosen = parser.parse_args()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(HEADING)
    for size in chosen.size or SIZES:
        rows = [row for row in ROWS if not chosen.row or row.__name__ in chosen.row]
        if rows := rows if chosen.size and chosen.row else [row for row in rows if size in ROWS[row]]:
            with TemporaryDirectory() as folder:
                bench = Bench(size, Path(folder), chosen.cpu)
                for row in rows:
                    row(bench)


if __name__ == "__main__":
    main()
