"""What goes into the engine and what comes out."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING

from core.annotate.annotation import Annotation
from core.answer.evaluate import Result
from core.answer.values import Iri
from core.mapping.world import Context
from core.meaning import Query
from core.rules.reader import Parse
from core.text import Phrase

if TYPE_CHECKING:
    from core.engine import Engine

LONGEST_QUESTION = 1000  # characters


@dataclass(frozen=True)
class Question:
    text: str
    picks: tuple[int, ...] = ()  # the asker's replies to the bot's questions, in turn
    today: date = field(default_factory=date.today)
    context: Context | None = None  # used only by a question that cannot stand alone
    prefer: frozenset[str] = frozenset()  # IRIs that settle a choice without asking


@dataclass(frozen=True)
class Analysis:
    """How the rules read a question, whether or not that could be mapped."""

    text: str
    tokens: Phrase
    annotations: list[Annotation]
    parse: Parse | None

    def words(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""


@dataclass(frozen=True)
class Outcome:
    question: Question
    language: str
    engine: "Engine"
    analysis: Analysis | None

    @property
    def context(self) -> Context | None:
        """What a follow-up to this outcome may build on."""
        return None


@dataclass(frozen=True)
class Answer(Outcome):
    query: Query
    results: list[Result]  # one for each part of the question
    sparql: list[str]

    @property
    def context(self) -> Context:
        things = (row.value for result in self.results for row in result.rows if isinstance(row.value, Iri))
        return Context(self.query, tuple(dict.fromkeys(things)))


@dataclass(frozen=True)
class Option:
    iris: tuple[str, ...]  # the thing; or the classes and properties that set this reading apart
    query: Query | None = None  # set when the choice is between readings


@dataclass(frozen=True)
class Choice(Outcome):
    options: list[Option]
    words: str = ""  # the ambiguous name; or the words that a proposed reading had to guess at
    about_the_asker: bool = False  # "my class"
    unsure: bool = False  # none of the options may be what was asked


class Reason(StrEnum):
    TOO_LONG = "too_long"
    TOO_COMPLEX = "too_complex"
    UNKNOWN_WORDS = "unknown_words"
    NO_RULE = "no_rule"  # every word is known, but not their order
    NO_FIT = "no_fit"  # the rules read it, but the ontology does not relate those things so
    TOO_MANY = "too_many"  # namesakes
    NO_SUCH_OPTION = "no_such_option"
    STAFF_ONLY = "staff_only"
    PERSONAL = "personal"  # about the asker
    NO_QUESTION = "no_question"
    GREETING = "greeting"
    THANKS = "thanks"


@dataclass(frozen=True)
class Refusal(Outcome):
    reason: Reason
    words: tuple[str, ...] = ()
