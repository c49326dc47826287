"""The operator's settings, from the environment or a `.env` file. `.env.example` describes each."""

import json
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.locales import DEFAULT_LANGUAGE, LANGUAGES
from core.errors import InputError

LARGEST_ID = 2**52


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    api_url: str = "https://api.telegram.org"
    proxy: str | None = field(default=None, repr=False)
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    port: int | None = None
    send_rate: int = 30
    ontology: Path | None = None  # None is the bundled university
    db: Path = field(default_factory=lambda: user_data_path("kbqas", appauthor=False) / "kbqas.sqlite3")
    admins: frozenset[int] = frozenset()
    experts: frozenset[int] = frozenset()
    experts_group: int | None = None
    access: str = "invite"
    language: str = DEFAULT_LANGUAGE
    time_zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("Asia/Ho_Chi_Minh"))
    contact: str = ""
    questions_a_minute: int = 30
    retention_days: int = 90
    backups_kept: int = 7
    log_level: str = "info"

    def today(self) -> date:
        return datetime.now(self.time_zone).date()


def load_settings(environment: Mapping[str, str] | None = None) -> Settings:
    """The environment overrides `.env` in the current folder; an empty value means the default."""
    given = {**_dotenv(), **os.environ} if environment is None else environment
    values = {}
    for variable, (name, parse, expected) in VARIABLES.items():
        if text := (given.get(variable) or "").strip():
            try:
                values[name] = parse(text)
            except (ValueError, KeyError, OSError):
                # The value is not repeated: it may be a secret.
                raise InputError(f"{variable} must be {expected}") from None
    return Settings(**values)


def shareable(settings: Settings) -> str:
    """The settings as `.env` lines, without the secrets and this machine's paths."""
    names = {entry.name for entry in fields(settings) if entry.repr} - {"db", "ontology"}
    rows = []
    for variable, (name, *_) in VARIABLES.items():
        if name in names and (value := getattr(settings, name)) is not None:
            text = ",".join(map(str, sorted(value))) if isinstance(value, frozenset) else str(value)
            rows.append(f"{variable}={json.dumps(text, ensure_ascii=False)}\n")
    return "".join(rows)


def _dotenv() -> Mapping[str, str | None]:
    try:
        return dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read .env: {error}") from None


def _matching(pattern: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError
        return text

    return parse


def _url(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        parts = urlsplit(text)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError
        return text.rstrip("/")

    return parse


def _number(low: int, high: int) -> tuple[Callable[[str], int], str]:
    def parse(text: str) -> int:
        if not low <= int(text) <= high:
            raise ValueError
        return int(text)

    return parse, f"a whole number from {low} to {high}"


def _ids(text: str) -> frozenset[int]:
    parse, _ = _number(1, LARGEST_ID)
    return frozenset(map(parse, text.replace(",", " ").split()))


def _path(text: str) -> Path:
    return Path(text).expanduser()


# variable: (field, parser, what the error message asks for)
VARIABLES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "TELEGRAM_BOT_TOKEN": ("token", _matching(r"\d+:[\w-]+"), "a token from @BotFather, like 123456:ABC-def"),
    "TELEGRAM_API_URL": ("api_url", _url("http", "https"), "an http:// or https:// address"),
    "KBQAS_PROXY": ("proxy", _url("http", "https", "socks5", "socks5h"), "an http:// or socks5:// address"),
    "KBQAS_WEBHOOK_URL": ("webhook_url", _url("http", "https"), "an https:// address"),
    "KBQAS_WEBHOOK_SECRET": (
        "webhook_secret",
        _matching(r"[A-Za-z0-9_-]{16,256}"),
        "16 to 256 letters, digits, _ or -",
    ),
    "KBQAS_HOST": ("host", str, "an address to listen on"),
    "KBQAS_PORT": ("port", *_number(1, 65535)),
    "KBQAS_SEND_RATE": ("send_rate", *_number(0, 1000)),
    "KBQAS_ONTOLOGY": ("ontology", _path, "a file or a folder"),
    "KBQAS_DB": ("db", _path, "a file"),
    "KBQAS_ADMINS": ("admins", _ids, "numeric Telegram ids, separated by commas"),
    "KBQAS_EXPERTS": ("experts", _ids, "numeric Telegram ids, separated by commas"),
    "KBQAS_EXPERTS_GROUP": ("experts_group", _number(-LARGEST_ID, -1)[0], "a group's id, which is negative"),
    "KBQAS_ACCESS": ("access", _matching("invite|open"), "invite or open"),
    "KBQAS_LANGUAGE": ("language", _matching("|".join(LANGUAGES)), " or ".join(LANGUAGES)),
    "KBQAS_TIME_ZONE": ("time_zone", ZoneInfo, "a time zone, like Asia/Ho_Chi_Minh"),
    "KBQAS_CONTACT": ("contact", str, "text"),
    "KBQAS_QUESTIONS_A_MINUTE": ("questions_a_minute", *_number(0, 100_000)),
    "KBQAS_RETENTION_DAYS": ("retention_days", *_number(1, 36_500)),
    "KBQAS_BACKUPS_KEPT": ("backups_kept", *_number(0, 1000)),
    "KBQAS_LOG_LEVEL": ("log_level", _matching("debug|info|warning"), "debug, info or warning"),
}
