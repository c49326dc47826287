"""The word lists beside this file, and how a header or a label is compared with them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_TONE = re.compile("([\u0300\u0301\u0303\u0309\u0323])([a-z\u0302\u0306\u031b]+)")


@cache
def entries(topic: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{topic}.toml").read_text("utf-8"))


@cache
def phrases(topic: str, name: str) -> "Phrases":
    return Phrases(entries(topic)[name])


def spelling(text: str) -> str:
    """The same for texts that differ only in case, spacing or the place of a tone mark (hoà, hòa)."""
    return _TONE.sub(r"\2\1", unicodedata.normalize("NFD", " ".join(text.casefold().split())))


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    """The lower-case words of a header or an IRI's last part."""
    text = unicodedata.normalize("NFC", text)
    spaced = "".join(
        f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {text}", text, strict=False)
    )
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("đ", "d")).encode("ascii", "ignore").decode()


class Phrases:
    """Diacritics count where they were typed (lương is not lượng); a text with none matches without them."""

    def __init__(self, listed: Iterable[str]) -> None:
        joined = [" ".join(tokens(phrase)) for phrase in listed]
        self._accented = {spelling(phrase) for phrase in joined}
        self._bare = {unaccented(phrase) for phrase in joined}
        self._longest = max((phrase.count(" ") + 1 for phrase in joined), default=0)

    def __contains__(self, text: str) -> bool:
        return self.rest_of(text) == ""

    def found_in(self, text: str) -> bool:
        return bool(self.spans(text))

    def ends(self, text: str) -> bool:
        """Whether the text ends with one of the phrases."""
        return any(end == len(tokens(text)) for _, end in self.spans(text))

    def rest_of(self, text: str) -> str | None:
        """What follows the longest phrase that the text starts with, or None if it starts with none."""
        ends = [end for start, end in self.spans(text) if start == 0]
        return " ".join(tokens(text)[max(ends) :]) if ends else None

    def without(self, text: str) -> str:
        covered = {place for start, end in self.spans(text) for place in range(start, end)}
        return " ".join(word for place, word in enumerate(tokens(text)) if place not in covered)

    def spans(self, text: str) -> list[tuple[int, int]]:
        words = tokens(text)
        known = self._bare if all(map(str.isascii, words)) else self._accented
        spelt = [spelling(word) for word in words]
        return [
            (start, end)
            for start in range(len(words))
            for end in range(start + 1, min(start + self._longest, len(words)) + 1)
            if " ".join(spelt[start:end]) in known
        ]
