"""Facts that an expert has corrected. A correction lasts while the data still says what it corrected."""

from collections.abc import Iterator
from functools import lru_cache

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse

from core.meaning import Step
from kb.facts import Facts
from kb.taught.lessons import Fact

Override = tuple[Fact, tuple[str, ...]]  # with the values that it was made against


def recorded(facts: Facts, fact: Fact) -> tuple[str, ...]:
    """What the data itself says."""
    found = _statements(facts, fact)
    return tuple(sorted({str(quad.object if step.forward else quad.subject) for step, quad in found}))


@lru_cache(maxsize=2)
def corrected(facts: Facts, overrides: tuple[Override, ...]) -> Facts:
    holding = {fact[:3]: fact for fact, was in overrides if recorded(facts, fact) == was}
    if not holding:
        return facts
    store = Store()
    store.extend(facts.data.store)
    for fact in holding.values():
        old = list(_statements(facts, fact))
        for _, quad in old:
            store.remove(quad)
        store.extend(statements_of(fact, old[0][0] if old else Step(fact.property, fact.forward)))
    return facts.with_store(store)


def statements_of(fact: Fact, step: Step) -> list[Quad]:
    """Raises SyntaxError if a value is not written as in N-Triples."""
    pairs = [(f"<{fact.thing}>", value)[:: 1 if step.forward else -1] for value in fact.values]
    return list(parse("".join(f"{a} <{step.property}> {b} .\n" for a, b in pairs), RdfFormat.N_TRIPLES))


def _statements(facts: Facts, fact: Fact) -> Iterator[tuple[Step, Quad]]:
    """Those that give the fact its values, by a sub-property or an inverse too."""
    prop, thing = facts.staff.ontology.schema.properties.get(fact.property), NamedNode(fact.thing)
    for asserted in prop.asserted_as if prop else ():
        step = asserted if fact.forward else asserted.turned()
        subject, value = (thing, None) if step.forward else (None, thing)
        for quad in facts.data.store.quads_for_pattern(subject, NamedNode(step.property), value):
            yield step, quad
