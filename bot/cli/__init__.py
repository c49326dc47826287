"""The `kbqas` command. Each subcommand is a module here with `configure(parser)` and `run(arguments)`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from core.errors import InputError

COMMANDS = {
    "run": "serve the Telegram bot",
    "chat": "hold the same conversation in the terminal",
    "ask": "answer one question, or each line of standard input",
    "teach": "learn the lessons in a JSON Lines file",
    "rules": "review, export and import the taught rules",
    "check": "report on the data, the settings and the database",
    "convert": "write the loaded data as Turtle",
    "backup": "save or restore everything that the bot has stored",
    "admin": "make someone an admin",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Recall solves many small systems, for which threads on a busy machine are ten times slower than one.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A long answer makes many objects, and each full collection would walk the whole ontology's indexes.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="kbqas", description="Answers students' questions from your data.")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # importing only the command in use keeps start-up short
            import_module(f"bot.cli.{name}").configure(subparser)
    arguments = parser.parse_args(words)
    try:
        status: int = import_module(f"bot.cli.{arguments.command}").run(arguments)
    except InputError as error:
        print(f"kbqas: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`; what is still buffered must not fail again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
