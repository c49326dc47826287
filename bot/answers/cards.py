"""A thing's facts: its short card, and the detail that tells it from its namesakes."""

from collections.abc import Iterator, Sequence
from datetime import date

from bot.answers.deadlines import marked
from bot.answers.wording import Wording
from core.answer.evaluate import Evaluator
from core.answer.values import Value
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
    for prop, values in list(facts(iri, wording))[:MOST_FACTS]:
        texts = sorted(marked(value, prop, wording, today) for value in values[:MOST_VALUES])
        shown = ", ".join(map(_clipped, texts))
        more = "…" * (len(values) > MOST_VALUES)
        lines.append(wording.say("card.fact", relation=wording.relation(prop), values=shown + more))
    return lines


def facts(iri: str, wording: Wording) -> Iterator[tuple[str, list[Value]]]:
    """Each of the thing's own properties with its values."""
    ontology = wording.ontology
    types = ontology.schema.types_of.get(iri, frozenset())
    evaluator = Evaluator(ontology, wording.locale.language)
    for prop in ontology.schema.properties.values():
        asserted = Step(prop.iri) in prop.asserted_as and prop.iri not in ontology.name_properties[:1]
        if asserted and any(subject in types for subject, _ in prop.links):
            if rows := evaluator.rows(Related((Step(prop.iri, forward=False),), Things((iri,)))):
                yield prop.iri, [row.value for row in rows]


def distinct_labels(iris: Sequence[str], wording: Wording) -> list[str]:
    """Names; where they do not differ, with the class or the fact that tells their bearers apart."""
    names = [wording.name(iri) for iri in iris]
    kinds = [_kinds(iri, wording) for iri in iris]
    labels = []
    for iri, name, kind in zip(iris, names, kinds, strict=True):
        twins = [other for other, *same in zip(iris, names, kinds, strict=True) if same == [name, kind]]
        details = [kind] if len(set(kinds)) > 1 and not name.lower().startswith(kind.lower()) else []
        details += [_telling_fact(iri, twins, wording)] if len(twins) > 1 else []
        detail = ", ".join(filter(None, details))
        labels.append(wording.say("card.title", name=name, kinds=detail) if detail else name)
    return numbered_if_equal(labels)


def numbered_if_equal(labels: Sequence[str]) -> list[str]:
    return [
        f"{label} #{labels[: at + 1].count(label)}" if labels.count(label) > 1 else label
        for at, label in enumerate(labels)
    ]


def _telling_fact(iri: str, twins: Sequence[str], wording: Wording) -> str:
    """The fact that separates the most of them; of those, a group that they belong to before a value."""
    schema = wording.ontology.schema
    known = {twin: dict(facts(twin, wording)) for twin in twins}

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

    prop = max(known[iri], key=merit, default=None)
    return _clipped(wording.value(known[iri][prop][0]), 60) if prop else ""


def _kinds(iri: str, wording: Wording) -> str:
    types = wording.ontology.schema.types_of.get(iri, frozenset())
    return ", ".join(sorted(wording.name(cls) for cls in types if cls != THING))


def _clipped(text: str, longest: int = LONGEST_VALUE) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
