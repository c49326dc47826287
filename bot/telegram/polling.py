"""Receiving by long polling. Asking for the next updates confirms the last, so those are stored first."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import Conflict

from bot.conversation.app import App
from bot.conversation.failures import alert
from bot.conversation.lanes import patiently
from bot.conversation.turn import Work
from bot.telegram import updates
from bot.telegram.network import persistently
from core.errors import InputError

log = logging.getLogger(__name__)

POLL_SECONDS = 25
# Telegram gives a conflict to the older of two pollers. That one waits and polls again, which gives
# the newcomer a conflict in turn, and the newcomer leaves.
NEWCOMER_SECONDS = 30
CONFLICT_PAUSE = 10
RIVAL = "another program is receiving this bot's updates (same TELEGRAM_BOT_TOKEN)"
WEBHOOK_SET = "this bot has a webhook elsewhere; to receive its updates here, run `kbqas run --take-over`"


async def poll(app: App, bot: Bot) -> None:
    """Returns only to give way to a poller that was there first."""
    started = time.monotonic()
    offset = None
    while True:
        try:
            batch = await persistently(partial(_updates_from, bot, offset))
        except Conflict as conflict:
            if "webhook" in conflict.message.lower():
                raise InputError(WEBHOOK_SET) from None
            log.error(RIVAL)
            await patiently(lambda: alert(Work(app), "chat.rival"))
            if time.monotonic() - started < NEWCOMER_SECONDS:
                return
            await asyncio.sleep(CONFLICT_PAUSE)
            continue
        if batch:
            await patiently(partial(updates.store, app.db, bot, batch))
            offset = batch[-1]["update_id"] + 1
        else:
            offset = None  # all is confirmed, and after an idle week the next id may be lower


async def _updates_from(bot: Bot, offset: int | None) -> Any:
    """As plain JSON: `Bot.get_updates` fails the whole batch for one update that it cannot read."""
    request = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": updates.KINDS}
    return await bot.do_api_request("getUpdates", request, read_timeout=2 * POLL_SECONDS)
