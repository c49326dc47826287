"""Tokens, and the folding that lets typing with and without diacritics meet."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

_TOKEN = re.compile(
    r"""
      [^\W_]++(?![^\s?])                             # most words, which need none of the tests below
    | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+       # e-mail address
    | (?:[A-Za-z]\.){2,}                             # U.S.
    | \d{4}-\d\d-\d\d | \d\d?-\d\d?-\d{4}            # date with hyphens
    | \d+(?:\.\d+)?e[-+]\d+[\w/]*                    # 2.78e-01mg/mL
    | (?:(?<!\S)-(?=\d))? [^\W_]+ (?:(?<=\d)[.,:/](?=\d)[^\W_]+)* (?:\+\+|\#)?
    | (?<=\w)'[a-z]{1,2}\b                           # 's
    | (?<=\d)-(?=\d) | (?<=\d\s)-(?=\s\d)            # 24-25
    | [<>]=? | [,;?!.=≥≤%&–+\#]
    """,
    re.VERBOSE,
)
_STROKE = "\u0335"  # stands for the bar of a barred d, which Unicode does not decompose
_FINAL_Y = re.compile(r"^([^aeiouy]{1,3}|qu)y$")
_WORD_START = re.compile(r"(?<=[^\W\d_])(?=\d)|(?<=\d)(?=[^\W\d_]{2})")


class Token(Struct, frozen=True):
    key: str  # lower case, without diacritics
    marks: str  # the diacritics in a fixed order, so that their position does not matter
    text: str
    start: int = 0
    end: int = 0


Phrase = tuple[Token, ...]


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("’", "'")


@lru_cache(maxsize=16)  # a question is tokenised for its language, its cases and its reading
def tokenise(text: str) -> Phrase:
    """Offsets refer to `normalise(text)`. Emoji, quotes, brackets and hyphens only separate tokens."""
    matches = _TOKEN.finditer(normalise(text))
    return tuple([Token(*fold(word := match[0]), word, *match.span()) for match in matches])


@lru_cache(maxsize=50_000)
def fold(word: str) -> tuple[str, str]:
    """A word's bare letters and its diacritics."""
    letters, marks = "–" if word == "-" else word.lower(), ""
    if not letters.isascii():
        decomposed = unicodedata.normalize("NFD", letters).replace("đ", "d" + _STROKE)
        letters = "".join(char for char in decomposed if not unicodedata.combining(char))
        marks = "".join(sorted({char for char in decomposed if unicodedata.combining(char)}))
    return _FINAL_Y.sub(r"\1i", letters), marks


def key_of(tokens: Iterable[Token]) -> str:
    return " ".join([token.key for token in tokens])


def split_identifier(identifier: str) -> str:
    """The words of a name written for machines: hasPageCount, AI_Engineering, room-12."""
    letters = re.sub(r"[_\-\s]+", " ", normalise(identifier)).strip()
    spaced = []
    for before, char, after in zip(" " + letters, letters, letters[1:] + " ", strict=False):
        if char.isupper() and (before.islower() or (before.isupper() and after.islower())):
            spaced.append(" ")
        spaced.append(char)
    words = "".join(spaced).split()
    return " ".join(word if word.isupper() else _WORD_START.sub(" ", word) for word in words)
