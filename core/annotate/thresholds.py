"""A taught word that narrows a class by a number, as "major" does for cities, joins that class's word."""

from msgspec.structs import replace

from core.annotate.annotation import CONCEPT, Annotation
from core.ontology.schema import Schema

THRESHOLD = "Threshold"  # its features are `for`, a class, and `op` and `limit`; its sense is the measure
DEGREES = ("Most", "Than")  # before one of these, the word ranks or compares


def with_thresholds(annotations: list[Annotation], schema: Schema, head_first: bool) -> list[Annotation]:
    found = [each for each in annotations if each.type != THRESHOLD]
    for word in annotations:
        if word.type != THRESHOLD or not word.senses:
            continue
        if any(each.type in DEGREES and each.start == word.end and each.cost <= 0 for each in annotations):
            continue
        members = schema.subclasses(word.features.get("for", ""))
        for noun in annotations:
            beside = noun.end == word.start if head_first else noun.start == word.end
            if noun.type == CONCEPT and beside:
                senses = tuple(sense for sense in noun.senses if sense.iris[0] in members)
                joined = replace(
                    noun,
                    start=min(noun.start, word.start),
                    end=max(noun.end, word.end),
                    cost=noun.cost + word.cost,
                    features={**noun.features, **word.features, "by": word.senses[0].iris[0]},
                    senses=senses,
                )
                found += [joined] if senses else []
    return found
