"""Vietnamese: underthesea tags the words that the lists and the ontology leave over."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.annotate.annotation import CONCEPT, ENTITY, RELATION
from core.text import fold

_TYPE_OF_TAG = {"N": CONCEPT, "Nc": CONCEPT, "Np": ENTITY, "V": RELATION}
_SYLLABLE = re.compile(
    r"(b|ch?|d|gh?|gi|h|kh?|l|m|ngh?|nh?|ph|qu|r|s|t[hr]?|v|x)?"
    r"((a|e|i|o|u|oa|oe|uy|ie|ye|uo|ua|ue|uye)(ch?|m|n[gh]?|p|t)?|[aou]i|[aiu]u|[ae]o|eu|ay|ia|y|[iy]eu|uo[iu]|oa[iy]|uay|uya)"
)


def tag(words: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    """Two or more capitalised words are a name; the tagger would join its end to the verb after it."""
    for is_capitalised, group in groupby(words, lambda word: word[0].isupper()):
        run = list(group)
        yield from [(ENTITY, len(run))] if is_capitalised and len(run) > 1 else _tagged(run)


def _tagged(words: list[str]) -> Iterator[tuple[str | None, int]]:
    from underthesea import pos_tag  # half a second to load, and most questions never need it

    # The tagger cuts text in its own way, so its chunks are lined up with our words by their letters.
    owed = 0
    for chunk, part_of_speech in pos_tag(" ".join(words)):
        owed += len(chunk.replace(" ", ""))
        size = 0
        while words and owed > 0:
            owed -= len(words.pop(0))
            size += 1
        if size:
            yield _TYPE_OF_TAG.get(part_of_speech), size
    if words:
        yield None, len(words)


def lemma(word: str) -> str:
    return word


def is_word(word: str) -> bool:
    return _SYLLABLE.fullmatch(fold(word)[0]) is not None
