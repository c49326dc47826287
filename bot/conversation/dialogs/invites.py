"""The links by which students join a closed bot, and the one that makes its first admin."""

import secrets
from dataclasses import replace
from typing import Any

from bot.conversation.app import App
from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.replies import Button
from bot.conversation.text import lines
from bot.conversation.turn import Turn
from kb.store import invites, people
from kb.store.database import Transaction
from kb.store.people import Role

dialog = Dialog("invites")


@dialog.command("invite", Role.ADMIN)
async def invite(turn: Turn, message: Message) -> None:
    code = _new_code()
    turn.keep(invites.add(code, Role.STUDENT))
    _show(turn, code)


@dialog.command("invites", Role.ADMIN)
async def list_invites(turn: Turn, message: Message) -> None:
    codes = await invites.codes(turn.app.db, Role.STUDENT)
    for code in codes:
        _show(turn, code)
    if not codes:
        turn.tell("invites.none")


@dialog.action("revoke_invite", Role.ADMIN)
async def revoke(turn: Turn, data: dict[str, Any]) -> None:
    turn.keep(invites.revoke(data["code"]))
    turn.reply(turn.say("invites.revoked"), in_place=True)


async def redeem(turn: Turn, transaction: Transaction, code: str) -> bool:
    """Give the sender the invite's role. False if they needed it and it is not valid."""
    role = await invites.role_of(transaction, code)
    if role is None or (role == Role.ADMIN and await turn.app.staff(Role.ADMIN)):
        return turn.person.role >= Role.STUDENT
    if role == Role.ADMIN:
        turn.keep(invites.revoke(code), people.set_name(turn.person.id, turn.event.sender.name))
    if role >= turn.person.role:
        turn.keep(people.set_role(turn.person.id, role))
        turn.person = replace(turn.person, role=role)
    return True


async def first_admin_link(app: App) -> str | None:
    """The one-time link, for as long as the bot has no admin."""
    codes = await invites.codes(app.db, Role.ADMIN)
    if await app.staff(Role.ADMIN):
        await app.db.write(*map(invites.revoke, codes))
        return None
    if not codes:
        codes = [_new_code()]
        await app.db.write(invites.add(codes[0], Role.ADMIN))
    return app.network.link(codes[0])


def _new_code() -> str:
    return secrets.token_hex(16)


def _show(turn: Turn, code: str) -> None:
    turn.reply(
        lines(turn.say("invites.link"), turn.app.network.link(code)),
        [[Button(turn.say("invites.revoke"), "revoke_invite", {"code": code})]],
    )
