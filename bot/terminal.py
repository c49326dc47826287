"""The same dialogs at the operator's terminal, as an admin, with numbers in place of buttons."""

import asyncio
import itertools
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.conversation import router
from bot.conversation.app import App
from bot.conversation.dialog import Dialog
from bot.conversation.events import Event, Message, Press, Sender, Upload
from bot.conversation.jobs import run_job
from bot.conversation.replies import Outgoing
from bot.conversation.serving import remembering, served
from bot.conversation.text import printable
from bot.locales import Locale
from bot.progress import shown_progress
from bot.settings import Settings
from core.errors import InputError
from kb.knowledge import Knowledge
from kb.store import messages, outbox
from kb.store.database import open_database
from kb.store.outbox import TERMINAL
from kb.taught.loading import as_taught

OPERATOR = Sender(TERMINAL, "terminal")


class Terminal:
    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self._numbers = itertools.count(time.time_ns())  # unlike those of any earlier run
        self._last: int | None = None  # the message that "> text" replies to
        self._choices: dict[str, Press] = {}

    def link(self, code: str) -> str:
        return f"/start {code}"

    def acknowledge(self, press: Press, notice: str = "") -> None:
        if notice:
            print(notice)

    async def download(self, upload: Upload) -> bytes:
        try:
            return await asyncio.to_thread(Path(upload.handle).read_bytes)
        except OSError as error:
            reason = self._locale.say("terminal.unreadable", path=upload.handle, reason=error.strerror)
            raise InputError(reason) from None

    async def respond(self, app: App, line: str) -> None:
        await router.handle(app, self._event(line))
        replies = await outbox.waiting(app.db, 0, sys.maxsize, terminal=True)
        if replies:
            self._choices = {}
        for queued in replies:
            outgoing = Outgoing.of(queued)
            self._last = next(self._numbers)
            self._print(outgoing)
            about = [messages.add(TERMINAL, self._last, outgoing.about)] if outgoing.about else []
            await app.db.write(outbox.remove(queued.position), *about)

    def _event(self, line: str) -> Event:
        if line in self._choices:
            return self._choices[line]
        message = Message(chat=TERMINAL, sender=OPERATOR, text=line)
        mark, rest = line[0], line[1:].strip()
        if mark == "/":
            command, _, text = rest.partition(" ")
            return replace(message, command=command.lower(), text=text.strip())
        if mark == ">":
            return replace(message, text=rest, reply_to=self._last)
        if mark == "@":
            path = _typed_path(rest)
            return replace(message, text="", upload=Upload(path.name, 0, str(path)))
        return message

    def _print(self, outgoing: Outgoing) -> None:
        print(printable(outgoing.parts))
        if outgoing.file:
            path = Path(tempfile.mkdtemp(prefix="kbqas-"), Path(outgoing.file.name).name)
            path.write_bytes(outgoing.file.content)
            print(self._locale.say("terminal.saved", path=path))
        for label, token in itertools.chain(*outgoing.keys):
            number = str(len(self._choices) + 1)
            self._choices[number] = Press(chat=TERMINAL, sender=OPERATOR, message=self._last, token=token)
            print(f"  [{number}] {printable(label)}")
        print(flush=True)


def chat(settings: Settings, dialogs: Dialog) -> None:
    locale = Locale(settings.language)
    terminal = Terminal(locale)
    with shown_progress() as progress:
        knowledge = Knowledge.last_good(settings.ontology, settings.db, progress)
    knowledge = as_taught(knowledge, settings.db)
    # The loop runs only between prompts, so Ctrl-C at a prompt is an ordinary interrupt.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        db = runner.run(stack.enter_async_context(open_database(settings.db)))
        try:
            app = App(settings, db, terminal, dialogs, knowledge)
            runner.run(run_job(app, "retention"))
            runner.run(db.write(runner.run(remembering(served(app)))))
            print(locale.say("terminal.hint"), end="\n\n")
            for line in itertools.chain(["/start"], _typed()):
                runner.run(terminal.respond(app, line))
                app.trained_on = None  # no job runs at a prompt, so recall catches up when it is needed
        finally:
            runner.run(stack.aclose())


def _typed_path(text: str) -> Path:
    """As typed, or else as a terminal writes a file that is dropped on it: quoted, or with backslashes."""
    forms = [text]
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "\u2018\u2019"):
        forms.insert(0, text[1:-1])
    with suppress(ValueError):
        forms += words if len(words := shlex.split(text)) == 1 else []
    paths = list(map(os.path.expanduser, forms))  # unlike pathlib's, these never raise
    return Path(next(filter(os.path.exists, paths), paths[0]))


def _typed() -> Iterator[str]:
    with suppress(EOFError):
        while (line := input("» " if sys.stdin.isatty() else "").strip()) != "/quit":
            if line:
                yield line.encode(errors="replace").decode()
