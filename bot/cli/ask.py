"""`kbqas ask`: one question, or one for each line of standard input."""

import argparse
import json
import sys
import traceback
from collections.abc import Iterable
from typing import Any

from bot.answers import View, present
from bot.progress import shown_progress
from bot.settings import load_settings
from core.errors import InputError
from core.outcome import Answer, Outcome, Question
from core.tuples import represent
from kb.knowledge import Knowledge
from kb.taught.loading import as_taught


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="*", help="the question; with none, each line of standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each question")
    parser.add_argument("--student", action="store_true", help="answer without the staff-only facts")
    parser.add_argument(
        "--pick", type=int, action="append", default=[], metavar="N", help="take option N, from 0"
    )


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    with shown_progress() as progress:
        knowledge = Knowledge.load(settings.ontology, settings.db, progress)
    knowledge = as_taught(knowledge, settings.db)
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    lines: Iterable[str] = [" ".join(arguments.question)] if arguments.question else sys.stdin
    status = 0
    for line in lines:
        try:
            text, picks = _request(line.strip(), arguments.pick)
            outcome = knowledge.ask(Question(text, picks, settings.today()), staff=not arguments.student)
            view = present(outcome)
            reply = _json(view, outcome) if arguments.json else _text(view)
        except Exception as error:  # lines are independent, so even our own fault costs only one
            if not isinstance(error, InputError):
                traceback.print_exc(limit=-5)
                status = 1
            refusal = View(
                "decline", "en", [str(error) if isinstance(error, InputError) else "internal error"]
            )
            reply = _json(refusal, None) if arguments.json else refusal.text
        print(reply, flush=True)
    return status


def _request(line: str, picks: list[int]) -> tuple[str, tuple[int, ...]]:
    if not line.startswith("{"):
        return line, tuple(picks)
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this line is not valid JSON: {error}") from None
    text, picks = request.get("question"), request.get("picks") or []
    if (
        not isinstance(text, str)
        or not isinstance(picks, list)
        or any(type(pick) is not int for pick in picks)
    ):
        raise InputError('a JSON line needs "question" as text, and "picks", if any, as whole numbers')
    return text, tuple(picks)


def _text(view: View) -> str:
    return "\n".join(
        [view.text, *(f"  --pick {at}  {option.label}" for at, option in enumerate(view.options))]
    )


def _json(view: View, outcome: Outcome | None) -> str:
    analysis = outcome.analysis if outcome else None
    representation = represent(analysis) if analysis else None
    parses = analysis.parse.walk() if analysis and analysis.parse else None
    reply: dict[str, Any] = {
        "status": view.status,
        "text": view.text,
        "values": view.values,
        "labels": view.labels,
        "options": [option._asdict() for option in view.options],
        "structure": representation and representation.structure,
        "tuples": representation and representation.tuples,
        "rules": parses and [node.rule.name for parse in parses for node in parse.node.lineage()],
        "sparql": "\n\n".join(outcome.sparql) or None if isinstance(outcome, Answer) else None,
    }
    return json.dumps(reply, ensure_ascii=False)
