"""/data, going back to the data as it was, and files that change on disk."""

import asyncio
import logging
import time
from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot import data_report
from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button, Reply
from bot.conversation.serving import (
    back_button,
    built,
    publish,
    remembering,
    section,
    served,
    switch,
    with_progress,
)
from bot.conversation.text import bold, code, lines
from bot.conversation.turn import Turn, Work
from bot.locales import LANGUAGES, Locale
from core.errors import InputError
from kb.datasets import Layer, Recipe, Served
from kb.datasets.spare import keep_spare
from kb.datasets.uploads import Conflict, conflicts
from kb.store import datasets, state
from kb.store.people import Role

log = logging.getLogger(__name__)
dialog = Dialog("data")

SETTLED_SECONDS = 2  # a file changed since then may still be being written


@dialog.command("data", Role.ADMIN)
async def show(turn: Turn, message: Message) -> None:
    facts, locale = served(turn.app), turn.locale
    rows = await asyncio.to_thread(
        lambda: [
            *section(locale, "data.sources", data_report.sources(facts, locale)),
            *section(locale, "data.contents", data_report.found(facts, locale)),
            *section(locale, "data.hidden", data_report.hidden(facts, locale), "data.nothing_hidden"),
        ]
    )
    edition = facts.recipe.edition
    buttons = [
        [Button(turn.say("privacy.button"), "privacy")],
        [back_button(locale, edition)] if edition else [],
    ]
    buttons += [
        [Button(turn.say("data.remove", name=layer.name), "data_remove", {"upload": layer.upload})]
        for layer in facts.recipe.layers
    ]
    turn.reply(lines(*rows[1:], "", turn.say("data.how")), buttons)
    for conflict in await asyncio.to_thread(conflicts, facts):
        turn.show(_asking(conflict, locale))


@dialog.action("data_back", Role.ADMIN)
async def back(turn: Turn, data: dict[str, Any]) -> None:
    app = turn.app
    async with app.switching:
        now = await _now(turn)
        if now.edition != data["edition"]:
            raise InputError(turn.say("data.outdated"))
        edition, layers = await asyncio.to_thread(datasets.previous_edition, app.settings.db)
        recipe = replace(now, edition=edition, layers=tuple(Layer(**layer) for layer in layers))
        facts = await with_progress(turn, lambda progress: built(turn.app, recipe, progress))
        turn.keep(datasets.remove_edition(now.edition), await remembering(facts))
        listed = section(turn.locale, "data.sources", data_report.sources(facts, turn.locale))
        turn.reply(lines(turn.say("data.gone_back"), *listed))
        await turn.commit()
        switch(app, facts)


@dialog.action("data_remove", Role.ADMIN)
async def remove(turn: Turn, data: dict[str, Any]) -> None:
    """Whatever the upload overruled on disk serves again."""
    async with turn.app.switching:
        now = await _now(turn)
        layer = _layer(turn, now, data["upload"])
        recipe = replace(now, layers=tuple(each for each in now.layers if each != layer))
        facts = await with_progress(turn, lambda progress: built(turn.app, recipe, progress))
        await publish(turn, facts, turn.say("data.removed", name=layer.name))


@dialog.action("data_keep", Role.ADMIN)
async def keep(turn: Turn, data: dict[str, Any]) -> None:
    async with turn.app.switching:
        now = await _now(turn)
        layer = _layer(turn, now, data["upload"])
        settled = replace(layer, seen={**layer.seen, data["name"]: data["digest"]})
        recipe = replace(now, layers=tuple(settled if each == layer else each for each in now.layers))
        facts = await with_progress(turn, lambda progress: built(turn.app, recipe, progress))
        await publish(turn, facts, turn.say("data.kept", name=layer.name))


@dialog.job("data", every=timedelta(seconds=3))
async def watch(work: Work) -> None:
    """Follow the files on disk, and what another process has changed in the database."""
    app = work.app
    async with app.switching:
        old, now = served(app), None
        try:
            now = await _now(work)
            writing = any(
                abs(time.time() - file.changed / 1e9) < SETTLED_SECONDS for file in now.disk.values()
            )
            if writing or now.version == app.last_read:
                return
            app.last_read = now.version
            if now != old.recipe:
                switch(app, await asyncio.to_thread(built, app, now))
                await asyncio.to_thread(keep_spare, now)
        except InputError as error:
            if now or app.last_read != str(error):
                app.last_read = now.version if now else str(error)
                await _report_bad_file(work, error)
            return
        new = served(app)
        await app.db.write(await remembering(new))
    if new.recipe.disk != old.recipe.disk:
        await _report_changes(work, old, new)
    for conflict in await asyncio.to_thread(conflicts, new):
        await _ask_once(work, conflict)


@dialog.job("old_uploads", every=timedelta(hours=1))
async def prune(work: Work) -> None:
    work.keep(*datasets.prune())


async def _now(work: Work) -> Recipe:
    return await asyncio.to_thread(Recipe.now, work.app.settings.ontology, work.app.settings.db)


def _layer(turn: Turn, recipe: Recipe, upload: int) -> Layer:
    for layer in recipe.layers:
        if layer.upload == upload:
            return layer
    raise InputError(turn.say("data.outdated"))


async def _report_bad_file(work: Work, error: InputError) -> None:
    log.error("the old data still serves, as the files on disk cannot be read: %s", error)
    await work.tell_staff(
        Role.ADMIN,
        lambda locale: Reply(lines(locale.say("data.bad_disk"), code(error.said_in(locale.language)))),
    )


async def _report_changes(work: Work, old: Served, new: Served) -> None:
    data_report.log_summary(new)

    def compose() -> dict[str, Reply]:
        return {
            locale.language: Reply(
                lines(
                    bold(locale.say("data.disk_changed")),
                    *section(locale, "data.changes", changed),
                    *section(locale, "data.hidden", data_report.hidden(new, locale), "data.nothing_hidden"),
                )
            )
            for locale in map(Locale, LANGUAGES)
            if (changed := list(data_report.changed(old, new, locale)))
        }

    if replies := await asyncio.to_thread(compose):
        await work.tell_staff(Role.ADMIN, lambda locale: replies[locale.language])


async def _ask_once(work: Work, conflict: Conflict) -> None:
    key = f"conflict:{conflict.name}"
    if await state.get(work.app.db, key) != [conflict.layer.upload, conflict.digest]:
        log.warning(
            "%s has changed on disk, but the upload %s still serves", conflict.name, conflict.layer.name
        )
        work.keep(state.put(key, [conflict.layer.upload, conflict.digest]))
        await work.tell_staff(Role.ADMIN, lambda locale: _asking(conflict, locale))


def _asking(conflict: Conflict, locale: Locale) -> Reply:
    data = {"upload": conflict.layer.upload, "name": conflict.name, "digest": conflict.digest}
    return Reply(
        locale.say("data.conflict", file=conflict.name, upload=conflict.layer.name),
        [
            [Button(locale.say("data.use_disk"), "data_remove", data)],
            [Button(locale.say("data.use_upload"), "data_keep", data)],
        ],
    )
