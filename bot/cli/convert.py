"""`kbqas convert`: shows how the data was read, as Turtle that can be edited and loaded again."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.locales import Locale
from core.errors import InputError
from kb import sources
from kb.sources.turtle import as_turtle


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="an ontology, a spreadsheet, or a folder of them")
    parser.add_argument("-o", "--output", type=Path, help="a new file to write (default: standard output)")


def run(arguments: Namespace) -> int:
    data = sources.read(arguments.data, _show_progress if sys.stderr.isatty() else None)
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr)
    for note in data.notes:
        print(
            Locale("en").say(f"data_notes.{note.kind}", source=note.source, **note.details), file=sys.stderr
        )
    turtle = as_turtle(data)
    if arguments.output is None:
        sys.stdout.buffer.write(turtle)
        return 0
    try:
        with arguments.output.open("xb") as file:
            file.write(turtle)
    except OSError as error:
        raise InputError(f"{arguments.output}: {error.strerror}") from error
    return 0


def _show_progress(step: str, done: int, total: int) -> None:
    print(f"\r\033[K{step} {done + 1}/{total}", end="", file=sys.stderr, flush=True)
