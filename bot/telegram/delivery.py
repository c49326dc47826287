"""Delivers the outbox: paced, in order within a chat, and for as long as it takes."""

import asyncio
import logging
import time
from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.conversation.lanes import Lanes, patiently
from bot.conversation.replies import Address, Outgoing
from bot.telegram.network import TelegramNetwork, persistently
from bot.telegram.pacing import Pacer
from bot.telegram.sending import send
from core.errors import InputError
from kb.store import messages, outbox, upkeep
from kb.store.database import Database, Statement
from kb.store.outbox import Queued

log = logging.getLogger(__name__)


class Delivery(Lanes[Queued]):
    def __init__(self, db: Database, network: TelegramNetwork, send_rate: int) -> None:
        super().__init__(db)
        self._db = db
        self._network = network
        self._pacer = Pacer(send_rate)
        self._under_way: dict[int, asyncio.Event] = {}

    async def fetch(self, after: int, limit: int) -> list[Queued]:
        return await outbox.waiting(self._db, after, limit)

    def lane(self, item: Queued) -> Hashable:
        return item.chat

    async def work(self, item: Queued, behind: int) -> None:
        self._under_way[item.chat] = asyncio.Event()
        try:
            records = await self.deliver(Outgoing.of(item))
        except InputError:
            raise  # the token is gone; the message waits for a start with a new one
        except Exception:  # it would otherwise stop the bot again at every start
            log.exception("dropped a message that could not be sent")
            records = []
        await patiently(lambda: self._db.write(outbox.remove(item.position), *records))
        self._under_way.pop(item.chat).set()

    async def recorded(self, chat: int) -> None:
        """A reply can arrive before we have noted what the message that it answers was about."""
        if under_way := self._under_way.get(chat):
            await under_way.wait()

    async def deliver(self, outgoing: Outgoing) -> list[Statement]:
        """Returns what should be recorded of it."""
        chat = outgoing.address.chat
        try:
            message = await persistently(partial(self._send_paced, outgoing))
        except ChatMigrated as moved:
            records = await patiently(partial(upkeep.move_chat, self._db, chat, moved.new_chat_id))
            return records + await self.deliver(replace(outgoing, address=Address(moved.new_chat_id)))
        except (BadRequest, Forbidden) as error:
            if isinstance(error, BadRequest) and (plainer := _plainer(outgoing, error.message.lower())):
                return await self.deliver(plainer)
            log.warning("a message was not delivered: %s", error)
            return []
        return [messages.add(chat, message, outgoing.about)] if outgoing.about else []

    async def _send_paced(self, outgoing: Outgoing) -> int:
        chat = outgoing.address.chat
        await _pause(self._pacer.chat_delay(chat, time.monotonic()))
        async with self._network.connections:  # first come, first served, so chats take turns
            await _pause(self._pacer.take_slot(time.monotonic()))
            try:
                return await send(self._network.bot, outgoing)
            finally:
                self._pacer.record(chat, time.monotonic())


def _plainer(outgoing: Outgoing, refusal: str) -> Outgoing | None:
    """Another way to say it, when the message to edit or the topic is gone, or a picture is too large."""
    address, file = outgoing.address, outgoing.file
    if "chat not found" in refusal:
        return None
    if address.edit:
        return replace(outgoing, address=replace(address, edit=None))
    if file and file.picture:
        return replace(outgoing, file=replace(file, picture=False))
    if address.thread:
        return replace(outgoing, address=Address(address.chat))
    return None


async def _pause(seconds: float) -> None:
    if seconds:
        await asyncio.sleep(seconds)
