"""How a feature declares what it handles, and for whom. The router alone checks roles."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Generic, TypeVar

from bot.conversation.events import Message
from bot.conversation.turn import Turn, Work
from bot.locales import Locale
from kb.store.people import Role

Handler = TypeVar("Handler")
OnMessage = Callable[[Turn, Message], Awaitable[None]]
OnReply = Callable[[Turn, Message, int], Awaitable[None]]  # with the id of what it is about
OnPress = Callable[[Turn, dict[str, Any]], Awaitable[None]]  # with the button's data
OnTime = Callable[[Work], Awaitable[None]]


@dataclass(frozen=True)
class Route(Generic[Handler]):
    handle: Handler
    role: Role
    topic: str = ""
    groups: bool = False
    once: bool = False


@dataclass(frozen=True)
class Job:
    run: OnTime
    every: timedelta


@dataclass
class Dialog:
    topic: str = ""  # its file in the locales, whose [commands] table describes its commands
    commands: dict[str, Route[OnMessage]] = field(default_factory=dict)
    actions: dict[str, Route[OnPress]] = field(default_factory=dict)
    replies: dict[str, Route[OnReply]] = field(default_factory=dict)
    contents: dict[str, Route[OnMessage]] = field(default_factory=dict)
    jobs: dict[str, Job] = field(default_factory=dict)

    def command(self, name: str, role: Role, *, groups: bool = False) -> Callable[[OnMessage], OnMessage]:
        """`/name`, in private chats only unless `groups` is set."""
        return _adder(self.commands, name, lambda handle: Route(handle, role, self.topic, groups))

    def action(self, name: str, role: Role, *, once: bool = False) -> Callable[[OnPress], OnPress]:
        """A press of a button. With `once`, a second press finds the button stale."""
        return _adder(self.actions, name, lambda handle: Route(handle, role, once=once))

    def reply_to(self, kind: str, role: Role) -> Callable[[OnReply], OnReply]:
        """A reply to a message sent with `About(kind, id)`. From a lower role it is ordinary text."""
        return _adder(self.replies, kind, lambda handle: Route(handle, role))

    def text(self, role: Role) -> Callable[[OnMessage], OnMessage]:
        """Any other text."""
        return _adder(self.contents, "text", lambda handle: Route(handle, role))

    def upload(self, role: Role) -> Callable[[OnMessage], OnMessage]:
        """A file sent in private; fetch it with `turn.app.network.download(message.upload)`."""
        return _adder(self.contents, "upload", lambda handle: Route(handle, role))

    def job(self, name: str, every: timedelta) -> Callable[[OnTime], OnTime]:
        return _adder(self.jobs, name, lambda run: Job(run, every))

    def menu(self, role: Role, locale: Locale) -> list[tuple[str, str]]:
        """The commands open to a role, each with its description."""
        return [
            (name, locale.say(f"{route.topic}.commands.{name}"))
            for name, route in sorted(self.commands.items(), key=lambda item: max(item[1].role, Role.STUDENT))
            if route.role <= role
        ]


def combine(*dialogs: Dialog) -> Dialog:
    whole = Dialog()
    for dialog in dialogs:
        for table in ("commands", "actions", "replies", "contents", "jobs"):
            if taken := getattr(whole, table).keys() & getattr(dialog, table).keys():
                raise ValueError(f"two dialogs declare {table} {sorted(taken)}")
            getattr(whole, table).update(getattr(dialog, table))
    return whole


def _adder(
    table: dict[str, Any], name: str, entry: Callable[[Handler], object]
) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        table[name] = entry(handler)
        return handler

    return add
