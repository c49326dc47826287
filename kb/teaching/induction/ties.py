"""Guesses that settle what the bot now asks back: which namesake, and which of two relations."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from core.annotate.annotation import Constant
from core.meaning import Named, walk
from core.preferences import EVERY, RATHER, traits
from kb.taught.notebook import Gist, Learnt, Synonym
from kb.teaching.induction.evidence import Evidence, Example

FEWEST_VOTES = 2


def preferences(evidence: Evidence) -> Iterator[Learnt]:
    """Those that the most lessons would gain by come first."""
    votes = Counter(
        (example.language, preference)
        for example in evidence.failing
        for preference in dict.fromkeys(_suggested(evidence, example))
    )
    for (language, preference), count in votes.most_common():
        if count >= FEWEST_VOTES:
            names = [evidence.engine.ontology.name(iri, language) for iri in preference.iris]
            gist = Gist(" / ".join(names), names[0] if preference.type == RATHER else f"∀ {names[0]}")
            yield Learnt(language, "", (Synonym("", preference),), (gist,))


def _suggested(evidence: Evidence, example: Example) -> Iterator[Constant]:
    schema, now = evidence.engine.ontology.schema, example.now
    if now.right is None:
        for name in (node for query in now.readings for node in walk(query) if isinstance(node, Named)):
            for cls in (
                schema.superclasses(schema.types_of.get(name.iris[0], ())) if len(name.iris) > 1 else ()
            ):
                yield Constant(EVERY, (), (cls,))
        return
    right = traits(now.right, schema)
    for other in (traits(query, schema) for query in now.readings):
        for pair in product(sorted(right - other), sorted(other - right)):
            if (pair[0] in schema.classes) == (pair[1] in schema.classes):
                yield Constant(RATHER, (), pair)
