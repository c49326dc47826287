"""The values that an expert gives: whether an answer has them, and the fact that they would correct."""

import json
import math
import re
from collections.abc import Sequence
from datetime import date, time

from pyoxigraph import Literal, NamedNode

from core.annotate.annotation import ENTITY
from core.annotate.literals import find_literals
from core.annotate.phrasebook import Phrasebook
from core.answer.values import Iri, Value
from core.meaning import Anything, Kind, Listing, Moment, Related, Things, conjuncts
from core.ontology.vocabulary import XSD
from core.outcome import Answer, Outcome
from core.text import normalise, tokenise
from kb.seed import language
from kb.taught.lessons import Fact, Given

TOLERANCE = 0.0051  # averages are given to two places
_IRI = re.compile(r"[a-z][a-z0-9+.-]*:[^\s<>\"{}|^`\\]+")


class Wanted:
    """One given value, and everything that it may stand for."""

    def __init__(self, given: Given, outcome: Outcome) -> None:
        self.given = given
        self.things: set[str] = set()
        self.scalar: int | float | str | None = None if isinstance(given, str | bool) else given
        if not isinstance(given, str):
            return
        tokens = tokenise(given)
        if given in outcome.engine.ontology.schema.types_of or (_IRI.fullmatch(given) and "://" in given):
            self.things = {given}
            return
        annotator = outcome.engine.interpreter(outcome.language).annotator
        names = annotator.annotate(tokens, Phrasebook(), outcome.question.today) if len(tokens) < 30 else []
        self.things = {
            iri
            for each in names
            if each.type == ENTITY and each.end - each.start == len(tokens)
            for sense in each.senses
            if not sense.doubtful and not sense.cost
            for iri in sense.iris
        }
        for each in find_literals(tokens, language(outcome.language)):
            if each.end - each.start == len(tokens) and self.scalar is None:
                self.scalar = each.value.first if isinstance(each.value, Moment) else each.value

    def matches(self, value: Value) -> bool:
        if isinstance(value, bool) or isinstance(self.given, bool):
            return value is self.given
        if isinstance(value, Iri):
            return value in self.things
        if isinstance(value, int | float):
            return isinstance(self.scalar, int | float) and math.isclose(
                value, self.scalar, abs_tol=TOLERANCE
            )
        if isinstance(value, date | time):
            return value.isoformat() in (self.given, self.scalar, f"{self.scalar}:00")
        return normalise(value).strip().lower() == normalise(str(self.given)).strip().lower()


def yields(answer: Answer, wanted: Sequence[Wanted]) -> bool:
    """Whether the answer has every wanted value and nothing else."""
    values = {row.value for result in answer.results for row in result.rows}
    return all(any(each.matches(value) for each in wanted) for value in values) and all(
        any(map(each.matches, values)) for each in wanted
    )


def correction(answer: Answer, wanted: Sequence[Wanted]) -> Fact | None:
    """None unless the answer is one property of one thing, and each value is of that property's type."""
    parts = conjuncts(answer.query.of) if isinstance(answer.query, Listing) else ()
    match [part for part in parts if not isinstance(part, Kind | Anything)]:
        case [Related((step,), Things((thing,)))] if not thing.startswith('"') and not step.repeat:
            schema = answer.engine.ontology.schema
            prop = schema.properties[step.property]
            fitting = {link[not step.forward] for link in prop.links}
            values = []
            for each in wanted:
                things = [iri for iri in each.things if fitting & schema.types_of.get(iri, frozenset())]
                linked = str(NamedNode(things[0])) if len(things) == 1 else None
                values.append(_literal(each, prop.datatype) if prop.datatype else linked)
            if all(values):
                return Fact(thing, step.property, not step.forward, tuple(filter(None, values)))
    return None


def _literal(wanted: Wanted, family: str) -> str | None:
    given, scalar = wanted.given, wanted.scalar
    match family, scalar:
        case "text", _:
            return str(Literal(str(given)))
        case "boolean", _ if isinstance(given, bool):
            text, datatype = json.dumps(given), "boolean"
        case "number", int() | float():
            text, datatype = str(scalar), "integer" if isinstance(scalar, int) else "decimal"
        case "date", str() if re.fullmatch(r"\d{4}-\d\d-\d\d", scalar):
            text, datatype = scalar, "date"
        case "time", str() if re.fullmatch(r"\d\d:\d\d", scalar):
            text, datatype = f"{scalar}:00", "time"
        case _:
            return None
    return str(Literal(text, datatype=NamedNode(XSD + datatype)))
