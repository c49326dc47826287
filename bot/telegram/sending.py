"""One outgoing message as one call to the Bot API."""

from html import escape
from typing import Any

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters
from telegram.constants import FileSizeLimit, ParseMode
from telegram.error import BadRequest

from bot.conversation.replies import Outgoing
from bot.conversation.text import Part

TAGS = {"bold": "b", "italic": "i", "code": "code", "block": "pre"}
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def html(parts: list[Part]) -> str:
    def tagged(part: Part) -> str:
        text, tag = escape(part.text, quote=False), TAGS.get(part.style)
        return f"<{tag}>{text}</{tag}>" if tag else text

    # Half of a surrogate pair cannot be sent.
    return "".join(map(tagged, parts)).encode(errors="replace").decode()


async def send(bot: Bot, outgoing: Outgoing) -> int:
    """Returns the id of the message, new or edited."""
    address, file, text = outgoing.address, outgoing.file, html(outgoing.parts)
    keys = [
        [InlineKeyboardButton(label, callback_data=token) for label, token in row] for row in outgoing.keys
    ]
    options: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "reply_markup": InlineKeyboardMarkup(keys) if keys else None,
    }
    if address.edit and not file:
        try:
            await bot.edit_message_text(
                text, address.chat, address.edit, link_preview_options=NO_PREVIEW, **options
            )
        except BadRequest as error:
            if "not modified" not in error.message:  # which is a double tap
                raise
        return address.edit
    options["message_thread_id"] = address.thread
    if address.quote:
        options["reply_parameters"] = ReplyParameters(address.quote, allow_sending_without_reply=True)
    if file is None:
        sent = await bot.send_message(address.chat, text, link_preview_options=NO_PREVIEW, **options)
    elif len(file.content) > (
        FileSizeLimit.PHOTOSIZE_UPLOAD if file.picture else FileSizeLimit.FILESIZE_UPLOAD
    ):
        raise BadRequest("file is too big")  # Telegram's own 413 would look like an outage
    else:
        upload = bot.send_photo if file.picture else bot.send_document
        sent = await upload(address.chat, file.content, text, filename=file.name, **options)
    return sent.message_id
