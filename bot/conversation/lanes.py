"""Working through a queue in the database: in order within a lane, and no lane waiting for another."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from kb.store.database import Database, StoreError

WINDOW = 10_000  # items in memory; the rest wait in the database
LOOK_EVERY = 1  # seconds, for what other processes write
STORE_RETRY = 1


class Positioned(Protocol):
    @property
    def position(self) -> int: ...


Item = TypeVar("Item", bound=Positioned)
Result = TypeVar("Result")


class Lanes(ABC, Generic[Item]):
    def __init__(self, db: Database) -> None:
        self._changed = db.watch()
        self._lanes: dict[Hashable, deque[Item]] = {}
        self._last = 0
        self._held = 0

    @abstractmethod
    async def fetch(self, after: int, limit: int) -> Sequence[Item]: ...

    @abstractmethod
    def lane(self, item: Item) -> Hashable: ...

    @abstractmethod
    async def work(self, item: Item, behind: int) -> None:
        """Deal with an item and take it off the queue. `behind` more wait in its lane."""

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                for item in await patiently(lambda: self.fetch(self._last, WINDOW - self._held)):
                    self._last = item.position
                    self._held += 1
                    lane = self.lane(item)
                    if lane not in self._lanes:
                        self._lanes[lane] = deque()
                        tasks.create_task(self._follow(lane))
                    self._lanes[lane].append(item)
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_EVERY):
                        await self._changed.wait()

    async def drain(self) -> None:
        while await self.fetch(0, 1):  # noqa: ASYNC110 - the database is the only judge of "empty"
            await asyncio.sleep(0.02)

    async def _follow(self, lane: Hashable) -> None:
        items = self._lanes[lane]
        while items:
            await self.work(items.popleft(), len(items))
            self._held -= 1
        del self._lanes[lane]


async def patiently(attempt: Callable[[], Awaitable[Result]]) -> Result:
    """Wait out a full disk or a locked database. `Database.trouble` tells of it meanwhile."""
    while True:
        try:
            return await attempt()
        except StoreError:
            await asyncio.sleep(STORE_RETRY)
