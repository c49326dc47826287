"""What the bot knows before anyone teaches it: each language's word lists and rule trees."""

import threading
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from core.errors import InputError
from core.language import Language
from core.rules.rule import Rule
from core.rules.syntax import RuleError, parse_rules

FOLDER = Path(__file__).parent
CODES = ("vi", "en")  # the first is the default


@cache
def language(code: str) -> Language:
    tools = import_module(f"kb.seed.{code}")
    lists = tomllib.loads((FOLDER / code / "words.toml").read_text("utf-8"))
    tagging = threading.Lock()  # a tagger loads its model on first use, and others would get half of it

    def tag(words: Sequence[str]) -> list[tuple[str | None, int]]:
        with tagging:
            return list(tools.tag(words))

    return Language(code, lists, tag, tools.lemma, tools.is_word)


def languages() -> list[Language]:
    return [language(code) for code in CODES]


@cache
def seed_rules(code: str) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for path in sorted((FOLDER / code).glob("*.rules")):
        try:
            rules += parse_rules(path.read_text("utf-8"))
        except RuleError as error:
            raise InputError(f"{path}: {error}") from error
    return tuple(rules)
