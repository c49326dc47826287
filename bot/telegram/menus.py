"""Keeps each person's command menu in step with their role. A menu authorises nothing."""

import asyncio
from contextlib import suppress
from functools import partial

from telegram import Bot, BotCommandScope, BotCommandScopeAllGroupChats, BotCommandScopeChat
from telegram.error import TelegramError

from bot.conversation.app import App
from bot.conversation.lanes import patiently
from bot.locales import LANGUAGES, Locale
from bot.telegram.network import persistently
from kb.store import state
from kb.store.people import Role

CHECK_EVERY = 3  # seconds


async def keep_menus(app: App, bot: Bot) -> None:
    async def publish(
        commands: list[tuple[str, str]], scope: BotCommandScope | None, language: str | None = None
    ) -> None:
        with suppress(TelegramError):  # such as for an admin who has never opened the bot
            await persistently(partial(bot.set_my_commands, commands, scope, language))

    for language in (None, *(code for code in LANGUAGES if code != app.settings.language)):
        menu = app.dialogs.menu(Role.STUDENT, Locale(language or app.settings.language))
        await publish(menu, None, language)
        in_groups = [entry for entry in menu if app.dialogs.commands[entry[0]].groups]
        await publish(in_groups, BotCommandScopeAllGroupChats(), language)

    # People with a menu of their own, and what it was made from; None until this run has sent it.
    shown: dict[int, object] = dict.fromkeys(await state.get(app.db, "menus", []))
    while True:
        staff = {person.id: person for person in await patiently(app.staff)}
        for chat in shown.keys() - staff.keys():
            with suppress(TelegramError):
                await persistently(partial(bot.delete_my_commands, BotCommandScopeChat(chat)))
        for chat, person in staff.items():
            if shown.get(chat) != person:
                await publish(
                    app.dialogs.menu(person.role, app.locale(person.language)), BotCommandScopeChat(chat)
                )
        if shown.keys() != staff.keys():
            await patiently(partial(app.db.write, state.put("menus", list(staff))))
        shown = dict(staff)
        await asyncio.sleep(CHECK_EVERY)
