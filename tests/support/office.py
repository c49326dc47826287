"""A bot that serves an office's own files."""

import os
from contextlib import asynccontextmanager

from bot.conversation.app import App
from bot.conversation.dialogs import DIALOGS
from bot.conversation.events import Upload
from bot.conversation.jobs import run_job
from bot.settings import Settings
from kb.knowledge import Knowledge
from kb.store.database import open_database
from tests.support.conversation import Conversation
from tests.support.process import ADMIN, EXPERT
from tests.support.workbooks import write_sheets

LONG_AGO = 1_700_000_000  # 14 November 2023


class Office(Conversation):
    async def send(self, name, content, user=ADMIN):
        """`content` is a file's text, or a workbook's sheets."""
        path = self.app.settings.db.with_name("sent")
        self.files[name] = (
            content.encode() if isinstance(content, str) else write_sheets(path, content).read_bytes()
        )
        return await self.say(user, "", upload=Upload(name, len(self.files[name]), name))

    async def publish(self, name, content):
        return await self.press(ADMIN, await self.send(name, content), "Put it live")

    async def watch(self):
        """What the admin is told after one look at the disk."""
        before = len(self.to(ADMIN))
        assert await run_job(self.app, "data")
        await self.deliver()
        return self.to(ADMIN)[before:]


@asynccontextmanager
async def office(folder, data=None):
    staff = {"admins": frozenset({ADMIN}), "experts": frozenset({EXPERT})}
    settings = Settings(db=folder / "kbqas.sqlite3", ontology=data, access="open", language="en", **staff)
    talk = Office()
    async with open_database(settings.db) as db:
        talk.app = App(settings, db, talk, DIALOGS, Knowledge.last_good(data, settings.db))
        yield talk


def save(path, content):
    """As if it had been saved long ago, each time a second later."""
    changed = path.stat().st_mtime + 1 if path.exists() else LONG_AGO
    path.parent.mkdir(exist_ok=True)
    if isinstance(content, str):
        path.write_text(content, "utf-8")
    else:
        write_sheets(path, content)
    os.utime(path, (changed, changed))
    return path
