"""/start, /help and /whoami."""

import asyncio

from bot.answers import examples
from bot.conversation.dialog import Dialog
from bot.conversation.dialogs.invites import redeem
from bot.conversation.events import Message
from bot.conversation.replies import Button
from bot.conversation.router import refuse
from bot.conversation.text import Text, code, lines
from bot.conversation.turn import Turn
from kb.store.people import Role

dialog = Dialog("welcome")


@dialog.command("start", Role.STRANGER, groups=True)
async def start(turn: Turn, message: Message) -> None:
    questions = await _examples(turn)
    async with turn.transaction() as transaction:  # two people cannot both use a one-time link
        if message.text and message.private and not await redeem(turn, transaction, message.text):
            turn.tell("invites.invalid")
        elif turn.person.role < Role.STUDENT:
            refuse(turn)
        else:
            role_note = [turn.say("welcome.admin")] if turn.person.role == Role.ADMIN else []
            _introduce(turn, questions, turn.say("welcome.hello"), *role_note)


@dialog.command("help", Role.STUDENT, groups=True)
async def help_(turn: Turn, message: Message) -> None:
    menu = turn.app.dialogs.menu(turn.person.role if message.private else Role.STUDENT, turn.locale)
    _introduce(
        turn,
        await _examples(turn),
        turn.say("welcome.help", days=turn.app.settings.retention_days),
        lines(*(f"/{name} – {description}" for name, description in menu)),
    )


@dialog.command("whoami", Role.REMOVED, groups=True)
async def whoami(turn: Turn, message: Message) -> None:
    rows: list[Text] = [
        [turn.say("welcome.your_id"), code(str(turn.person.id))],
        turn.say("welcome.your_role", role=turn.say(f"roles.names.{turn.person.role.name.lower()}")),
    ]
    if not message.private:
        rows.append([turn.say("welcome.group_id"), code(str(message.chat))])
    turn.reply(lines(*rows))


async def _examples(turn: Turn) -> list[str]:
    return await asyncio.to_thread(examples, turn.app.knowledge.public, turn.locale.language)


def _introduce(turn: Turn, questions: list[str], *paragraphs: Text) -> None:
    if questions:
        paragraphs += (lines(turn.say("welcome.examples"), *(f"• {question}" for question in questions)),)
    turn.reply(
        [["\n\n" if number else "", paragraph] for number, paragraph in enumerate(paragraphs)],
        [[Button(question, "example", {"text": question}, shared=True)] for question in questions],
    )
