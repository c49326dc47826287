"""Asking the bundled university with the seed rules, for tests of the engine."""

from datetime import date
from functools import cache

from pyoxigraph import RdfFormat, Store

from core.engine import Engine
from core.notation import notation
from core.outcome import Answer, Question
from kb.knowledge import Knowledge
from kb.seed import languages

TODAY = date(2027, 3, 24)  # a Wednesday
UNIVERSITY = "https://example.edu/university#"
PREFIXES = """
@prefix : <https://example.org/test#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix kbqas: <https://kbqas.example/ns#> .
"""


@cache
def university():
    return Knowledge.load(None)


def engine_for(turtle):
    store = Store()
    store.load(PREFIXES + turtle, RdfFormat.TURTLE)
    return Engine(store, languages())


def ask(text, engine=None, **details):
    return (engine or university().staff).ask(Question(text, today=TODAY, **details), university().rules)


def reading(text, engine=None, **details):
    """The meaning of a question that is answered at once."""
    outcome = ask(text, engine, **details)
    assert isinstance(outcome, Answer), outcome.__class__.__name__
    return notation(outcome.query, short=True)


def values(text, engine=None, **details):
    """The answer's values, things by their local names."""
    outcome = ask(text, engine, **details)
    assert isinstance(outcome, Answer), outcome.__class__.__name__
    found = [value for result in outcome.results for value in dict.fromkeys(row.value for row in result.rows)]
    return [value.rpartition("#")[2] if isinstance(value, str) else value for value in found]
