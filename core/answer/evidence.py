"""The facts that make an answer true, found by retracing its meaning from each of its values."""

from collections.abc import Iterator
from typing import NamedTuple

from core.answer.evaluate import Evaluator, Result
from core.answer.values import Iri, Value
from core.meaning import (
    Aggregate,
    All,
    Amounts,
    Counted,
    Either,
    Exists,
    Kind,
    Listing,
    Ranked,
    Related,
    Set,
    Step,
    Things,
    all_of,
    conjuncts,
)
from core.ontology.graph import Ontology

MOST_TRACED = 12  # values of the answer
MOST_BRANCHES = 3


class Fact(NamedTuple):
    subject: Value
    property: str | None  # None: the subject is of this class
    value: Value


def evidence(result: Result, ontology: Ontology, language: str) -> Iterator[Fact]:
    tracer = _Tracer(Evaluator(ontology, language))
    match result.query:
        case Listing(of):
            sets, rows = [of], result.rows
        case Aggregate(_, of) | Amounts(Aggregate(_, of)):
            sets, rows = [of], tracer.evaluator.rows(of)
        case Exists(each):
            sets, rows = list(each), result.basis
        case _:
            return
    for row in rows[:MOST_TRACED]:
        for meaning in sets:
            if isinstance(row.value, Iri):
                yield from tracer.why(row.value, meaning)
            elif row.owner is not None:
                yield from tracer.why_value(row.owner, row.value, meaning)


class _Tracer:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def why(self, thing: Iri, meaning: Set) -> Iterator[Fact]:
        match meaning:
            case All(parts) | Either(parts):
                linked = [part for part in parts if not isinstance(part, Kind)]
                for part in linked if any(not isinstance(each, Things) for each in linked) else parts:
                    yield from self.why(thing, part)
            case Kind(cls) if self.evaluator.rows(all_of(Things((thing,)), meaning)):
                yield Fact(thing, None, Iri(cls))
            case Related(path, to):
                yield from self._along(thing, path[0], Related(path[1:], to) if path[1:] else to)
            case Ranked(of, path, counting=counting) | Counted(of, path, counting):
                yield from self.why(thing, Related(path, counting or all_of())) if path else ()
                yield from self.why(thing, of)

    def why_value(self, owner: Iri, value: Value, meaning: Set) -> Iterator[Fact]:
        for part in conjuncts(meaning):
            if isinstance(part, Ranked):
                yield from self.why_value(owner, value, part.of)
            elif isinstance(part, Related) and not part.path[0].forward:
                yield Fact(owner, part.path[0].property, value)
                yield from self.why(owner, Related(part.path[1:], part.to) if part.path[1:] else part.to)

    def _along(self, thing: Iri, step: Step, target: Set) -> Iterator[Fact]:
        for row in self.evaluator.rows(all_of(Related((step.turned(),), Things((thing,))), target))[
            :MOST_BRANCHES
        ]:
            if row.value != thing or step.repeat != "*":
                yield (
                    Fact(thing, step.property, row.value)
                    if step.forward
                    else Fact(row.value, step.property, thing)
                )
            if isinstance(row.value, Iri):
                yield from self.why(row.value, target)
