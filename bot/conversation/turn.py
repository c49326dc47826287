"""One piece of work, whose writes and messages are committed together or not at all."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from bot.conversation.app import App
from bot.conversation.events import Event, Press
from bot.conversation.replies import Address, Button, File, Reply, enqueue
from bot.conversation.text import Text
from bot.locales import Locale
from kb.store.database import Statement, Transaction
from kb.store.messages import About
from kb.store.people import Person, Role


class Work:
    """Nothing that is kept or sent takes effect until the handler returns, so a crash leaves no half."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._pending: list[Statement] = []

    def keep(self, *statements: Statement) -> None:
        self._pending += statements

    def send(self, chat: int, reply: Reply, *, edit: int | None = None) -> None:
        """To any chat. Its buttons need only their action's role."""
        self.keep(*enqueue(reply, Address(chat, edit=edit), owner=None))

    async def tell_staff(self, role: Role, compose: Callable[[Locale], Reply]) -> None:
        for person in await self.app.staff(role):
            self.send(person.id, compose(self.app.locale(person.language)))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """For writes that depend on reads. All that was kept or sent by its end commits with it, and so does
        the record that the event was handled: reply inside it, and it happens exactly once."""
        async with self.app.db.transaction() as transaction:
            yield transaction
            await transaction.write(*self._pending)
        self._pending = []

    async def commit(self) -> None:
        if self._pending:
            await self.app.db.write(*self._pending)
            self._pending = []


class Turn(Work):
    """The bot's response to one message or press."""

    def __init__(self, app: App, event: Event, person: Person) -> None:
        super().__init__(app)
        self.event = event
        self.person = person
        self.locale = app.locale(person.language, event.sender.language)

    @property
    def confidential(self) -> bool:
        """Whether staff-only facts may be shown here."""
        return self.event.private and self.person.role >= Role.EXPERT

    def say(self, key: str, /, **values: object) -> str:
        return self.locale.say(key, **values)

    def tell(self, key: str, /, **values: object) -> None:
        """Reply with one sentence."""
        self.reply(self.say(key, **values))

    def reply(
        self,
        text: Text,
        buttons: Sequence[Sequence[Button]] = (),
        *,
        about: About | None = None,
        file: File | None = None,
        in_place: bool = False,
    ) -> None:
        self.show(Reply(text, buttons, about, file), in_place=in_place)

    def show(self, reply: Reply, *, in_place: bool = False) -> None:
        """`in_place` rewrites the message whose button was pressed, if there is one."""
        event = self.event
        address = Address(
            event.chat,
            event.thread,
            quote=None if event.private else event.message,
            edit=event.message if in_place and isinstance(event, Press) else None,
        )
        self.keep(*enqueue(reply, address, self.person.id))
