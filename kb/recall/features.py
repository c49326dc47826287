"""What two questions can have in common: words, pairs of words, pieces of words and sizes of numbers."""

import math
import re
from itertools import pairwise

from core.text import fold, normalise

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_QUANTITY = re.compile(r"\d{1,12}(?:[.,]\d+)?")
_PIECE_LENGTHS = (2, 3, 4)
_SIZE_STEPS = (2, 5, 12, 30)  # coarse to fine, so that nearer numbers share more features

GROUP_WEIGHTS = (0.8, 1.0, 0.6)  # of the groups that `feature_groups` returns


def words_of(text: str) -> list[str]:
    """In lower case and without diacritics, with numbers apart from letters."""
    return [fold(word)[0] for word in _WORD.findall(normalise(text))]


def feature_groups(question: str) -> tuple[set[str], set[str], set[str]]:
    """Phrases, pieces and sizes. A prefix keeps the groups' features apart."""
    words = words_of(question)
    phrases = {f"={word}" for word in words} | {f"={a} {b}" for a, b in pairwise(["^", *words, "$"])}
    pieces = {
        padded[start : start + length]
        for padded in (f" {word} " for word in words)
        for length in _PIECE_LENGTHS
        for start in range(len(padded) - length + 1)
    }
    sizes = {
        f"#{steps} {int(steps * math.log1p(float(word.replace(',', '.'))))}"
        for word in filter(_QUANTITY.fullmatch, words)
        for steps in _SIZE_STEPS
    }
    return phrases, pieces, sizes
