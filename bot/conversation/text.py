"""Styled text as parts, never as markup, so that nothing a user or the data says can become markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

MESSAGE_LENGTH = 4000
PAGE_LENGTH = 3000
PAGE_LINES = 25
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Part:
    text: str
    style: Literal["plain", "bold", "italic", "code", "block"] = "plain"


Text: TypeAlias = "str | Part | Sequence[Text]"


def bold(text: str) -> Part:
    return Part(text, "bold")


def italic(text: str) -> Part:
    return Part(text, "italic")


def code(text: str) -> Part:
    """Also for quoting a user: links and /commands in it are not live."""
    return Part(text, "code")


def lines(*rows: Text) -> Text:
    return [["\n" if number else "", row] for number, row in enumerate(rows)]


def shortened(text: str, limit: int = 1000) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def parts(text: Text) -> list[Part]:
    if isinstance(text, str):
        text = Part(text)
    if isinstance(text, Part):
        return [text] if text.text else []
    return [part for item in text for part in parts(item)]


def printable(text: Text) -> str:
    """For a terminal, which students' text must not steer."""
    return CONTROLS.sub("", "".join(part.text for part in parts(text)))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a network counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def split(text: Text, limit: int = MESSAGE_LENGTH) -> list[list[Part]]:
    """Pieces that each fit one message. There is always at least one."""
    pieces: list[list[Part]] = [[]]
    room = limit
    for part in parts(text):
        for chunk in _chunks(part.text, limit):
            if length(chunk) > room:
                pieces.append([])
                room = limit
            pieces[-1].append(Part(chunk, part.style))
            room -= length(chunk)
    return pieces


def pages(rows: Iterable[str]) -> list[list[str]]:
    """Rows grouped into screens, leaving room for a footer. There is always at least one."""
    found: list[list[str]] = [[]]
    room = PAGE_LENGTH
    for row in rows:
        for chunk in _chunks(row, PAGE_LENGTH):
            if length(chunk) > room or len(found[-1]) == PAGE_LINES:
                found.append([])
                room = PAGE_LENGTH
            found[-1].append(chunk)
            room -= length(chunk)
    return found


def _chunks(text: str, limit: int) -> Iterable[str]:
    """Cut after a line if possible, else after a word."""
    while length(text[: limit + 1]) > limit:
        head = text[:limit].encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")
        cut = head.rfind("\n") + 1 or head.rfind(" ") + 1 or len(head)
        yield text[:cut]
        text = text[cut:]
    yield text
