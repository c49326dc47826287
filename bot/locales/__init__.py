"""Every sentence that the bot says: a folder a language, a TOML file a topic."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "vi"
LANGUAGES = (DEFAULT_LANGUAGE, "en")


class Locale:
    def __init__(self, language: str) -> None:
        self.language = language if language in LANGUAGES else DEFAULT_LANGUAGE

    def say(self, key: str, /, **values: object) -> str:
        """The sentence at `topic.name`, with its {placeholders} filled."""
        sentence: str = self.entry(key)
        return sentence.format(**values)

    def entry(self, key: str) -> Any:
        topic, *names = key.split(".")
        found = _topic(self.language, topic)
        for name in names:
            found = found[name]
        return found


@cache
def _topic(language: str, topic: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / language / f"{topic}.toml").read_text("utf-8"))
