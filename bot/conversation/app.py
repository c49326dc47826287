"""What every dialog works with."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from bot.conversation.events import Press, Upload
from bot.locales import LANGUAGES, Locale
from bot.settings import Settings
from kb.store import people, upkeep
from kb.store.database import Database
from kb.store.outbox import TERMINAL
from kb.store.people import Person, Role

if TYPE_CHECKING:
    from bot.conversation.dialog import Dialog
    from kb.datasets import Served
    from kb.facts import Facts
    from kb.knowledge import Knowledge


class Network(Protocol):
    """All that dialogs need from a chat network, besides its delivering the outbox."""

    def link(self, code: str) -> str:
        """A link that opens the bot and sends `/start code`."""

    def acknowledge(self, press: Press, notice: str = "") -> None:
        """End the presser's wait, with a notice that only they see."""

    async def download(self, upload: Upload) -> bytes:
        """Raises InputError if the file cannot be had."""


@dataclass
class App:
    settings: Settings
    db: Database
    network: Network
    dialogs: Dialog
    knowledge: Knowledge  # replaced whole when the data or the rules change; never mutated
    switching: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while other data is put into service
    previewed: dict[str, Served] = field(default_factory=dict)  # an upload, read and ready to go live
    last_read: str = ""  # the version of the data that was last tried, so that a bad file is read only once
    training: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while recall is trained
    trained_on: Facts | None = None  # those whose written answers recall knows

    async def person(self, person_id: int) -> Person:
        """With the role that they have now: the settings outrank what was granted in chat."""
        person = await people.find(self.db, person_id)
        if person_id == TERMINAL or person_id in self.settings.admins:
            return replace(person, role=Role.ADMIN)
        if person_id in self.settings.experts:
            return replace(person, role=max(person.role, Role.EXPERT))
        if person.role == Role.STRANGER:
            return replace(person, role=self.public_role)
        return person

    @property
    def public_role(self) -> Role:
        return Role.STUDENT if self.settings.access == "open" else Role.STRANGER

    async def staff(self, role: Role = Role.EXPERT) -> list[Person]:
        """Everyone with at least that role. A person's id is also that of their private chat."""
        ids = await people.staff_ids(self.db) | self.settings.admins | self.settings.experts
        everyone = [await self.person(person_id) for person_id in sorted(ids)]
        return [person for person in everyone if person.role >= role]

    async def experts_group(self) -> int | None:
        group = self.settings.experts_group
        return None if group is None else await upkeep.current_chat(self.db, group)

    def locale(self, *preferred: str | None) -> Locale:
        return Locale(next((code for code in preferred if code in LANGUAGES), None) or self.settings.language)
