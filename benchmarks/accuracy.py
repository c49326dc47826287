"""Every accuracy figure whose data is present: python -m benchmarks.accuracy FOLDER [--only NAME]

FOLDER holds the scorer, tools/score.py, and the evaluation sets in data/geo, data/ntu, data/ontologies and
data/qald. Each set is taught into a temporary database and asked from outside, through `kbqas ask --json`.
"""

import argparse
import json
import math
import os
import runpy
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ontologies import UNIVERSITY

HERE = Path(__file__).resolve().parent
KBQAS = [str(Path(sys.executable).with_name("kbqas"))]
GEO_TAUGHT = 400  # of GeoQuery's 600 training questions; the others are scored
COLUMNS = ("Questions", "Taught first", "Asked", "Right", "At once", "Wrong", "Declined rightly")

Row = dict[str, Any]


class Trial(NamedTuple):
    name: str
    data: Path
    questions: list[Row]
    lessons: Sequence[list[Row]] = ()  # files, taught in turn
    by: tuple[str, ...] = ()  # fields whose values get a line each


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def trials(data: Path) -> Iterator[Trial]:
    questions = read(HERE.parent / "tests/data/university_questions.jsonl")
    yield Trial("university", UNIVERSITY, questions, by=("lang", "style"))
    for path in sorted(HERE.glob("data/*.jsonl")):
        beside = (each for each in path.parent.iterdir() if each.stem == path.stem and each != path)
        yield Trial(path.stem, next(beside, UNIVERSITY), read(path))
    if (data / "geo").is_dir():
        rows, ours = read(data / "geo/train.jsonl"), read(HERE / "geo-lessons.jsonl")
        yield Trial("GeoQuery", data / "geo/geo.ttl", rows[GEO_TAUGHT:])
        yield Trial("GeoQuery", data / "geo/geo.ttl", rows[GEO_TAUGHT:], [ours, rows[:GEO_TAUGHT]])
    if (data / "ntu").is_dir():
        questions, lessons = read(data / "ntu/questions.jsonl"), read(data / "ntu/lessons.jsonl")
        yield Trial("Nha Trang", data / "ontologies/ntu_regulations.ttl", questions, [lessons])


def measure(trial: Trial, scorer: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    with TemporaryDirectory() as name:
        environment = {**os.environ, "KBQAS_ONTOLOGY": str(trial.data), "KBQAS_DB": f"{name}/kbqas.sqlite3"}
        taught = teach(trial.lessons, Path(name), environment) if trial.lessons else "nothing"
        with scorer["Product"](KBQAS, environment) as product:
            results = [scorer["judge"](product, row) for row in trial.questions]
    groups = defaultdict(list, {trial.name: list(results)})
    for field in trial.by:
        for result in results:
            groups[f"{trial.name}, {field} {result.row[field]}"].append(result)
    for label, group in sorted(groups.items()):
        score = scorer["Score"](group)
        shares = (score.right, score.at_once, score.wrong, score.refused)
        yield label, taught, str(len(group)), *("" if math.isnan(each) else f"{each:.1f}%" for each in shares)


def teach(files: Sequence[list[Row]], folder: Path, environment: dict[str, str]) -> str:
    path, start = folder / "lessons.jsonl", time.perf_counter()
    for lessons in files:
        path.write_text("\n".join(map(json.dumps, lessons)), "utf-8")
        subprocess.run([*KBQAS, "teach", str(path)], env=environment, stdout=subprocess.DEVNULL, check=True)
    return f"{sum(map(len, files)):,} lessons in {time.perf_counter() - start:.0f} s"


def analysed(questions: Path) -> tuple[str, ...]:
    """QALD has no answers here, so this is the share of its questions that get tuples."""
    command = [sys.executable, str(HERE / "qald.py"), str(questions)]
    report = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    count, _, total, _ = report.splitlines()[-1].split()
    return "QALD", "nothing", total, f"{100 * int(count) / int(total):.1f}% have tuples", "", "", ""


def show(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="the evaluation data and its scorer")
    parser.add_argument("--only", default="", metavar="NAME", help="the sets with this in their name")
    arguments = parser.parse_args()
    folder, only = arguments.folder.resolve(), arguments.only.lower()
    if not (folder / "tools/score.py").is_file():
        parser.error(f"{folder} has no tools/score.py")
    scorer = runpy.run_path(str(folder / "tools/score.py"))
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    for trial in trials(folder / "data"):
        for line in measure(trial, scorer) if only in trial.name.lower() else ():
            show(line)
    if only in "qald" and (questions := folder / "data/qald/train.jsonl").is_file():
        show(analysed(questions))


if __name__ == "__main__":
    main()
