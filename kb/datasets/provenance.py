"""Which sources an answer rests on."""

from core.choices import terms_of
from core.meaning import Definition
from core.outcome import Answer
from kb.facts import Facts
from kb.sources import Source


def sources_of(answer: Answer, facts: Facts) -> list[Source]:
    """Those that fill the properties that it uses or, if it uses none, its classes."""
    sources = facts.data.sources
    if len(sources) == 1:
        return sources
    schema, terms = answer.engine.ontology.schema, terms_of(answer.query)
    used = {
        step.property
        for iri in terms & schema.properties.keys()
        for step in schema.properties[iri].asserted_as
    }
    if not used or isinstance(answer.query, Definition):
        used |= {cls for iri in terms for cls in schema.types_of.get(iri) or schema.subclasses(iri)}
    return [source for source in sources if source.terms & used]
