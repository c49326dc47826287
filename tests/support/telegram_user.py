"""A person with a Telegram app, talking to the bot through the loopback Bot API."""

import json
import time

from tests.support.bot_api import BOT, PATIENCE, chat_of


class User:
    def __init__(self, api, user, *, chat=None, language="vi"):
        self.api, self.id, self.chat = api, user, chat or user
        self.profile = {"id": user, "is_bot": False, "first_name": f"User {user}", "language_code": language}
        self._read = len(api.shown[self.chat])

    def message(self, text=None, *, reply_to=None, **extra):
        """A message as the Bot API writes it; `extra` adds or replaces fields."""
        message = {**self._header(next(self.api.ids), self.profile), "text": text, **extra}
        if reply_to:
            keys = json.loads(reply_to.request.get("reply_markup", "null"))
            message["reply_to_message"] = {**self._header(reply_to.id, BOT), "reply_markup": keys}
        return message

    def send(self, text=None, *, edited=False, **options):
        return self.api.push(**{"edited_message" if edited else "message": self.message(text, **options)})

    def read(self, patience=PATIENCE):
        """The chat's next message or edit, waiting for it."""
        self.api.wait(lambda: len(self.api.shown[self.chat]) > self._read, patience)
        self._read += 1
        return self.api.shown[self.chat][self._read - 1]

    def ask(self, text=None, **options):
        self.send(text, **options)
        return self.read()

    def upload(self, name, content, **options):
        return self.ask(document=self.document(name, content), **options)

    def document(self, name, content):
        handle = f"file{next(self.api.ids)}"
        self.api.files[handle] = content
        return {"file_id": handle, "file_unique_id": handle, "file_name": name, "file_size": len(content)}

    def tap(self, shown, data):
        """Send any callback data, and return the notice that comes back."""
        query = self.push_tap(shown, data)
        self.api.wait(lambda: query in self.api.notices)
        return self.api.notices[query]

    def push_tap(self, shown, data):
        query = str(next(self.api.ids))
        holder = self._header(shown.id, BOT)
        self.api.push(
            callback_query={
                "id": query,
                "from": self.profile,
                "chat_instance": "1",
                "data": data,
                "message": holder,
            }
        )
        return query

    def press(self, shown, label):
        """Press the first button whose label contains `label`, and read the response."""
        assert self.tap(shown, button(shown, label)) == ""
        return self.read()

    def _header(self, message, author):
        return {"message_id": message, "date": int(time.time()), "chat": chat_of(self.chat), "from": author}


def button(shown, label):
    found = [data for text, data in shown.buttons.items() if label in text]
    assert found, f"no button {label!r} in {shown}"
    return found[0]
