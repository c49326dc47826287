"""Finds the handler for an event, checks that the sender may use it, and commits what it does."""

from collections.abc import Sequence

from bot.conversation.app import App
from bot.conversation.events import Event, Message, Press
from bot.conversation.failures import report
from bot.conversation.turn import Turn
from core.errors import InputError
from kb.store import buttons, messages, people
from kb.store.database import Statement, StoreError
from kb.store.people import Person, Role

REPEATABLE = (None, "ask")  # editing any other command must not run it again


async def handle(app: App, event: Event, finish: Sequence[Statement] = ()) -> None:
    """`finish` is committed with the response. A StoreError means that the event should be tried again."""
    turn = await begin(app, event, finish)
    try:
        if isinstance(event, Press):
            await _press(turn, event)
        elif isinstance(event, Message):
            await _message(turn, event)
        await turn.commit()
    except StoreError:
        raise
    except Exception as error:
        turn = await begin(app, event, finish)  # without whatever the handler had half done
        if isinstance(error, InputError):
            turn.reply(str(error))
        else:
            turn.tell("chat.apology")
            await report(turn, error)
        await turn.commit()


async def begin(app: App, event: Event, finish: Sequence[Statement] = ()) -> Turn:
    sender = event.sender
    person = Person(sender.id, app.public_role) if sender.anonymous else await app.person(sender.id)
    turn = Turn(app, event, person)
    turn.keep(*finish)
    if person.role >= Role.EXPERT and person.name != sender.name:
        turn.keep(people.set_name(person.id, sender.name))
    return turn


async def _press(turn: Turn, press: Press) -> None:
    app = turn.app
    button = await buttons.find(app.db, press.token, press.chat)
    route = app.dialogs.actions.get(button.action) if button else None
    if button is None or route is None:
        app.network.acknowledge(press, turn.say("chat.stale_button"))
    elif button.owner not in (None, turn.person.id):
        app.network.acknowledge(press, turn.say("chat.not_your_button"))
    elif turn.person.role < route.role:
        app.network.acknowledge(press, turn.say("chat.not_allowed"))
    else:
        app.network.acknowledge(press)
        if route.once:
            turn.keep(buttons.remove(button.token))
        await route.handle(turn, button.data)


async def _message(turn: Turn, message: Message) -> None:
    if message.edited and (message.command not in REPEATABLE or message.upload or not message.text):
        return
    if message.command:
        await _command(turn, message, message.command)
    elif not await _reply(turn, message):
        await _content(turn, message)


async def _command(turn: Turn, message: Message, name: str) -> None:
    route = turn.app.dialogs.commands.get(name)
    if route is None:
        if message.private:  # in a group it may be meant for another bot
            turn.tell("chat.unknown_command")
    elif turn.person.role < route.role:
        refuse(turn)
    elif message.forwarded and name not in REPEATABLE:
        turn.tell("chat.forwarded_command")
    elif not message.private and not route.groups:
        turn.tell("chat.private_only")
    else:
        await route.handle(turn, message)


async def _reply(turn: Turn, message: Message) -> bool:
    """Whether the message was a reply that a dialog was waiting for."""
    if message.reply_to is None or message.forwarded or message.sender.anonymous or not message.text:
        return False
    about = await messages.about(turn.app.db, message.chat, message.reply_to, message.reply_token)
    route = turn.app.dialogs.replies.get(about.kind) if about else None
    if about is None or route is None or turn.person.role < route.role:
        return False
    if message.edited:
        turn.tell("chat.edited_reply")
    else:
        await route.handle(turn, message, about.subject)
    return True


async def _content(turn: Turn, message: Message) -> None:
    kind = "upload" if message.upload and message.private else "text" if message.text else ""
    route = turn.app.dialogs.contents.get(kind)
    if route and turn.person.role >= route.role:
        await route.handle(turn, message)
    elif turn.person.role < Role.STUDENT:
        refuse(turn)
    elif message.private:
        turn.tell("chat.text_only")


def refuse(turn: Turn) -> None:
    reasons = {Role.REMOVED: "chat.removed", Role.STRANGER: "chat.closed"}
    turn.tell(reasons.get(turn.person.role, "chat.not_allowed"))
