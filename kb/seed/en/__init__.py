"""English: simplemma undoes inflection, and textblob tags the words that are left over."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from core.annotate.annotation import CONCEPT, ENTITY, RELATION


def tag(words: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    from textblob.en import parser  # slow to load, and most questions never need it

    def type_of(tagged: list[str]) -> str | None:
        tag = tagged[1]
        return (
            RELATION
            if tag.startswith("VB")
            else CONCEPT
            if tag == "NNS"
            else ENTITY
            if tag[0] == "N"
            else None
        )

    for kind, chunk in groupby(parser.find_tags(list(words)), type_of):
        yield kind, len(list(chunk))


@lru_cache(maxsize=20_000)
def lemma(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en").lower() if word.isalpha() else word


def is_word(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, lang="en")
