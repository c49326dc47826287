"""`kbqas run`: serve the Telegram bot."""

import argparse
import asyncio

from bot.cli import chat
from bot.locales import LANGUAGES, Locale
from bot.settings import load_settings
from core.errors import InputError
from kb.store.database import sole_use


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--or-chat", action="store_true", help="with no token, chat in the terminal instead")
    parser.add_argument("--take-over", action="store_true", help="remove a webhook that was set elsewhere")


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        if not arguments.or_chat:
            raise InputError("TELEGRAM_BOT_TOKEN is not set; send /newbot to @BotFather, and put it in .env")
        for language in LANGUAGES:
            print(Locale(language).say("terminal.no_token"))
        return chat.run(arguments)

    from bot.conversation.dialogs import DIALOGS
    from bot.telegram.logs import start_logging
    from bot.telegram.service import serve

    start_logging(settings)
    with sole_use(settings.db):
        return asyncio.run(serve(settings, DIALOGS, take_over=arguments.take_over))
