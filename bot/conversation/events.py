"""What people do, as any chat network reports it."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Sender:
    id: int
    name: str = ""
    language: str | None = None  # of their app
    anonymous: bool = False  # an id that many people share


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    handle: str  # what the network needs to fetch it


@dataclass(frozen=True, kw_only=True)
class Event:
    chat: int
    sender: Sender
    message: int | None = None  # the person's message, or the bot's message that holds the button
    private: bool = True
    thread: int | None = None


@dataclass(frozen=True, kw_only=True)
class Message(Event):
    text: str = ""  # without the command; empty for a sticker or a voice note
    command: str | None = None
    reply_to: int | None = None  # set only for a message of the bot's
    reply_token: str = ""  # of a button under that message
    upload: Upload | None = None
    edited: bool = False
    forwarded: bool = False
    sent_at: float | None = None  # it may have waited while the bot was down


@dataclass(frozen=True, kw_only=True)
class Press(Event):
    token: str
    receipt: str = ""  # what the network needs to acknowledge it


def encode(event: Event) -> str:
    # Half of a surrogate pair could be neither stored nor sent back.
    return json.dumps(asdict(event), ensure_ascii=False).encode(errors="replace").decode()


def decode(text: str) -> Event:
    fields = json.loads(text)
    fields["sender"] = Sender(**fields["sender"])
    if fields.get("upload"):
        fields["upload"] = Upload(**fields["upload"])
    return Press(**fields) if "token" in fields else Message(**fields)
