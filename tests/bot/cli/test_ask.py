"""`kbqas ask --json` keeps its contract, and its accuracy on the university's questions."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

QUESTIONS = Path(__file__).parents[2] / "data" / "university_questions.jsonl"


def ask(tmp_path, lines, *options, **settings):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KBQAS_")}
    return subprocess.run(
        [Path(sys.executable).with_name("kbqas"), "ask", "--json", *options],
        input="".join(f"{line}\n" for line in lines),
        env=environment | {"KBQAS_DB": str(tmp_path / "kbqas.sqlite3")} | settings,
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def replies(tmp_path, *lines):
    return [json.loads(line) for line in ask(tmp_path, lines).stdout.splitlines()]


def test_each_line_gets_one_line(tmp_path):
    nam = "Nguyễn Văn Nam sinh ngày nào?"
    picked = json.dumps({"question": nam, "picks": [1]})
    choice, answer, unknown, blank, broken, mistyped = replies(
        tmp_path, nam, picked, "Phạm Đức Đăng học lớp nào?", "", "{oops", '{"question": 5}'
    )
    assert (choice["status"], len(choice["options"])) == ("ask", 2)
    assert answer["status"] == "answer"
    assert answer["labels"] == ["/".join(reversed(answer["values"][0].split("-")))]
    assert (answer["structure"], answer["rules"][:2]) == ("UnknTerm", ["question", "listing"])
    assert answer["sparql"].startswith("SELECT")
    assert (unknown["status"], unknown["sparql"]) == ("decline", None)
    assert unknown["tuples"] == [["Normal", "Entity", "lớp", "học", "Phạm Đức Đăng", None]]
    assert [each["status"] for each in (blank, broken, mistyped)] == ["decline"] * 3
    assert blank["structure"] is None


def test_the_operator_can_ask_as_a_student(tmp_path):
    staff, student = (
        json.loads(ask(tmp_path, ["Phạm Thị Dung sinh ngày nào?"], *options).stdout)
        for options in ([], ["--student"])
    )
    assert (staff["status"], student["status"], student["values"]) == ("answer", "decline", [])
    assert staff.keys() == student.keys()


def test_an_unreadable_ontology_is_one_line_and_a_failure(tmp_path):
    finished = ask(tmp_path, [], KBQAS_ONTOLOGY="missing.ttl")
    assert finished.returncode == 1
    assert len(finished.stderr.splitlines()) == 1
    assert "missing.ttl" in finished.stderr


def test_the_universitys_questions_are_answered_and_never_wrongly(tmp_path):
    rows = [json.loads(line) for line in QUESTIONS.read_text("utf-8").splitlines()]
    answered = [
        (row, reply)
        for row, reply in zip(rows, replies(tmp_path, *(row["question"] for row in rows)), strict=True)
        if reply["status"] == "answer"
    ]
    wrong = [
        row["question"]
        for row, reply in answered
        if row["expect"] != "answer"
        or sorted(reply["values"], key=str) != pytest.approx(sorted(row["answer"], key=str), abs=0.006)
    ]
    assert wrong == []
    assert len(answered) >= 0.95 * sum(row["expect"] == "answer" for row in rows)
