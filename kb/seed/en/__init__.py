"""English: simplemma undoes inflection, and textblob tags the words that are left over."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from core.annotate.annotation import CONCEPT, ENTITY, RELATION

# The word lists tell "larger" and "largest" from "large", so degrees keep their form. So do short words: "sat".
_DEGREE_ENDINGS = ("er", "st", "more", "less", "worse")
_AUXILIARIES = frozenset("am is are was were be been being has have had do does did".split())
_NOUN, _PLURAL, _NAME, _VERB, _ADJECTIVE, _OTHER = "noun", "plural", "name", "verb", "adjective", "other"
_NOMINAL = (_NOUN, _PLURAL, _NAME)


def tag(words: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    from textblob.en import parser  # slow to load, and most questions never need it

    tags = [tag for _, tag in parser.find_tags([word.lower() for word in words])]
    parts = [_part_of_speech(word, tags[at], first=at == 0) for at, word in enumerate(words)]
    _correct_by_context(parts, words, tags)
    before: list[str | None] = [None, None]
    at = 0
    for kind, size in _chunks(parts):
        # Both sides of "and" are of one type, though only one may be plural.
        if kind in (CONCEPT, ENTITY) and before[0] in (CONCEPT, ENTITY) and "CC" in tags[max(at - 2, 0) : at]:
            kind = before[0]
        yield kind, size
        before = [kind, None] if kind else before
        at += size


def _part_of_speech(word: str, tag: str, first: bool) -> str:
    if first or word == "I" or not word[0].isalnum() or word in _AUXILIARIES:
        return _OTHER
    if word[0].isupper() or (tag != "CD" and not word.isalpha()):
        return _NAME
    if tag.startswith("VB"):
        return _VERB
    return {"NN": _NOUN, "NNP": _NOUN, "NNS": _PLURAL, "JJ": _ADJECTIVE}.get(tag, _OTHER)


def _correct_by_context(parts: list[str], words: Sequence[str], tags: Sequence[str]) -> None:
    """The tagger gives each word its commonest tag, but "border" and "cross" may be verbs, and "states" not."""
    for at in range(1, len(parts)):
        after = parts[at + 1] if at + 1 < len(parts) else _OTHER
        if parts[at] == _VERB and (tags[at - 1] in ("DT", "JJ", "PRP$") or (at == 1 and after != _NAME)):
            if tags[at - 1] != "WP" and words[at - 1] != "that":
                parts[at] = _PLURAL if words[at].endswith("s") else _NOUN
        elif parts[at] in (_NOUN, _PLURAL, _ADJECTIVE) and _is_verb_place(at, parts, words, tags):
            parts[at] = _VERB
        elif parts[at - 1] == _NAME and (words[at].isdigit() or (words[at] == "of" and after == _NAME)):
            parts[at] = _NAME


def _is_verb_place(at: int, parts: Sequence[str], words: Sequence[str], tags: Sequence[str]) -> bool:
    if words[at - 1].lower() == "who":
        return True
    if {"do", "does", "did"}.intersection(words[:at]):  # the verb of "does ... cross" comes last
        ends = all(part == _OTHER for part in parts[at + 1 :])
        return ends and parts[at - 1] in _NOMINAL and _VERB not in parts
    followed = any(part in _NOMINAL for part in parts[at + 1 :])
    has_subject = parts[at - 1] == _PLURAL or (words[at - 1] == "that" and tags[at] != "JJ")
    return followed and has_subject


def _chunks(parts: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    """A noun phrase names a class if it is plural or is the first, and otherwise a thing."""
    asked = True
    for nominal, run in groupby(parts, lambda part: part in (*_NOMINAL, _ADJECTIVE)):
        chunk = list(run)
        if not nominal:
            yield from ((RELATION if part == _VERB else None, 1) for part in chunk)
            asked &= _VERB not in chunk
        elif chunk[-1] == _ADJECTIVE:
            yield RELATION, len(chunk)
        elif chunk[-1] == _NAME:
            yield ENTITY, len(chunk)
            asked = False
        else:
            yield CONCEPT if asked or chunk[-1] == _PLURAL else ENTITY, len(chunk)
            asked = False


@lru_cache(maxsize=20_000)
def lemma(word: str) -> str:
    import simplemma

    if not word.isalpha() or word.endswith(_DEGREE_ENDINGS) or len(word) < 4:
        return word
    return simplemma.lemmatize(word, lang="en").lower()


def is_word(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, lang="en")
