"""The bot's own HTTP server: the health check, and the webhook if there is one."""

import asyncio
import json
import re
import secrets
from urllib.parse import urlsplit

from telegram import Bot
from telegram.error import BadRequest
from tornado.web import Application, RequestHandler

from bot.conversation.app import App
from bot.telegram import updates
from bot.telegram.network import persistently
from bot.telegram.polling import WEBHOOK_SET
from core.errors import InputError
from kb.store.database import StoreError

DEFAULT_PORT = 8080
LARGEST_UPDATE = 1_000_000


class Health(RequestHandler):
    def initialize(self, app: App) -> None:
        self._app = app

    def get(self) -> None:
        failing = self._app.db.trouble is not None
        self.set_status(503 if failing else 200)
        self.write({"status": "database failing" if failing else "ok"})


class Webhook(RequestHandler):
    def initialize(self, app: App, bot: Bot, secret: str) -> None:
        self._app, self._bot, self._secret = app, bot, secret

    async def post(self) -> None:
        given = self.request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not secrets.compare_digest(given.encode(), self._secret.encode()):
            self.set_status(403)
            return
        try:
            await updates.store(self._app.db, self._bot, [json.loads(self.request.body)])
        except ValueError:
            self.set_status(400)
        except StoreError:
            self.set_status(503)  # Telegram will send it again


async def listen(app: App, bot: Bot) -> None:
    settings = app.settings
    secret = settings.webhook_secret or secrets.token_urlsafe(32)
    web = Application([("/health", Health, {"app": app})], log_function=lambda handler: None)
    if settings.webhook_url:
        path = re.escape(urlsplit(settings.webhook_url).path or "/")
        web.add_handlers(".*", [(path, Webhook, {"app": app, "bot": bot, "secret": secret})])
    port = settings.port or DEFAULT_PORT
    try:
        server = web.listen(port, settings.host, max_body_size=LARGEST_UPDATE)
    except OSError as error:
        raise InputError(f"cannot listen on {settings.host}:{port}: {error.strerror}") from None
    try:
        if settings.webhook_url:
            await _register(bot, settings.webhook_url, secret)
        await asyncio.Event().wait()
    finally:
        server.stop()


async def _register(bot: Bot, url: str, secret: str) -> None:
    if (await persistently(bot.get_webhook_info)).url not in ("", None, url):
        raise InputError(WEBHOOK_SET)
    try:
        await persistently(lambda: bot.set_webhook(url, allowed_updates=updates.KINDS, secret_token=secret))
    except BadRequest as error:
        raise InputError(f"Telegram refused KBQAS_WEBHOOK_URL: {error}") from None
