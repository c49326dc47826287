"""A tagger's view of the words that nothing else explains, so that the rules can still read them."""

from collections.abc import Iterator

from core.annotate.annotation import CONCEPT, ENTITY, NUMBER, RELATION, Annotation
from core.language import Language
from core.text import Phrase, Token

UNKNOWN_COST = 6.0
UNKNOWN_WORD_COST = 0.5
UNLIKELY_TYPE_COST = 1.0
LONE_WORD_COST = 2.0
NOUNS = (ENTITY, CONCEPT)
GUESSED = {"guessed": "yes"}  # a feature for rules to test
UNLIKELY = {"unlikely": "yes"}  # the tagger took it for something else
OFF_TOPIC_COST = 0.4  # less than it costs to step over a verb, more than a word of the ontology


def unknowns(tokens: Phrase, gaps: set[int], language: Language) -> Iterator[Annotation]:
    """`gaps` are the positions of those words."""
    off_topic = _is_off_topic(tokens, gaps, language)
    start, before = 0, None
    for kind, size in language.tag([token.text for token in tokens]):
        end = start + size
        if not gaps.isdisjoint(range(start, end)):
            cost = UNKNOWN_COST + UNKNOWN_WORD_COST * size
            # An inflected noun that follows no subject cannot be a verb that the tagger mistook.
            plural = (
                kind == CONCEPT
                and before not in NOUNS
                and language.lemma(tokens[end - 1].key) != tokens[end - 1].key
            )
            for each in NOUNS if plural or (off_topic and kind == ENTITY) else (*NOUNS, RELATION):
                likely = each == (kind or ENTITY)
                features = GUESSED if likely else GUESSED | UNLIKELY
                yield Annotation(
                    each, start, end, cost + UNLIKELY_TYPE_COST * (not likely), features, unknown=True
                )
        elif off_topic and kind:
            yield Annotation(kind, start, end, OFF_TOPIC_COST, GUESSED, unknown=True)
        elif kind == CONCEPT:  # a listed noun need not be a class of this ontology
            yield Annotation(kind, start, end, LONE_WORD_COST, GUESSED, unknown=True)
        start, before = end, kind
    # The tagger's chunk may cut across a known phrase, so each word can also stand alone.
    yield from (
        Annotation(ENTITY, at, at + 1, UNKNOWN_COST + LONE_WORD_COST, unknown=True) for at in sorted(gaps)
    )


def _is_off_topic(tokens: Phrase, gaps: set[int], language: Language) -> bool:
    """Beside an unknown name or count, or several gaps, words seldom have the ontology's senses."""
    runs = sum(at - 1 not in gaps for at in gaps)
    return runs > 1 or any(
        tokens[at].text[0].isupper() or _is_number(tokens[at - 1], language) for at in gaps if at > 0
    )


def _is_number(token: Token, language: Language) -> bool:
    return token.key.isdigit() or any(entry.type == NUMBER for entry in language.words.tags((token,)))
