"""What the bot says: as a dialog writes it (`Reply`), and as it waits for a network (`Outgoing`)."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from bot.conversation.text import Part, Text, length, split
from kb.store import buttons, outbox
from kb.store.database import Statement
from kb.store.messages import About

CAPTION_LENGTH = 1000


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # declared with `Dialog.action`, which also sets the role that it needs
    data: dict[str, Any] = field(default_factory=dict)  # JSON, kept in our database
    shared: bool = False  # anyone with the role may press it, not only the person addressed
    lifetime: timedelta = timedelta(days=7)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    picture: bool = False


@dataclass(frozen=True)
class Reply:
    text: Text
    buttons: Sequence[Sequence[Button]] = ()  # in rows
    about: About | None = None  # lets `Dialog.reply_to` handle replies to this message
    file: File | None = None


@dataclass(frozen=True)
class Address:
    chat: int
    thread: int | None = None
    quote: int | None = None  # the message that this one answers
    edit: int | None = None  # the bot's message that this one replaces


@dataclass(frozen=True)
class Outgoing:
    """Exactly one message."""

    address: Address
    parts: list[Part]
    keys: list[list[tuple[str, str]]]  # rows of (label, token)
    about: About | None
    file: File | None

    def queued(self) -> Statement:
        message = {
            "address": (self.address.thread, self.address.quote, self.address.edit),
            "parts": [(part.text, part.style) for part in self.parts],
            "keys": self.keys,
            "about": self.about,
            "file": self.file and (self.file.name, self.file.picture),
        }
        return outbox.add(self.address.chat, json.dumps(message), self.file.content if self.file else None)

    @staticmethod
    def of(queued: outbox.Queued) -> "Outgoing":
        message = json.loads(queued.message)
        file = message["file"]
        return Outgoing(
            Address(queued.chat, *message["address"]),
            [Part(*part) for part in message["parts"]],
            message["keys"],
            message["about"] and About(*message["about"]),
            file and File(file[0], queued.content or b"", file[1]),
        )


def enqueue(reply: Reply, address: Address, owner: int | None) -> list[Statement]:
    """The writes that store a reply's buttons and put it in the outbox, split if it is long."""
    statements = []

    def store(button: Button) -> tuple[str, str]:
        token = secrets.token_urlsafe(12)
        presser = None if button.shared else owner
        stored = buttons.StoredButton(token, address.chat, presser, button.action, button.data)
        statements.append(buttons.add(stored, reply.about, button.lifetime.total_seconds()))
        return button.label, token

    keys = [[store(button) for button in row] for row in reply.buttons if row]
    pieces = split(reply.text)
    if reply.file and sum(length(part.text) for part in pieces[-1]) > CAPTION_LENGTH:
        pieces.append([])
    for piece in pieces[:-1]:
        statements.append(Outgoing(address, piece, [], reply.about, None).queued())
        address = replace(address, edit=None)
    return [*statements, Outgoing(address, pieces[-1], keys, reply.about, reply.file).queued()]
