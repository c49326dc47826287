"""Which words name a class, a thing or a relation, when the ontology does not say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, takewhile

from core.annotate.annotation import CONCEPT, ENTITY, RELATION


class Part(Enum):
    NOUN = auto()
    PLURAL = auto()
    NAME = auto()
    ADJECTIVE = auto()
    VERB = auto()
    AUXILIARY = auto()
    OTHER = auto()


NOUNS = (Part.NOUN, Part.PLURAL, Part.NAME)
_PART_OF_TAG = {"NN": Part.NOUN, "NNP": Part.NOUN, "NNS": Part.PLURAL, "JJ": Part.ADJECTIVE}
_DO = ("do", "does", "did")
_HAVE = ("has", "have", "had")
_AUXILIARIES = (*_DO, *_HAVE, "am", "is", "are", "was", "were", "be", "been")
_QUANTIFIERS = ("many", "much", "other", "same")
_ASKING = ("which", "what", "many")


@dataclass
class Word:
    text: str  # in lower case
    tag: str  # the Penn tag that the word most often has
    part: Part


_EDGE = Word("", "", Part.OTHER)


def tag(words: Sequence[str]) -> Iterator[tuple[str | None, int]]:
    from textblob.en import parser  # slow to load, and most questions never need it

    tagged = parser.find_tags([word.lower() for word in words])
    sentence = [Word(text, penn, _part(words[at], penn, at)) for at, (text, penn) in enumerate(tagged)]
    for at, word in enumerate(sentence[1:], 1):
        word.part = _part_in_context(word, sentence[:at], [*sentence[at + 1 :], _EDGE])
    return _chunks(sentence)


def _part(typed: str, penn: str, at: int) -> Part:
    if typed.lower() in _AUXILIARIES:
        return Part.AUXILIARY
    if at == 0 or typed in ("I", *_QUANTIFIERS) or not typed[0].isalnum():
        return Part.OTHER
    if typed[0].isupper() or (penn != "CD" and not typed.isalpha()):
        return Part.NAME
    return Part.VERB if penn.startswith("VB") else _PART_OF_TAG.get(penn, Part.OTHER)


def _part_in_context(word: Word, before: Sequence[Word], after: Sequence[Word]) -> Part:
    """A word's commonest tag is not always its tag: "border" may be a verb, and "states" a noun."""
    last = before[-1]
    if word.part is Part.VERB and _is_noun_place(word, before, after):
        return Part.PLURAL if word.text.endswith("s") else Part.NOUN
    if word.part is Part.ADJECTIVE and last.part is Part.NAME and after[0].part not in NOUNS:
        return Part.VERB  # a participle: "who is Lan married to"
    if word.part in (Part.NOUN, Part.PLURAL, Part.ADJECTIVE) and _is_verb_place(word, before, after):
        return Part.VERB
    numbered = word.text.isdigit() and last.part in (Part.NOUN, Part.NAME)
    if word.text == "of" and [each.text for each in before[-2:-1]] == ["whose"]:
        return Part.NOUN  # "whose date of birth"
    return Part.NAME if numbered or _is_inside_a_name(word, before, after) else word.part


def _is_inside_a_name(word: Word, before: Sequence[Word], after: Sequence[Word]) -> bool:
    """As in "Bay of Bengal", "Paris, Texas" and "The Call of the Wild"."""
    name = list(takewhile(lambda each: each.part in NOUNS, reversed(before)))
    if word.text in ("of", "the") and any(each.text == "the" for each in name):
        return True
    joins = word.text == "of" or (word.text == "," and all(each.tag != "CC" for each in after))
    return joins and before[-1].part is after[0].part is Part.NAME


def _is_noun_place(word: Word, before: Sequence[Word], after: Sequence[Word]) -> bool:
    last = before[-1]
    if last.text in _ASKING:
        return after[0].part is not Part.NAME
    listed = word.tag == "VBG" and last.tag == "CC" and after[0].part not in NOUNS
    return listed or (last.tag in ("DT", "JJ", "PRP$") and last.text != "that")


def _is_verb_place(word: Word, before: Sequence[Word], after: Sequence[Word]) -> bool:
    last = before[-1]
    if last.text == "who":
        return True
    has_verb = any(each.part is Part.VERB for each in before)
    if any(each.text in _DO for each in before):  # the verb of "does ... cross" comes last
        return last.part in NOUNS and not has_verb and all(each.part is Part.OTHER for each in after)
    if before[0].text in _ASKING and last.part is Part.NOUN and word.part is Part.PLURAL:
        # "Which shop stocks Tide?"
        verbs = [each for each in (*before, *after) if each.part in (Part.VERB, Part.AUXILIARY)]
        return not verbs and (after[0].part is Part.NAME or after[0].tag == "DT")
    has_subject = (last.part is Part.PLURAL and last.text.endswith(("s", "people"))) or last.text == "that"
    return has_subject and after[0].part is not Part.VERB and any(each.part in NOUNS for each in after)


def _chunks(sentence: Sequence[Word]) -> Iterator[tuple[str | None, int]]:
    start, previous = 0, None
    for nominal, run in groupby(sentence, lambda word: word.part in (*NOUNS, Part.ADJECTIVE)):
        words = list(run)
        end = start + len(words)
        if nominal:
            kind = _noun_type(words, sentence[:start], sentence[end] if end < len(sentence) else _EDGE)
            # Both sides of "and" are of one type, though only one may be plural.
            joined = any(word.tag == "CC" for word in sentence[max(start - 3, 0) : start])
            previous = previous if joined and previous and kind != RELATION else kind
            yield previous, len(words)
        else:
            previous = None if any(word.part is Part.VERB for word in words) else previous
            yield from ((RELATION if _relates(word) else None, 1) for word in words)
        start = end


def _relates(word: Word) -> bool:
    """A verb or a preposition. The tagger counts "that" among the prepositions."""
    return word.part is Part.VERB or (word.tag == "IN" and word.text != "that")


def _noun_type(phrase: Sequence[Word], before: Sequence[Word], following: Word) -> str:
    """What is asked for is a class, as a plural is; a noun with "of" is a relation; the rest are things."""
    head = phrase[-1]
    if head.part is Part.NAME or (
        following.text == "of" and any(word.part is Part.NAME for word in phrase[1:])
    ):
        return ENTITY
    if before[-1].text in _ASKING:
        return CONCEPT
    recent = [word.text for word in before[-3:]]
    is_role = "as" in recent[-2:] and "well" not in recent
    if head.part is Part.ADJECTIVE or following.text == "of" or is_role:
        return RELATION
    first = (
        not any(word.part in (*NOUNS, Part.VERB) for word in before) and before[-1].part is not Part.AUXILIARY
    )
    return CONCEPT if first or head.part is Part.PLURAL or before[-1].text in ("a", "an") else ENTITY
