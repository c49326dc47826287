"""The connection to the Bot API, and the few things that dialogs ask of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import TypeVar

from telegram import Bot
from telegram.constants import FileSizeLimit
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.request import HTTPXRequest

from bot.conversation.events import Press, Upload
from bot.locales import Locale
from bot.settings import Settings
from core.errors import InputError

log = logging.getLogger(__name__)

Result = TypeVar("Result")

CONNECTIONS = 16  # httpx's pool slows down sharply with many more
FIRST_BACKOFF = 0.25
LONGEST_BACKOFF = 30
WARN_AT_BACKOFF = 2


async def persistently(call: Callable[[], Awaitable[Result]]) -> Result:
    """Outlast 429s, 5xx and outages. Errors that would only happen again are raised."""
    backoff = FIRST_BACKOFF
    while True:
        try:
            return await call()
        except (InvalidToken, EndPointNotFound):  # the latter is its name in `do_api_request`
            raise InputError("Telegram rejected TELEGRAM_BOT_TOKEN; check it with @BotFather") from None
        except (BadRequest, Forbidden, ChatMigrated, Conflict):
            raise
        except RetryAfter as error:
            wait = error.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except TelegramError as error:
            if backoff == WARN_AT_BACKOFF:
                log.warning(
                    "cannot reach Telegram, still trying (if it is blocked, set KBQAS_PROXY): %s", error
                )
            await asyncio.sleep(backoff)
            backoff = min(2 * backoff, LONGEST_BACKOFF)


class TelegramNetwork:
    def __init__(self, bot: Bot, locale: Locale) -> None:
        self.bot = bot
        self.connections = asyncio.Semaphore(CONNECTIONS)
        self._locale = locale
        self._acknowledging: set[asyncio.Task[None]] = set()

    def link(self, code: str) -> str:
        return f"{self.bot.link}?start={code}"

    def acknowledge(self, press: Press, notice: str = "") -> None:
        task = asyncio.create_task(self._acknowledge(press, notice))
        self._acknowledging.add(task)
        task.add_done_callback(self._acknowledging.discard)

    async def _acknowledge(self, press: Press, notice: str) -> None:
        with suppress(TelegramError):  # it only stops a spinner, and is refused when late
            async with self.connections:
                await self.bot.answer_callback_query(press.receipt, notice or None, show_alert=bool(notice))

    async def download(self, upload: Upload) -> bytes:
        limit = FileSizeLimit.FILESIZE_DOWNLOAD
        if upload.size > limit:
            raise InputError(self._locale.say("chat.file_too_big", megabytes=limit // 10**6))
        try:
            file = await self.bot.get_file(upload.handle)
            return bytes(await file.download_as_bytearray(read_timeout=120))
        except TelegramError:
            raise InputError(self._locale.say("chat.download_failed")) from None


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[TelegramNetwork]:
    def client(connections: int) -> HTTPXRequest:
        return HTTPXRequest(
            connections, read_timeout=20, connect_timeout=10, pool_timeout=20, proxy=settings.proxy
        )

    bot = Bot(
        settings.token,
        base_url=f"{settings.api_url}/bot",
        base_file_url=f"{settings.api_url}/file/bot",
        request=client(CONNECTIONS + 4),  # the spare ones are for menus and downloads
        get_updates_request=client(1),
    )
    try:
        try:
            await persistently(bot.initialize)
        except TelegramError as error:
            raise InputError(f"the server at TELEGRAM_API_URL refused the bot: {error}") from None
        yield TelegramNetwork(bot, Locale(settings.language))
    finally:
        await bot.shutdown()
