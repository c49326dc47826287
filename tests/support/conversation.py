"""The dialogs with a real database and no network, for tests that need no process."""

import itertools
import sys
from dataclasses import dataclass

from bot.conversation import router
from bot.conversation.events import Message, Press, Sender
from bot.conversation.replies import Outgoing
from kb.store import messages, outbox, people
from tests.support.telegram_user import button


@dataclass
class Said:
    chat: int
    id: int
    text: str
    buttons: dict
    outgoing: Outgoing


class Conversation:
    """Stands where a chat network would. Set `app` before use."""

    def __init__(self):
        self.app = None
        self.said, self.notices, self.files = [], [], {}
        self._ids = itertools.count(1)

    def link(self, code):
        return f"start={code}"

    def acknowledge(self, press, notice=""):
        self.notices.append(notice)

    async def download(self, upload):
        return self.files[upload.handle]

    async def say(self, user, text, *, chat=None, anonymous=False, **fields):
        """Returns the last response in that chat, or None."""
        if text.startswith("/"):
            fields["command"], _, text = text[1:].partition(" ")
        sender = Sender(user, f"User {user}", "en", anonymous)
        return await self._handle(
            Message(chat=chat or user, private=not chat, sender=sender, text=text, **fields)
        )

    async def press(self, user, said, label):
        sender, token = Sender(user, f"User {user}", "en"), button(said, label)
        return await self._handle(
            Press(chat=said.chat, private=said.chat > 0, sender=sender, message=said.id, token=token)
        )

    async def report(self, user, question):
        """Ask, and press the buttons that call for an expert."""
        said = await self.say(user, question)
        for label in ("Không phải những ý", "Trả lời sai", "Hỏi cán bộ"):
            if any(label in shown for shown in said.buttons):
                said = await self.press(user, said, label)
        return said

    async def correct(self, expert, question, reply):
        """Ask, and reply to the response. Returns the preview, in Vietnamese."""
        response = await self.say(expert, question)
        await self.app.db.write(people.set_language(expert, "vi"))
        return await self.say(expert, reply, reply_to=response.id)

    async def teach(self, expert, question, reply):
        preview = await self.correct(expert, question, reply)
        return await self.press(expert, preview, "Lưu")

    def to(self, chat):
        return [said for said in self.said if said.chat == chat]

    async def deliver(self):
        for queued in await outbox.waiting(self.app.db, 0, sys.maxsize):
            outgoing = Outgoing.of(queued)
            number = outgoing.address.edit or next(self._ids)
            text = "".join(part.text for part in outgoing.parts)
            self.said.append(Said(queued.chat, number, text, dict(itertools.chain(*outgoing.keys)), outgoing))
            about = [messages.add(queued.chat, number, outgoing.about)] if outgoing.about else []
            await self.app.db.write(outbox.remove(queued.position), *about)

    async def _handle(self, event):
        before = len(self.to(event.chat))
        await router.handle(self.app, event)
        await self.deliver()
        return next(reversed(self.to(event.chat)[before:]), None)
