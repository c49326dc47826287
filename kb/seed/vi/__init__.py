"""Vietnamese: underthesea tags the words that the lists and the ontology leave over."""

import re
from collections.abc import Iterator, Sequence

from core.annotate.annotation import CONCEPT, ENTITY, RELATION
from core.text import fold

_TYPE_OF_TAG = {"N": CONCEPT, "Nc": CONCEPT, "Np": ENTITY, "V": RELATION}
_SYLLABLE = re.compile(
    r"(b|ch?|d|gh?|gi|h|kh?|l|m|ngh?|nh?|ph|qu|r|s|t[hr]?|v|x)?"
    r"((a|e|i|o|u|oa|oe|uy|ie|ye|uo|ua|ue|uye)(ch?|m|n[gh]?|p|t)?|[aou]i|[aiu]u|[ae]o|eu|ay|ia|y|[iy]eu|uo[iu]|oa[iy]|uay|uya)"
)


def tag(words: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    from underthesea import pos_tag  # half a second to load, and most questions never need it

    # The tagger cuts text in its own way, so its chunks are lined up with our words by their letters.
    remaining, owed = list(words), 0
    for chunk, part_of_speech in pos_tag(" ".join(words)):
        owed += len(chunk.replace(" ", ""))
        taken: list[str] = []
        while remaining and owed > 0:
            taken.append(remaining.pop(0))
            owed -= len(taken[-1])
        if taken:
            is_name = len(taken) > 1 and all(word[0].isupper() for word in taken)
            yield ENTITY if is_name else _TYPE_OF_TAG.get(part_of_speech), len(taken)


def lemma(word: str) -> str:
    return word


def is_word(word: str) -> bool:
    return _SYLLABLE.fullmatch(fold(word)[0]) is not None
