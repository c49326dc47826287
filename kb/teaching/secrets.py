"""Keeping staff-only values out of what students are shown."""

import re
from collections.abc import Iterator
from functools import lru_cache

from core.annotate.annotation import Constant
from core.rules.rule import Apply, Conclusion
from kb.facts import Facts
from kb.taught.notebook import Learnt

SHORTEST_SECRET = 6  # characters; shorter values, such as marks, occur in any text by chance
_WORDS = re.compile(r"[\w@.+-]*\w")


def secrets_in(text: str, facts: Facts) -> tuple[str, ...]:
    """The staff-only addresses, codes and numbers in a written answer, and whom it tells of."""
    hidden = _hidden_texts(facts)
    found = [word for word in _WORDS.findall(text) if word in hidden and len(word) >= SHORTEST_SECRET]
    return tuple(dict.fromkeys(filter(None, (*found, facts.person_in(text)))))


def secret_of(learnt: Learnt, facts: Facts) -> str | None:
    """A staff-only value that the rule spells out, and that "understood as" would therefore repeat."""
    constants = [meaning for _, meaning in learnt.synonyms]
    constants += [each for rule in learnt.rules for each in _constants(rule.conclusion)]
    texts = (iri[1 : iri.rindex('"')] for each in constants for iri in each.iris if iri.startswith('"'))
    return next((text for text in texts if text in _hidden_texts(facts)), None)


def _constants(conclusion: Conclusion | None) -> Iterator[Constant]:
    if isinstance(conclusion, Constant):
        yield conclusion
    for argument in conclusion.arguments if isinstance(conclusion, Apply) else ():
        yield from _constants(argument)


@lru_cache(maxsize=1)
def _hidden_texts(facts: Facts) -> frozenset[str]:
    if not (facts.hidden.classes or facts.hidden.properties):
        return frozenset()
    staff, public = (
        {value.value for prop in each.schema.value_types("text") for _, value in each.text_values(prop)}
        for each in (facts.staff.ontology, facts.public.ontology)
    )
    return frozenset(staff - public)
