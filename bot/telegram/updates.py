"""Telegram's updates as events in the inbox."""

import logging
import re
from collections.abc import Iterable
from typing import Any

import telegram
from telegram import Bot, Update
from telegram.constants import ChatID, ChatType

from bot.conversation.events import Event, Message, Press, Sender, Upload, encode
from kb.store import inbox, upkeep
from kb.store.database import Database

log = logging.getLogger(__name__)

KINDS = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)
SHARED_IDS = (ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT)
COMMAND = re.compile(r"/(?P<name>[A-Za-z0-9_]+)(?:@(?P<bot>\w+))?(?:\s+|$)")


async def store(db: Database, bot: Bot, updates: Iterable[dict[str, Any]]) -> None:
    """Only once this has returned may Telegram be told that the updates arrived."""
    statements = []
    for fields in updates:
        try:
            update = Update.de_json(fields)
        except Exception as error:  # Telegram would send it again and again, and nothing behind it
            log.error("skipped an update that python-telegram-bot cannot read (%s)", type(error).__name__)
            continue
        if update.message and update.message.migrate_to_chat_id:
            statements += await upkeep.move_chat(
                db, update.message.chat_id, update.message.migrate_to_chat_id
            )
        elif event := to_event(update, bot.id, bot.username):
            statements.append(inbox.add(f"{bot.id}:{update.update_id}", encode(event)))
    if statements:
        await db.write(*statements)


def to_event(update: Update, bot_id: int, username: str) -> Event | None:
    """None for what is not addressed to the bot, which is never stored."""
    if update.callback_query:
        return _press(update.callback_query)
    message = update.message or update.edited_message
    if message is None or message.from_user is None:
        return None
    private = message.chat.type == ChatType.PRIVATE
    text, command, called = _addressed(message.text or message.caption or "", username)
    quoted = _replied_to(message, bot_id)
    if called is False or not (private or called or quoted):
        return None
    if not (text or command or message.effective_attachment):
        return None  # a notice, such as that a message was pinned
    return Message(
        chat=message.chat_id,
        sender=_sender(message.from_user, anonymous=message.sender_chat is not None),
        message=message.message_id,
        private=private,
        thread=_thread(message),
        text=text,
        command=command,
        reply_to=quoted.message_id if quoted else None,
        reply_token=_first_token(quoted) if quoted else "",
        upload=_upload(message.document) if message.document else None,
        edited=update.edited_message is not None,
        forwarded=message.forward_origin is not None,
        sent_at=(message.edit_date or message.date).timestamp(),
    )


def _addressed(text: str, username: str) -> tuple[str, str | None, bool | None]:
    """The text, its command, and whether it calls this bot (True), another (False) or none (None)."""
    if match := COMMAND.match(text):
        ours = (match["bot"] or username).lower() == username.lower()
        return text[match.end() :].strip(), match["name"].lower(), ours
    text, mentions = re.subn(rf"(?<!\w)@{re.escape(username)}\b", "", text, flags=re.IGNORECASE)
    return text.strip(), None, True if mentions else None


def _replied_to(message: telegram.Message, bot_id: int) -> telegram.Message | None:
    quoted = message.reply_to_message
    # In a forum, every ordinary message "replies" to the one that opened its topic.
    if quoted and quoted.from_user and quoted.from_user.id == bot_id and not quoted.forum_topic_created:
        return quoted
    return None


def _first_token(message: telegram.Message) -> str:
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    return next((str(key.callback_data) for row in rows for key in row), "")


def _press(query: telegram.CallbackQuery) -> Press:
    holder = query.message
    editable = holder if isinstance(holder, telegram.Message) else None
    return Press(
        chat=holder.chat.id if holder else query.from_user.id,
        sender=_sender(query.from_user),
        message=editable.message_id if editable else None,
        private=holder is None or holder.chat.type == ChatType.PRIVATE,
        thread=_thread(editable) if editable else None,
        token=query.data or "",
        receipt=query.id,
    )


def _upload(document: telegram.Document) -> Upload:
    return Upload(document.file_name or "", document.file_size or 0, document.file_id)


def _sender(user: telegram.User, *, anonymous: bool = False) -> Sender:
    language = user.language_code[:2] if user.language_code else None
    return Sender(user.id, user.full_name, language, anonymous or user.id in SHARED_IDS)


def _thread(message: telegram.Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None
