"""The bot's features. To add one, write a module with a `dialog` and list it here."""

from bot.conversation.dialog import combine
from bot.conversation.dialogs import (
    corrections,
    data,
    invites,
    learning,
    outdated,
    privacy,
    questions,
    review,
    roles,
    rule_changes,
    rule_log,
    stats,
    upkeep,
    uploads,
    welcome,
)

DIALOGS = combine(
    welcome.dialog,
    questions.dialog,
    review.dialog,
    outdated.dialog,
    corrections.dialog,
    rule_log.dialog,
    rule_changes.dialog,
    stats.dialog,
    invites.dialog,
    roles.dialog,
    uploads.dialog,
    data.dialog,
    privacy.dialog,
    upkeep.dialog,
    learning.dialog,
)
