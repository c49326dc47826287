"""The running bot: its parts, started together and stopped in order."""

import asyncio
import logging
import signal
import time
from contextlib import suppress

from bot.conversation.app import App
from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.invites import first_admin_link
from bot.conversation.intake import Intake
from bot.conversation.jobs import run_jobs
from bot.conversation.lanes import patiently
from bot.conversation.replies import Address, Outgoing
from bot.conversation.text import code, lines, parts
from bot.data_report import log_summary
from bot.progress import shown_progress
from bot.settings import Settings
from bot.telegram.delivery import Delivery
from bot.telegram.menus import keep_menus
from bot.telegram.network import TelegramNetwork, connect, persistently
from bot.telegram.polling import poll
from core.errors import InputError
from kb.knowledge import Knowledge
from kb.store import inbox, state
from kb.store.database import StoreError, open_database
from kb.store.people import Role
from kb.taught.loading import with_lessons

log = logging.getLogger(__name__)

DRAIN_SECONDS = 8  # Docker kills after 10; what is left is in the database for the next start
GAVE_WAY = 3  # the exit status on which systemd does not restart it, as that would be a fight
TROUBLE_CHECK = 1
TROUBLE_QUIET = 600  # a nearly full disk fails on and off


async def serve(settings: Settings, dialogs: Dialog, *, take_over: bool = False) -> int:
    """Returns the exit status."""
    async with open_database(settings.db) as db:
        with shown_progress() as progress:
            knowledge = Knowledge.last_good(settings.ontology, settings.db, progress)
        knowledge = await with_lessons(db, knowledge)
        async with connect(settings) as network:
            log_summary(knowledge.facts)
            if take_over:
                await persistently(network.bot.delete_webhook)
            app = App(settings, db, network, dialogs, knowledge)
            if link := await first_admin_link(app):
                print(f"This bot has no admin yet. Open this one-time link to become one: {link}", flush=True)
            try:
                return await _run(app, network)
            except* InputError as failures:
                raise _first(failures) from None


async def _run(app: App, network: TelegramNetwork) -> int:
    settings, bot = app.settings, network.bot
    delivery = Delivery(app.db, network, settings.send_rate)
    intake = Intake(app, await inbox.last_position(app.db), delivery.recorded)
    stop = _stop_on_signals()
    status = 0

    async def poll_or_give_way() -> None:
        nonlocal status
        await poll(app, bot)
        status = GAVE_WAY
        stop.set()

    async with asyncio.TaskGroup() as tasks:
        sources = [tasks.create_task(run_jobs(app)), tasks.create_task(keep_menus(app, bot))]
        if not settings.webhook_url:
            sources.append(tasks.create_task(poll_or_give_way()))
        if settings.webhook_url or settings.port:
            from bot.telegram.web import listen  # tornado is slow to import

            sources.append(tasks.create_task(listen(app, bot)))
        workers = [
            tasks.create_task(work) for work in (intake.run(), delivery.run(), _watch_store(app, delivery))
        ]
        log.info("@%s is running (%s)", bot.username, "webhook" if settings.webhook_url else "polling")
        await stop.wait()
        for task in sources:
            task.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await intake.drain()
                await delivery.drain()
        for task in workers:
            task.cancel()
    log.info("stopped")
    return status


async def _watch_store(app: App, delivery: Delivery) -> None:
    """Say when the database cannot be written. The outbox is in it, so the admins are told directly."""
    while True:
        await asyncio.sleep(TROUBLE_CHECK)
        if trouble := app.db.trouble:
            log.error("%s; questions will wait until that is fixed", trouble)
            with suppress(StoreError):
                for admin in await app.staff(Role.ADMIN):
                    text = lines(app.locale(admin.language).say("chat.store_failed"), code(str(trouble)))
                    await delivery.deliver(Outgoing(Address(admin.id), parts(text), [], None, None))
            await patiently(lambda: app.db.write(state.put("recovered_at", time.time())))
            log.info("the database works again")
            await asyncio.sleep(TROUBLE_QUIET)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
