"""An admin sends a data file, sees what it would do, and puts it live."""

import asyncio
import json
import time
from dataclasses import asdict, replace
from typing import Any

from bot import data_report
from bot.answers import examples
from bot.conversation.app import App
from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button
from bot.conversation.serving import prepared, publish, section, served, with_progress
from bot.conversation.text import Text, bold, lines
from bot.conversation.turn import Turn
from bot.locales import Locale
from core.errors import InputError
from kb import sources
from kb.datasets import Layer, Recipe, Served
from kb.datasets.uploads import Proposal, propose
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.store import datasets
from kb.store.people import Role
from kb.teaching import State, Teacher
from kb.teaching.changes import recheck

dialog = Dialog("uploads")

KEPT_SECONDS = 600  # for so long, what a preview has read need not be read again to go live
MOST_WRITTEN = 2  # of a question-and-answer sheet, among the examples
MOST_SWITCHES = 8  # sources offered to replace or to keep


@dialog.upload(Role.ADMIN)
async def receive(turn: Turn, message: Message) -> None:
    assert message.upload
    name = sources.source_name(message.upload.name)
    if not name.lower().endswith(sources.SUFFIXES):
        raise InputError(turn.say("uploads.wrong_kind", name=name, suffixes=", ".join(sources.SUFFIXES)))
    content = await turn.app.network.download(message.upload)
    async with turn.app.db.transaction() as transaction:
        upload = Layer(await datasets.add_upload(transaction, content), name, time.time())
    try:
        await _preview(turn, upload, None)
    except InputError:
        await turn.app.db.write(datasets.discard_upload(upload.upload))
        raise


@dialog.action("upload_place", Role.ADMIN)
async def place(turn: Turn, data: dict[str, Any]) -> None:
    await _preview(turn, Layer(**data["upload"]), data["replaced"])


@dialog.action("upload_live", Role.ADMIN, once=True)
async def go_live(turn: Turn, data: dict[str, Any]) -> None:
    app, upload = turn.app, Layer(**data["upload"])
    async with app.switching:
        now = await asyncio.to_thread(Recipe.now, app.settings.ontology, app.settings.db)
        if now.version == data["version"]:
            previewed = app.previewed.pop(_key(data), None)

            def prepare(progress: sources.Progress) -> Served:
                return prepared(
                    app, previewed or propose(served(app), upload, data["replaced"], progress).facts
                )

            facts = await with_progress(turn, prepare)
            await publish(turn, facts, turn.say("uploads.live", name=upload.name))
            return
    turn.tell("uploads.outdated")
    await _preview(turn, upload, None)


@dialog.action("upload_cancel", Role.ADMIN, once=True)
async def cancel(turn: Turn, data: dict[str, Any]) -> None:
    if any(layer.upload == data["id"] for layer in served(turn.app).recipe.layers):
        turn.tell("uploads.already_live")
        return
    turn.app.previewed.clear()
    turn.keep(datasets.discard_upload(data["id"]))
    turn.reply(turn.say("uploads.cancelled"), in_place=True)


async def _preview(turn: Turn, upload: Layer, replaced: list[str] | None) -> None:
    def describe(progress: sources.Progress) -> tuple[Proposal, Text]:
        proposal = propose(served(turn.app), upload, replaced, progress)
        return proposal, _description(turn.app, upload.name, proposal, turn.locale)

    await Teacher(turn.app).refresh()
    proposal, text = await with_progress(turn, describe)

    def button(key: str, action: str, replaced: list[str], name: str = "") -> Button:
        data = {"upload": asdict(upload), "replaced": replaced, "version": proposal.facts.recipe.version}
        return Button(turn.say(f"uploads.{key}", name=name), action, data)

    gone = [name for name in proposal.replaced if name != upload.name]
    switches = [button("keep", "upload_place", [n for n in gone if n != name], name) for name in gone]
    switches += [button("replace", "upload_place", [*gone, name], name) for name in proposal.kept]
    decisions = [
        button("go_live", "upload_live", gone),
        Button(turn.say("uploads.cancel"), "upload_cancel", {"id": upload.upload}),
    ]
    turn.app.previewed.clear()  # only the last is kept, as it may be large
    turn.app.previewed = {_key(decisions[0].data): proposal.facts}
    asyncio.get_running_loop().call_later(KEPT_SECONDS, turn.app.previewed.clear)
    turn.reply(text, [decisions, *([each] for each in switches[:MOST_SWITCHES])], in_place=True)


def _key(data: dict[str, Any]) -> str:
    return json.dumps(data, sort_keys=True)


def _description(app: App, name: str, proposal: Proposal, locale: Locale) -> Text:
    old, new = served(app), proposal.facts
    source = next(each for each in new.data.sources if each.name == name)
    found = list(data_report.found(new, locale, source.terms)) if source.triples else []
    found += [locale.say("data.written", count=source.written)] if source.written else []
    doubts = [each for each in new.data.notes if each.kind != "superseded" and each not in old.data.notes]
    changed = [] if old.recipe.bundled else data_report.changed(old, new, locale)
    public = [row.question for row in new.written if row.source == name][:MOST_WRITTEN]
    public += examples(new.public, locale.language, source.terms) if source.triples else []
    return lines(
        bold(locale.say("uploads.title", name=name)),
        *_placement(name, proposal, old.recipe.bundled, locale),
        *section(locale, "uploads.found", found, "uploads.nothing_found"),
        *section(locale, "data.changes", changed, "" if old.recipe.bundled else "data.no_changes"),
        *section(locale, "data.hidden", data_report.hidden(new, locale), "data.nothing_hidden"),
        *section(locale, "uploads.doubts", (data_report.note(each, locale) for each in doubts)),
        *section(
            locale,
            "uploads.questions" if public else "uploads.staff_questions",
            public or (examples(new.staff, locale.language, source.terms) if source.triples else []),
        ),
        *section(locale, "data.broken", _broken_cases(app.knowledge, new), "data.nothing_broken"),
    )


def _broken_cases(knowledge: Knowledge, facts: Facts) -> list[str]:
    return [
        entry.lesson.question or entry.lesson.alias or f"#{entry.id}"
        for entry in recheck(replace(knowledge, facts=facts)).entries
        if entry.state is State.BROKEN
    ]


def _placement(name: str, proposal: Proposal, bundled: bool, locale: Locale) -> list[str]:
    rows = [locale.say("uploads.replaces_bundled")] if bundled else []
    if proposal.replaced:
        rows.append(locale.say("uploads.replaces", names=", ".join(proposal.replaced)))
    rows += [
        locale.say("uploads.replaces_sheet", sheet=note.details["sheet"], name=note.source)
        for note in proposal.facts.data.notes
        if note.kind == "superseded" and note.details["newer"] == name
    ]
    if proposal.kept:
        rows.append(locale.say("uploads.adds_to", names=", ".join(proposal.kept)))
    return rows
