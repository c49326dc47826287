"""How far one lesson reaches, and how long a preview takes with many rules and cases.

python -m benchmarks.teaching [reach | speed] [--held] [--misses]
"""

import argparse
import itertools
import random
import statistics
import string
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.outcome import Answer, Question
from kb.knowledge import Knowledge
from kb.teaching import Entry, Lesson, Preview, rule_text
from kb.teaching.batch import Batch
from kb.teaching.cases import agrees, case_of, holds, reading_of, seed_cases
from kb.teaching.preview import preview

SHAPES = tomllib.loads(Path(__file__).with_name("shapes.toml").read_text("utf-8"))
FILLERS = 10
RULES, CASES = 2000, 10_000


def filled(knowledge: Knowledge, pair: list[str], most: int = FILLERS) -> Iterator[tuple[str, Answer]]:
    """The shape with other names, each with what its plain wording is answered with."""
    ontology = knowledge.staff.ontology
    slots = [name for _, name, _, _ in string.Formatter().parse(pair[0]) if name]
    fillers = [
        SHAPES["lists"].get(slot)
        or sorted(
            ontology.name(iri, "vi")
            for iri, types in ontology.schema.types_of.items()
            if any(cls.endswith(f"#{slot}") for cls in types)
        )
        for slot in slots
    ]
    first, *others = itertools.product(*fillers)
    random.Random(0).shuffle(others)
    for names in [first, *others][:most]:
        question, plain = (text.format_map(dict(zip(slots, names, strict=True))) for text in pair)
        if isinstance(answer := knowledge.ask(Question(plain), staff=True), Answer):
            yield question, answer


def reach(knowledge: Knowledge, shapes: list[dict[str, Any]], misses: bool) -> None:
    totals = {"same shape": [0, 0, 0], "inside longer": [0, 0, 0]}
    changed = 0
    plain = [case_of(answer) for shape in shapes for _, answer in filled(knowledge, shape["says"], 3)]
    for shape in shapes:
        (question, target), *others = filled(knowledge, shape["says"])
        batch = Batch(knowledge, 0)
        verdict = batch.learn(Lesson(question, rephrase=target.question.text))
        if misses:
            print(
                question,
                "->",
                rule_text(verdict.entry)
                if isinstance(verdict, Preview)
                else getattr(verdict, "why", type(verdict)),
            )
        if getattr(verdict, "why", "") == "unchanged":
            continue  # the seed rules read it already
        longer = [each for pair in shape.get("longer", ()) for each in filled(knowledge, pair)]
        for total, tests in zip(totals.values(), (others, longer), strict=True):
            for text, answer in tests:
                outcome = batch.knowledge.ask(Question(text), staff=True)
                right = agrees(outcome, answer)
                for at, counts in enumerate((right, not right and isinstance(outcome, Answer), True)):
                    total[at] += counts
                if misses and not right:
                    print("    MISS", text, "=>", reading_of(outcome).replace("http://", "")[:200])
        changed += sum(not holds(case, knowledge.staff, batch.knowledge.rules) for case in plain)
    for name, (good, wrong, asked) in totals.items():
        print(f"{name}: {good} of {asked} right ({good / asked:.1%}), {wrong} read otherwise")
    print(f"right questions that a lesson changed: {changed} of {len(plain) * len(shapes)}")


def crowded(knowledge: Knowledge) -> Knowledge:
    """With made-up idioms as rules, and cases that use them or the plain wordings."""
    taught = preview(
        knowledge, Lesson("sinh viên nào qqq môn Học máy", "sinh viên nào không đăng ký môn Học máy")
    )
    assert isinstance(taught, Preview)
    entry = taught.entry
    words = ["".join(each) + "x" for each in itertools.product("bcdfghjklmnpqrstvw", repeat=3)][:RULES]
    plain = [
        case_of(answer) for shape in SHAPES["shape"] for _, answer in filled(knowledge, shape["says"], 20)
    ]
    entries = [
        Entry(number, entry.lesson, replace(entry.learnt, text=entry.learnt.text.replace("qqq", word)))
        for number, word in enumerate(words, 1)
    ]
    knowledge = knowledge.taught(knowledge.notebook.updated(entries))
    for at, word in enumerate(words):
        outcome = knowledge.ask(Question(entry.lesson.question.replace("qqq", word)), staff=True)
        entries[at] = replace(entries[at], case=case_of(outcome))
    cases = itertools.islice(itertools.cycle(plain), CASES - RULES)
    entries += [Entry(number, entry.lesson, case=case) for number, case in enumerate(cases, RULES + 1)]
    return knowledge.taught(knowledge.notebook.updated(entries))


def speed(seeded: Knowledge) -> None:
    knowledge = crowded(seeded)
    seed_cases()
    knowledge.ask(Question("Ai dạy môn Học máy?"))
    seconds, waits = [], []
    with ThreadPoolExecutor(1) as expert:
        for shape in SHAPES["shape"]:
            question, target = next(filled(seeded, shape["says"]))
            start = time.thread_time()
            preview(knowledge, lesson := Lesson(question, rephrase=target.question.text))
            seconds.append(time.thread_time() - start)
        again = expert.submit(preview, knowledge, lesson)
        while not again.done():
            start = time.perf_counter()
            knowledge.ask(Question("Ai dạy môn Học máy?"))
            waits.append(time.perf_counter() - start)
    print(
        f"preview CPU, {RULES} rules, {CASES} cases: median {statistics.median(seconds):.2f} s, ",
        end="",
    )
    print(f"slowest {max(seconds):.2f} s, {sum(each > 1 for each in seconds)} of {len(seconds)} over 1 s")
    print(f"a question meanwhile: median {1000 * statistics.median(waits):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("reach", "speed"))
    parser.add_argument("--held", action="store_true", help="the shapes that were set aside")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    knowledge = Knowledge.load(None)
    if arguments.part != "speed":
        shapes = [shape for shape in SHAPES["shape"] if shape.get("held", False) == arguments.held]
        reach(knowledge, shapes, arguments.misses)
    if arguments.part != "reach":
        speed(knowledge)


if __name__ == "__main__":
    main()
