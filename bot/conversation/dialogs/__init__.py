"""The bot's features. To add one, write a module with a `dialog` and list it here."""

from bot.conversation.dialog import combine
from bot.conversation.dialogs import (
    data,
    invites,
    learning,
    privacy,
    questions,
    review,
    roles,
    upkeep,
    uploads,
    welcome,
)

DIALOGS = combine(
    welcome.dialog,
    questions.dialog,
    review.dialog,
    invites.dialog,
    roles.dialog,
    uploads.dialog,
    data.dialog,
    privacy.dialog,
    upkeep.dialog,
    learning.dialog,
)
