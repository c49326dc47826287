"""The bot's features. To add one, write a module with a `dialog` and list it here."""

from bot.conversation.dialog import combine
from bot.conversation.dialogs import invites, questions, roles, upkeep, welcome

DIALOGS = combine(
    welcome.dialog,
    questions.dialog,
    invites.dialog,
    roles.dialog,
    upkeep.dialog,
)
