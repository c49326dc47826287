"""`kbqas admin ID`: the way back in when no admin is left. A running bot sees it at once."""

import argparse
import asyncio
from pathlib import Path

from bot.settings import LARGEST_ID, load_settings
from core.errors import InputError
from kb.store import people
from kb.store.database import open_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=int, help="their Telegram id, which /whoami shows")


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.id <= LARGEST_ID:
        raise InputError(f"{arguments.id} is not a person's Telegram id; /whoami shows it")
    db = load_settings().db
    asyncio.run(_grant(db, arguments.id))
    print(f"{arguments.id} is now an admin in {db}")
    return 0


async def _grant(path: Path, person: int) -> None:
    async with open_database(path) as db:
        await db.write(people.set_role(person, people.Role.ADMIN))
