"""A log that never shows a secret."""

import logging
import sys
import warnings
from urllib.parse import quote, urlsplit

from bot.settings import Settings


class Redacting(logging.Formatter):
    """Works on the finished line, so tracebacks are covered too."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        secrets = (
            settings.token.partition(":")[2],
            settings.webhook_secret,
            urlsplit(settings.proxy or "").password,
        )
        self._secrets = [form for secret in secrets if secret for form in (secret, quote(secret))]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Redacting(settings))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(settings.log_level.upper())
    # The library's own errors quote whole responses, questions included, and it raises them as well.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", ".*`retry_after`")  # both of its types are handled
    warnings.filterwarnings("ignore", ".*Bot.getUpdates")  # polling says why it is not used
    sys.excepthook = lambda kind, error, trace: logging.critical("stopped by a fault", exc_info=error)
