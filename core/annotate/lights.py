"""Which words may be stepped over, given the others: pronouns, asides, and words that nothing explains."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.annotate.annotation import (
    ADJECTIVE,
    ASKING,
    CONCEPT,
    DATE,
    ENTITY,
    LIGHT,
    NUMBER,
    RELATION,
    SELF,
    THAT,
    TIME,
    TITLE,
    UNIT,
    Annotation,
)
from core.text import Phrase

CONTESTED_COST = 1.5
VAGUE_COST = 2.0  # light words this costly are tried as content first anyway
SPEAKER_COST = 1.2
ASIDE_COST = 2.5
ASIDE_WORD_COST = 0.5
DROPPED_COST = 2.5
MOST_DROPPED = 4  # tokens
LOGICAL = ("And", "Or", "Not", "Same")
COUNTING = ("HowMany", "Count", "Sum")
BREAKS = ("comma", "stop", "frame")
# Without these a question asks something else, so they are not dropped even for a suggestion.
WEIGHTY = {ENTITY, CONCEPT, RELATION, NUMBER, DATE, TIME, UNIT, *ASKING, *LOGICAL, "Comparison", "Most"}


def weigh_lights(
    tokens: Phrase, annotations: list[Annotation], compounds: Container[str]
) -> list[Annotation]:
    contested = _contested(annotations)
    which = {each.start for each in annotations if each.type == "Which"}
    # The point of the question: "that" after a noun, a property's own name, or one that "which" asks for.
    named = [each for each in annotations if each.type == RELATION and not each.cost]
    essential = {(each.start, each.end) for each in annotations if each.type == THAT}
    essential.update((each.start, each.end) for each in named if each.end in which or _is_long_noun(each))
    essential.update(_unknown_nouns(tokens, annotations, compounds))
    counted = _counted(annotations)
    found = [
        replace(each, cost=each.cost + CONTESTED_COST) if each.type == LIGHT and contested(each) else each
        for each in annotations
        if each.type != LIGHT or (each.start, each.end) not in essential
        if each.type not in (LIGHT, ENTITY) or (each.start, each.end) not in counted
    ]
    if any(each.type == ENTITY and each.cost < 1 for each in found):
        # "How do I get a transcript" is about the transcript; "what do I study" is about the asker.
        pronouns = [each for each in found if each.type == SELF and "own" not in each.features]
        found += [Annotation(LIGHT, each.start, each.end, each.cost + SPEAKER_COST) for each in pronouns]
    return found + list(_asides(len(tokens), found))


def _is_long_noun(term: Annotation) -> bool:
    return term.end - term.start > 1 and not term.features


def _unknown_nouns(
    tokens: Phrase, annotations: Sequence[Annotation], compounds: Container[str]
) -> Iterator[tuple[int, int]]:
    """Syllables that only look light: both halves of a longer word, or what something is said to own."""
    lights = [each for each in annotations if each.type == LIGHT]
    short = {each.start for each in lights if each.end - each.start == 1}
    plain = short.intersection(each.start for each in lights if each.cost < VAGUE_COST)
    for at in short:
        if at + 1 in short and f"{tokens[at].key} {tokens[at + 1].key}" in compounds:
            yield from ((each, each + 1) for each in {at, at + 1} - plain)
    owned = {each.start - 1 for each in lights if "owner" in each.features}
    yield from ((at, at + 1) for at in owned & short - plain)


def _counted(annotations: Sequence[Annotation]) -> set[tuple[int, int]]:
    """The spans that say what is counted: "how many seats" is not just "how much"."""
    counting = {each.end for each in annotations if each.type in COUNTING and each.cost < 0.5}
    nouns = {
        each.start
        for each in annotations
        if each.type in (CONCEPT, ENTITY, RELATION) and each.senses and each.cost < 0.5
    }
    return {
        (each.start, each.end)
        for each in annotations
        if each.type == UNIT and each.start in counting and each.end not in nouns and each.cost < 1.8
    }


def _contested(annotations: Sequence[Annotation]) -> Callable[[Annotation], bool]:
    """Whether a light word is likelier to be something else. Without diacritics, many are."""
    lights = [each for each in annotations if each.type == LIGHT and each.cost < VAGUE_COST]
    light = {at for each in lights for at in range(each.start, each.end)}
    claimed: set[int] = set()
    terms, rivals = [], set()
    for each in annotations:
        span, long = range(each.start, each.end), each.end - each.start > 1
        spelt_lightly = each.type in (RELATION, *LOGICAL) and light.issuperset(span)
        if (each.type == ENTITY and long and each.cost < 0.7) or (spelt_lightly and each.cost <= 0.8 * long):
            claimed.update(span)
        if each.type in (RELATION, CONCEPT) and long and each.cost == 0:
            terms.append(each)
        if each.type in (CONCEPT, ADJECTIVE) and each.cost < 0.4:
            rivals.add((each.start, each.end))

    def contested(word: Annotation) -> bool:
        return word.cost < VAGUE_COST and (
            claimed.issuperset(range(word.start, word.end))
            or ((word.start, word.end) in rivals and not word.features)
            or any(word.start <= term.start and term.end <= word.end for term in terms)
        )

    return contested


def _asides(size: int, annotations: Sequence[Annotation]) -> Iterator[Annotation]:
    """A clause that starts with the speaker, asks nothing and names nothing known: "I'm ill, ..."."""
    speakers = {each.start for each in annotations if each.type == SELF}
    breaks = [each for each in annotations if each.type == LIGHT and each.features.get("mark") in BREAKS]
    if not speakers or not breaks:
        return
    weighty = [each for each in annotations if each.type in (*ASKING, ENTITY) and each.cost < 0.4]
    bounds = sorted({0, size, *(at for each in breaks for at in (each.start, each.end))})
    for start, end in pairwise(bounds):
        speaks = any(start <= at < min(start + 3, end) for at in speakers)
        if speaks and weighty and not any(start <= each.start < end for each in weighty):
            yield Annotation(LIGHT, start, end, ASIDE_COST + ASIDE_WORD_COST * (end - start))


def droppable(
    tokens: Phrase, annotations: Sequence[Annotation], gaps: set[int], head_first: bool
) -> list[Annotation]:
    """The words that a suggested reading may leave out, if the asker is told so and confirms it."""
    if len(gaps) > MOST_DROPPED or weighty_gaps(tokens, annotations, gaps, head_first):
        return []
    kept = {
        at
        for each in annotations
        if each.type in WEIGHTY - {"And"} and each.cost < 0.3
        for at in range(each.start, each.end)
    }
    return [
        Annotation(LIGHT, at, at + 1, DROPPED_COST, unknown=True)
        for at in range(len(tokens))
        if at not in kept and not _is_capitalised(tokens, at)
    ]


def weighty_gaps(
    tokens: Phrase,
    annotations: Sequence[Annotation],
    gaps: set[int],
    head_first: bool,
    kinds: tuple[str, ...] = (CONCEPT, TITLE, RELATION),
) -> set[int]:
    """The unknown words that may be a name, or may narrow a noun of these kinds: "female students"."""
    nouns = [each for each in annotations if each.type in kinds and each.cost < 0.5]
    touching = {each.end if head_first else each.start - 1 for each in nouns if "verb" not in each.features}
    return {
        at for at in gaps if at in touching or not tokens[at].key.isalpha() or _is_capitalised(tokens, at)
    }


def _is_capitalised(tokens: Phrase, at: int) -> bool:
    """Other than as the first word of a sentence."""
    neighbour = tokens[at - 1] if at else tokens[min(1, len(tokens) - 1)]
    return tokens[at].text[0].isupper() and (
        neighbour.text[0].isalnum() if at else neighbour.text[0].isupper()
    )
