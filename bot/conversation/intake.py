"""Handles each event in the inbox exactly once, fairly, and without ever looping on a crash."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import nullcontext
from typing import NamedTuple

from bot.conversation import router
from bot.conversation.app import App
from bot.conversation.events import Event, Message, decode
from bot.conversation.failures import alert
from bot.conversation.flood import FloodGate
from bot.conversation.lanes import Lanes, patiently
from kb.store import inbox
from kb.store.database import Statement

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 4  # at what a crash left behind
MOST_WAITING = 200  # of one user who is being slowed
GROUP_WEIGHT = 3  # a group can be sent only 20 messages a minute, and one member must not use them up


class Arrival(NamedTuple):
    position: int
    event: Event
    attempts: int


class Intake(Lanes[Arrival]):
    def __init__(self, app: App, inherited: int, recorded: Callable[[int], Awaitable[None]]) -> None:
        """`inherited` is the inbox's last position at start-up. `recorded(chat)` waits until what the chat
        has been sent is on record."""
        super().__init__(app.db)
        self._app = app
        self._inherited = inherited
        self._recorded = recorded
        self._probation = asyncio.Lock()
        self._gate = FloodGate(app.settings.questions_a_minute if app.settings.send_rate else 0)

    async def fetch(self, after: int, limit: int) -> list[Arrival]:
        rows = await inbox.waiting(self._app.db, after, limit)
        return [Arrival(row.position, decode(row.event), row.attempts) for row in rows]

    def lane(self, item: Arrival) -> Hashable:
        return item.event.chat, item.event.sender.id  # in a group, a flooder holds up no other member

    async def work(self, item: Arrival, behind: int) -> None:
        event = item.event
        if behind > MOST_WAITING and self._gate.is_slowed(event.sender.id):
            await patiently(lambda: self._notify(event, "chat.too_many", inbox.finish(item.position)))
            return
        if delay := self._gate.delay(event.sender.id, time.monotonic(), 1 if event.private else GROUP_WEIGHT):
            await patiently(lambda: self._notify(event, "chat.slow_down"))
            await asyncio.sleep(delay)
        if isinstance(event, Message) and event.reply_to:
            await self._recorded(event.chat)
        if item.position > self._inherited:
            await self._handle(item)
        else:
            await self._handle_suspect(item)

    async def _handle(self, item: Arrival) -> None:
        tried = False

        async def attempt() -> None:
            nonlocal tried
            # A failed attempt may have committed its transaction first.
            if not tried or await inbox.is_waiting(self._app.db, item.position):
                tried = True
                await router.handle(self._app, item.event, [inbox.finish(item.position)])

        await patiently(attempt)

    async def _handle_suspect(self, item: Arrival) -> None:
        """What the last run left may be what killed it, so count each try first.

        What is left a second time is tried alone, so that only the culprit uses up its attempts.
        """
        async with self._probation if item.attempts else nullcontext():
            if item.attempts >= MOST_ATTEMPTS:
                await patiently(lambda: self._give_up(item))
            else:
                await patiently(
                    lambda: self._app.db.write(inbox.set_attempts(item.position, item.attempts + 1))
                )
                await self._handle(item)

    async def _give_up(self, item: Arrival) -> None:
        log.error("skipped a message that was being handled at %d crashes", item.attempts + 1)
        turn = await router.begin(self._app, item.event, [inbox.finish(item.position)])
        turn.tell("chat.apology")
        await alert(turn, "chat.crashes")

    async def _notify(self, event: Event, key: str, *finish: Statement) -> None:
        turn = await router.begin(self._app, event, finish)
        if self._gate.is_news(event.sender.id, key):
            turn.tell(key, limit=MOST_WAITING)
        await turn.commit()
