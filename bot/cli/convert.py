"""`kbqas convert`: shows how the data was read, as Turtle that can be edited and loaded again."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from bot import data_report
from bot.locales import Locale
from bot.progress import shown_progress
from bot.settings import load_settings
from core.errors import InputError
from kb import sources
from kb.datasets import current_facts
from kb.sources.turtle import as_turtle


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data", nargs="?", type=Path, help="a file or a folder (default: the data in service)"
    )
    parser.add_argument("-o", "--output", type=Path, help="a new file to write (default: standard output)")


def run(arguments: Namespace) -> int:
    choices: Mapping[str, str]
    with shown_progress() as progress:
        if arguments.data:
            data, choices = sources.read(arguments.data, progress), {}
        else:
            settings = load_settings()
            facts = current_facts(settings.ontology, settings.db, progress)
            data, choices = facts.data, facts.overrides
    for note in data.notes:
        print(data_report.note(note, Locale("en")), file=sys.stderr)
    turtle = as_turtle(data, choices)
    if arguments.output is None:
        sys.stdout.buffer.write(turtle)
        return 0
    try:
        with arguments.output.open("xb") as file:
            file.write(turtle)
    except OSError as error:
        raise InputError(f"{arguments.output}: {error.strerror}") from error
    return 0
