"""Admins grant and revoke roles, and remove users."""

import re

from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Reply
from bot.conversation.text import Text, code, lines
from bot.conversation.turn import Turn
from bot.locales import Locale
from kb.store import people
from kb.store.people import Role

dialog = Dialog("roles")

GRANTED = {"": Role.EXPERT, "expert": Role.EXPERT, "admin": Role.ADMIN, "student": Role.STUDENT}


@dialog.command("staff", Role.ADMIN)
async def staff(turn: Turn, message: Message) -> None:
    rows: list[Text] = [
        [code(str(person.id)), f" – {_name(turn.locale, person.role)} ", code(person.name or "")]
        for person in await turn.app.staff()
    ]
    turn.reply(lines(*rows, turn.say("roles.usage")))


@dialog.command("grant", Role.ADMIN)
async def grant(turn: Turn, message: Message) -> None:
    who, _, role = message.text.partition(" ")
    await _change(turn, who, GRANTED.get(role.strip().lower()))


@dialog.command("revoke", Role.ADMIN)
async def revoke(turn: Turn, message: Message) -> None:
    await _change(turn, message.text, Role.STUDENT, staff_only=True)


@dialog.command("remove", Role.ADMIN)
async def remove(turn: Turn, message: Message) -> None:
    await _change(turn, message.text, Role.REMOVED)


async def _change(turn: Turn, who: str, role: Role | None, *, staff_only: bool = False) -> None:
    app = turn.app
    if role is None or not re.fullmatch(r"[1-9][0-9]{0,15}", who):
        turn.tell("roles.usage")
        return
    async with turn.transaction():  # so that two admins cannot demote each other at once
        person = await app.person(int(who))
        if (await app.person(turn.person.id)).role < Role.ADMIN:
            turn.tell("chat.not_allowed")
        elif person.id == turn.person.id:
            turn.tell("roles.not_yourself")
        elif person.role == role or (staff_only and person.role < Role.EXPERT):
            turn.tell("roles.unchanged", id=person.id, role=_name(turn.locale, person.role))
        elif person.id in app.settings.admins or (person.id in app.settings.experts and role < Role.EXPERT):
            turn.tell("roles.in_settings", id=person.id)
        else:
            turn.keep(people.set_role(person.id, role))
            if role < Role.EXPERT:
                turn.keep(people.set_name(person.id, None))
            turn.tell("roles.changed", id=person.id, role=_name(turn.locale, role))
            if role > Role.REMOVED:
                theirs = app.locale(person.language)
                turn.send(person.id, Reply(theirs.say("roles.yours", role=_name(theirs, role))))


def _name(locale: Locale, role: Role) -> str:
    return locale.say(f"roles.names.{role.name.lower()}")
