"""A thing's facts: its short card, and the detail that tells it from its namesakes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache

from bot.answers.deadlines import marked
from bot.answers.wording import Wording
from core.answer.evaluate import Evaluator
from core.answer.values import Value, sort_key
from core.meaning import Related, Step, Things
from core.ontology.vocabulary import THING

MOST_FACTS = 10
MOST_VALUES = 6
LONGEST_VALUE = 400  # characters


def card(iri: str, wording: Wording, today: date) -> list[str]:
    ontology = wording.ontology
    kinds = _kinds(iri, wording)
    lines = [wording.say("card.title", name=wording.name(iri), kinds=kinds) if kinds else wording.name(iri)]
    if comment := ontology.comment(iri, wording.locale.language):
        lines.append(comment)
    if iri in ontology.schema.classes:
        size = sum(ontology.schema.sizes[cls] for cls in ontology.schema.subclasses(iri))
        return [*lines, wording.say("card.members", count=wording.value(size))] if size else lines
    for prop, values in list(facts([iri], wording)[iri].items())[:MOST_FACTS]:
        texts = sorted(marked(value, prop, wording, today) for value in values[:MOST_VALUES])
        shown = ", ".join(map(_clipped, texts))
        more = "…" * (len(values) > MOST_VALUES)
        lines.append(wording.say("card.fact", relation=wording.relation(prop), values=shown + more))
    return lines


def facts(iris: Sequence[str], wording: Wording) -> dict[str, dict[str, list[Value]]]:
    """For each thing, its own properties with their values."""
    ontology = wording.ontology
    types_of = ontology.schema.types_of
    evaluator = Evaluator(ontology, wording.locale.language)
    found: dict[str, dict[str, list[Value]]] = {iri: {} for iri in iris}
    for prop in ontology.schema.properties.values():
        asserted = Step(prop.iri) in prop.asserted_as and prop.iri not in ontology.name_properties[:1]
        subjects = {subject for subject, _ in prop.links}
        owners = tuple(iri for iri in iris if not subjects.isdisjoint(types_of.get(iri, ())))
        if asserted and owners:
            rows = evaluator.rows(Related((Step(prop.iri, forward=False),), Things(owners)))
            for row in sorted(rows, key=lambda row: sort_key(row.value)):
                found[str(row.owner)].setdefault(prop.iri, []).append(row.value)
    return found


def distinct_labels(iris: Sequence[str], wording: Wording) -> list[str]:
    """Names; where they do not differ, with the class or the fact that tells their bearers apart."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for iri in iris:
        alike[wording.name(iri), _kinds(iri, wording)].append(iri)
    kinds_differ = len({kind for _, kind in alike}) > 1
    labels = {}
    for (name, kind), twins in alike.items():
        shown_kind = kind if kinds_differ and not name.lower().startswith(kind.lower()) else ""
        telling = _telling_facts(twins, wording) if len(twins) > 1 else [""]
        for iri, fact in zip(twins, telling, strict=True):
            detail = ", ".join(filter(None, (shown_kind, fact)))
            labels[iri] = wording.say("card.title", name=name, kinds=detail) if detail else name
    return numbered_if_equal([labels[iri] for iri in iris])


def numbered_if_equal(labels: Sequence[str]) -> list[str]:
    return [
        f"{label} #{labels[: at + 1].count(label)}" if labels.count(label) > 1 else label
        for at, label in enumerate(labels)
    ]


def _telling_facts(twins: Sequence[str], wording: Wording) -> list[str]:
    """For each, the fact that separates the most of them; of those, a group before a value."""
    schema = wording.ontology.schema
    known = facts(twins, wording)

    @cache
    def merit(prop: str) -> tuple[int, bool, bool, int]:
        separated = len({frozenset(each.get(prop, ())) for each in known.values()})
        details = schema.properties[prop]
        ranges = {target for _, target in details.links}
        has_facts = sum(
            subject in ranges for other in schema.properties.values() for subject, _ in other.links
        )
        return (
            separated,
            not details.datatype,
            details.facts == details.subjects,
            has_facts * details.subjects,
        )

    return [
        _clipped(wording.value(own[max(own, key=merit)][0]), 60) if (own := known[iri]) else ""
        for iri in twins
    ]


def _kinds(iri: str, wording: Wording) -> str:
    types = wording.ontology.schema.types_of.get(iri, frozenset())
    return ", ".join(sorted(wording.name(cls) for cls in types if cls != THING))


def _clipped(text: str, longest: int = LONGEST_VALUE) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
