"""English: simplemma undoes inflection, and textblob tags the words that are left over."""

from functools import lru_cache

from kb.seed.en.tagger import tag

__all__ = ["is_word", "lemma", "tag"]

# The word lists tell "larger" and "largest" from "large", so degrees keep their form.
# So do short words: "sat" is likelier a day than a verb.
_DEGREE_ENDINGS = ("er", "st", "more", "less", "worse")


@lru_cache(maxsize=20_000)
def lemma(word: str) -> str:
    import simplemma

    if not word.isalpha() or word.endswith(_DEGREE_ENDINGS) or len(word) < 4:
        return word
    return simplemma.lemmatize(word, lang="en").lower()


def is_word(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, lang="en")
