"""`kbqas teach FILE`: learn one lesson a line. Only an unreadable file is a failure."""

import argparse
import asyncio
import json
from collections import Counter
from pathlib import Path

from bot.answers import present
from bot.progress import shown_progress
from bot.settings import Settings, load_settings
from core.choices import terms_of
from core.errors import InputError
from kb.knowledge import Knowledge
from kb.store.database import open_database
from kb.store.outbox import TERMINAL
from kb.teaching import Contradiction, Desk, Lesson, Preview, Readings, Rejected, Teacher, Verdict

_REASONS = {
    "invalid": "{detail}",
    "not_understood": "its meaning is not understood: {said}",
    "no_reading": "no reading of the question gives that answer",
    "no_effect": "no rule made from it changes how the question is read",
    "private": "its rule would show students the staff-only value {detail}",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="JSON Lines, one lesson a line; see docs/teaching.md")


def run(arguments: argparse.Namespace) -> int:
    lessons, problems = _read(arguments.file)
    verdicts = asyncio.run(_teach(load_settings(), list(lessons.values())))
    counts: Counter[str] = Counter()
    for number, verdict in zip(lessons, verdicts, strict=True):
        if isinstance(verdict, Preview):
            counts["learnt"] += 1
            if verdict.private:
                print(f"line {number}: learnt, but it shows the staff-only {', '.join(verdict.private)}")
        elif isinstance(verdict, Rejected) and verdict.why in ("unchanged", "duplicate"):
            counts[verdict.why] += 1
        else:
            problems[number] = _problem(verdict)
    for number, problem in sorted(problems.items()):
        print(f"line {number}: not learnt: {problem}")
    print(
        f"{counts['learnt']} learnt, {counts['unchanged']} already right, "
        f"{counts['duplicate']} already taught, {len(problems)} not learnt"
    )
    return 0


def _read(path: Path) -> tuple[dict[int, Lesson], dict[int, str]]:
    """The lessons, and what is wrong with the other lines, by line number."""
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None
    lessons, problems = {}, {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                if not isinstance(row := json.loads(line), dict):
                    raise InputError("a lesson is a JSON object")
                lessons[number] = Lesson.from_json(row)
        except InputError as error:
            problems[number] = str(error)
        except (ValueError, RecursionError) as error:
            problems[number] = f"not valid JSON: {error}"
    return lessons, problems


async def _teach(settings: Settings, lessons: list[Lesson]) -> list[Verdict]:
    async with open_database(settings.db) as db:
        with shown_progress() as progress:
            teacher = Teacher(Desk(db, Knowledge.load(settings.ontology, settings.db, progress)))
        for entry in await teacher.recheck():
            print(f"lesson {entry.id} no longer holds and is set aside; see `kbqas rules`")
        verdicts = await teacher.learn_all(lessons, TERMINAL)
        await teacher.retrain()
        return verdicts


def _problem(verdict: Verdict) -> str:
    if isinstance(verdict, Readings):
        common = set.intersection(*(terms_of(answer.query) for answer, _ in verdict.options))
        readings = "".join(
            f"\n  {present(answer).understood} {' '.join(sorted(terms_of(answer.query) - common))}".rstrip()
            for answer, _ in verdict.options
        )
        return f'it does not settle the reading; add "choose" or rephrase it{readings}'
    if isinstance(verdict, Contradiction):
        cases = ", ".join(f'"{clash.case.question}"' for clash in verdict.clashes)
        return f'it contradicts the case {cases}; add "overrule": true to replace that'
    assert isinstance(verdict, Rejected)
    said = present(verdict.outcome).lines[0] if verdict.outcome else ""
    return _REASONS[verdict.why].format(detail=verdict.detail, said=said)
