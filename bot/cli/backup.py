"""`kbqas backup`: save everything to one file, or restore it."""

import argparse
from datetime import datetime
from pathlib import Path

from bot.settings import load_settings, shareable
from kb.store import backup


def configure(parser: argparse.ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("file", nargs="?", type=Path, help="the zip file to write (default: by the database)")
    choice.add_argument(
        "--restore", type=Path, metavar="FILE", help="restore this backup; stop the bot first"
    )


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if arguments.restore:
        kept = backup.restore(arguments.restore, settings.db)
        print(f"Restored {settings.db}. The database that it replaced is in {kept}")
        print(f"The backup's settings, without secrets, are in {kept / backup.SETTINGS}")
        if (kept / backup.DATA).exists():
            print(f"To use the backup's data, set KBQAS_ONTOLOGY={kept / backup.DATA}")
        return 0
    name = f"{datetime.now(settings.time_zone):%Y-%m-%d-%H%M%S}.zip"
    target = arguments.file or backup.folder_beside(settings.db) / name
    backup.save(settings.db, settings.ontology, shareable(settings), target)
    print(f"Saved {target}")
    return 0
