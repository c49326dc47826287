"""What askers say about themselves around a question: "I'm ill, how do I defer an exam?"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.annotate.annotation import ASKING, ENTITY, LIGHT, SELF, Annotation

ASIDE_COST = 2.5
WORD_COST = 0.5
BREAKS = ("comma", "stop", "frame")


def asides(size: int, annotations: Sequence[Annotation]) -> Iterator[Annotation]:
    """A clause is light if it starts with the speaker, asks nothing and names nothing that is known."""
    speakers = {each.start for each in annotations if each.type == SELF}
    breaks = [each for each in annotations if each.type == LIGHT and each.features.get("mark") in BREAKS]
    if not speakers or not breaks:
        return
    fillers = [each for each in annotations if each.type == LIGHT and each.cost < 0.5]
    after_filler = {0, *(each.end for each in fillers)}
    weighty = [
        each
        for each in annotations
        if (each.type in ASKING and each.cost < 0.5) or (each.type == ENTITY and each.cost < 0.4)
    ]
    bounds = sorted({0, size, *(at for each in breaks for at in (each.start, each.end))})
    for start, end in pairwise(bounds):
        speaks = any(start <= at < min(start + 3, end) and at in after_filler for at in speakers)
        if speaks and not any(start <= each.start < end for each in weighty):
            yield Annotation(LIGHT, start, end, ASIDE_COST + WORD_COST * (end - start))
