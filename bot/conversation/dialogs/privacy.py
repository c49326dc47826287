"""/privacy: an admin opens or hides each class and property with a tap."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.conversation.app import App
from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button, Reply
from bot.conversation.serving import prepared, remembering, served, switch
from bot.conversation.showing import LABEL_LENGTH
from bot.conversation.text import bold, lines, shortened
from bot.conversation.turn import Turn
from core.ontology.vocabulary import THING
from kb.datasets import Served
from kb.datasets.outline import Kind, Term, outline
from kb.privacy import PUBLIC, STAFF
from kb.store import datasets
from kb.store.people import Role

dialog = Dialog("privacy")

PAGE = 12  # buttons


@dialog.command("privacy", Role.ADMIN)
async def command(turn: Turn, message: Message) -> None:
    await browse(turn, {})


@dialog.action("privacy", Role.ADMIN)
async def browse(turn: Turn, data: dict[str, Any]) -> None:
    """The list of classes, or the one in `kind`. A button outside these screens has no data."""
    turn.show(await _screen(turn, served(turn.app), data), in_place=bool(data))


@dialog.action("privacy_set", Role.ADMIN)
async def choose(turn: Turn, data: dict[str, Any]) -> None:
    """The button holds the state that it sets, so a second press does not undo the first."""
    app = turn.app
    async with app.switching:
        facts = await asyncio.to_thread(_chosen, app, data["iri"], data["visibility"])
        turn.keep(datasets.set_visibility(data["iri"], facts.recipe.overrides.get(data["iri"])))
        turn.keep(await remembering(facts))
        turn.show(await _screen(turn, facts, data), in_place=True)
        await turn.commit()
        switch(app, facts)


def _chosen(app: App, iri: str, visibility: str) -> Served:
    """Opening what is open by default only forgets that it was hidden: later data may call for hiding it."""
    old = served(app)
    others = {term: choice for term, choice in old.recipe.overrides.items() if term != iri}
    recipe = replace(old.recipe, overrides=others, memory=old.memory)
    facts = Served.of(recipe, old.data)
    if visibility == STAFF or iri in facts.hidden.classes | facts.hidden.properties:
        facts = Served.of(replace(recipe, overrides={**others, iri: visibility}), old.data)
    return prepared(app, facts)


async def _screen(turn: Turn, facts: Served, data: dict[str, Any]) -> Reply:
    kinds = await asyncio.to_thread(outline, facts, turn.locale.language)
    page = data.get("page", 0)
    for kind in kinds:
        if kind.term.iri == data.get("kind"):
            return _one(turn, kind, page)
    buttons = [Button(_summary(turn, kind), "privacy", {"kind": kind.term.iri}) for kind in kinds]
    return Reply(turn.say("privacy.kinds"), _paged(turn, buttons, page, {}))


def _one(turn: Turn, kind: Kind, page: int) -> Reply:
    place = {"kind": kind.term.iri}

    def toggle(term: Term, label: str) -> Button:
        wanted = {"iri": term.iri, "visibility": PUBLIC if term.hidden else STAFF}
        return Button(label, "privacy_set", {**place, **wanted, "page": page})

    state = "hidden" if kind.term.hidden else "public"
    whole = [] if kind.term.iri == THING else [toggle(kind.term, turn.say(f"privacy.{state}.switch"))]
    columns = [] if kind.term.hidden else [toggle(term, _marked(turn, term)) for term in kind.properties]
    return Reply(
        lines(bold(kind.term.name), turn.say(f"privacy.{state}.about", count=kind.size)),
        [
            *_paged(turn, columns, page, place),
            whole,
            [Button(turn.say("privacy.all"), "privacy", {"page": 0})],
        ],
    )


def _summary(turn: Turn, kind: Kind) -> str:
    hidden = 0 if kind.term.hidden else sum(term.hidden for term in kind.properties)
    label = _marked(turn, kind.term)
    return turn.say("privacy.partly", label=label, count=hidden) if hidden else label


def _marked(turn: Turn, term: Term) -> str:
    state = "hidden" if term.hidden else "public"
    return turn.say(f"privacy.{state}.label", name=shortened(term.name, LABEL_LENGTH))


def _paged(turn: Turn, buttons: list[Button], page: int, place: dict[str, str]) -> list[list[Button]]:
    turners = [
        Button(turn.say(f"questions.{name}"), "privacy", {**place, "page": target})
        for name, target in (("previous", page - 1), ("next", page + 1))
        if 0 <= target * PAGE < len(buttons)
    ]
    return [*([button] for button in buttons[page * PAGE : (page + 1) * PAGE]), turners]
