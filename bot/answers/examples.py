"""Example questions made from the loaded ontology. Only those that get an answer are shown."""

from collections.abc import Iterator
from functools import lru_cache

from bot.answers.wording import Wording
from core.engine import Engine
from core.outcome import Answer, Question
from core.rules.tree import RuleBase
from kb.seed import CODES, seed_rules

MOST_EXAMPLES = 5
TRIES = 6  # for each shape of question


@lru_cache(maxsize=4)
def examples(engine: Engine, language: str, among: frozenset[str] = frozenset()) -> list[str]:
    """With `among`, only about those properties."""
    wording = Wording(engine.ontology, language)
    rules = {code: RuleBase(seed_rules(code)) for code in CODES}
    found = []
    for questions in _candidates(engine, wording, among):
        for text in questions[:TRIES]:
            outcome = engine.ask(Question(text), rules)
            if isinstance(outcome, Answer) and all(result.rows for result in outcome.results):
                found.append(text[:1].upper() + text[1:])
                break
    return found[:MOST_EXAMPLES]


def _candidates(engine: Engine, wording: Wording, among: frozenset[str]) -> Iterator[list[str]]:
    """For each shape, questions about the best-filled properties that are not about people."""
    ontology, people = engine.ontology, engine.names.people
    schema = ontology.schema
    wanted = (prop for prop in schema.properties.values() if not among or prop.iri in among)
    properties = sorted(wanted, key=lambda prop: -prop.facts)
    named = schema.classes - schema.unnamed
    sample = {cls: iri for iri, types in schema.types_of.items() for cls in types}

    def questions(shape: str, datatypes: tuple[str | None, ...]) -> list[str]:
        links = [
            (prop.iri, subject, target)
            for prop in properties
            if prop.datatype in datatypes and prop.iri not in ontology.name_properties
            for (subject, target), _ in prop.links.most_common(1)
            if subject in named
            and (not prop.datatype or subject not in people)
            and (prop.datatype or target in named)
        ]
        return [
            wording.say(
                f"examples.{shape}",
                relation=wording.relation(prop).lower(),
                kind=wording.name(subject).lower(),
                thing=wording.name(sample[subject]),
                group=wording.name(sample.get(target, target)),
            )
            for prop, subject, target in links[:TRIES]
        ]

    yield questions("attribute", ("date", "time"))
    yield questions("attribute", ("text",))
    yield questions("count", (None,))
    yield questions("highest", ("number",))
    yield questions("list", (None,))[1:]
    yield questions("definition", (None, "text", "number"))
