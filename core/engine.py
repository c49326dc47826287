"""The way of a question, from text to outcome."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pyoxigraph import Store

from core.annotate.annotation import LIGHT
from core.annotate.names import Names
from core.answer.evaluate import Evaluator, Result
from core.answer.values import Iri, Value, sort_key
from core.choices import NoSuchOptionError, Open, settle, terms_of
from core.interpreter import Interpretation, Interpreter
from core.language import Language
from core.mapping.followups import OWN_SPAN
from core.mapping.paths import Paths
from core.mapping.queries import parts_of
from core.meaning import Query
from core.ontology.graph import Ontology
from core.ontology.sitting import OutOfTimeError, sitting
from core.outcome import LONGEST_QUESTION, Answer, Choice, Outcome, Question, Reason, Refusal
from core.rules.reader import TooComplexError
from core.rules.tree import RuleBase
from core.text import key_of, tokenise

MOST_OPTIONS = 24
SURE_TERM_COST = 0.1
MOST_READING_SECONDS = 0.7  # in the queries that weigh readings; the answer itself takes what it needs


class Engine:
    """One ontology, ready to be asked with any rules. The first language is the default."""

    def __init__(
        self, store: Store, languages: Sequence[Language], hidden: frozenset[str] = frozenset()
    ) -> None:
        self.languages = languages
        name_words = [word for language in languages for word in language.label_words["names"]]
        self.ontology = Ontology(store, name_words, hidden)
        self.names = Names(self.ontology, languages)
        self._start_afresh()

    def __getstate__(self) -> tuple[Any, ...]:
        """Only what is slow to make is worth pickling."""
        return self.languages, self.ontology, self.names

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.languages, self.ontology, self.names = state
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.paths = Paths(self.ontology.schema, self.names.people)
        self._interpreters: dict[str, Interpreter] = {}

    def interpreter(self, code: str) -> Interpreter:
        """Made on first use, so that a language that nobody speaks here costs nothing."""
        if code not in self._interpreters:
            language = next(each for each in self.languages if each.code == code)
            self._interpreters[code] = Interpreter(self.ontology, self.names, self.paths, language)
        return self._interpreters[code]

    def likely_languages(self, text: str) -> list[str]:
        """The language with the most of its own words in the text, then any that come close."""
        tokens = tokenise(text[:LONGEST_QUESTION])
        # Names say nothing of the language, so a capitalised word counts only alone at the start.
        opens_sentence = [token.text.istitle() for token in tokens[:2]] == [True, False]
        telling = [*tokens[:opens_sentence], *[token for token in tokens if not token.text.istitle()]]
        words = [(token.key, token.marks) for token in telling]
        scores = {each.code: sum([each.telltales.get(word, 0) for word in words]) for each in self.languages}
        most = max(scores.values())
        close = [code for code, score in scores.items() if score >= most - 1 and 2 * score >= most - 1]
        return sorted(close, key=lambda code: -scores[code])

    def ask(self, question: Question, rules: Mapping[str, RuleBase]) -> Outcome:
        codes = self.likely_languages(question.text)
        if len(question.text) > LONGEST_QUESTION:
            return Refusal(question, codes[0], self, None, Reason.TOO_LONG)
        with sitting(MOST_READING_SECONDS) as queries:
            try:
                attempts = self._attempts(question, codes, rules)
                code, best = min(attempts, key=lambda each: _shortfall(each[1], each[0] != codes[0]))
            except (TooComplexError, OutOfTimeError):
                return Refusal(question, codes[0], self, None, Reason.TOO_COMPLEX)
            queries.seconds_left = math.inf
            return self.conclude(question, code, best)

    def _attempts(
        self, question: Question, codes: list[str], rules: Mapping[str, RuleBase]
    ) -> Iterable[tuple[str, Interpretation]]:
        """The question in one language after another, until one gives a sure reading."""
        tried: dict[str, Interpretation] = {}
        while code := next((each for each in codes if each not in tried), None):
            found = tried[code] = self.interpreter(code).interpret(question, rules[code])
            if not all(candidate.doubtful for candidate in found.candidates):
                break
            if found.unknown:  # a name typed in lower case can outvote the sentence around it
                codes = [*codes, self.likely_languages(" ".join(found.unknown))[0]]
        return tried.items()

    def conclude(self, question: Question, code: str, found: Interpretation) -> Outcome:
        """Settle the readings, and answer or ask back."""
        common = question, code, self, found.analysis
        if self._names_hidden_terms(found):
            return Refusal(*common, Reason.STAFF_ONLY)
        if not found.candidates:
            return Refusal(*common, _reason(found), tuple(found.unknown))
        try:
            settled = settle(found.candidates, question, lambda query: self._fingerprint(query, code))
        except NoSuchOptionError:
            return Refusal(*common, Reason.NO_SUCH_OPTION)
        if isinstance(settled, Open):
            span = settled.span
            words = found.analysis.words(*span) if span else ", ".join(found.unknown)
            if len(settled.options) > MOST_OPTIONS:
                return Refusal(*common, Reason.TOO_MANY if words else Reason.PERSONAL, (words,))
            return Choice(*common, settled.options, words, span == OWN_SPAN, found.unsure)
        results, sparql = self.run(settled.query, code)
        analysis = replace(found.analysis, parse=settled.parse or found.analysis.parse)
        return Answer(question, code, self, analysis, settled.query, results, sparql)

    def run(self, query: Query, code: str) -> tuple[list[Result], list[str]]:
        """Each part's result, its rows in the order to show them, and the queries that were run."""
        evaluator = Evaluator(self.ontology, code)
        results = [evaluator.run(part) for part in parts_of(query)]
        for result in results:
            if len(result.rows) > 1 and result.rows[0].measure is None:
                result.rows.sort(key=lambda row: self._order(row.value, code))
                if len({row.owner for row in result.rows}) > 1:
                    result.rows.sort(key=lambda row: self._order(row.owner, code))
        return results, evaluator.queries

    def _order(self, value: Value | None, code: str) -> tuple[Any, ...]:
        if isinstance(value, Iri):
            return 2, _folded(self.ontology.name(value, code)), value
        return (0, 0) if value is None else sort_key(value)

    def _fingerprint(self, query: Query, code: str) -> Hashable:
        evaluator = Evaluator(self.ontology, code)
        return frozenset(row.value for part in parts_of(query) for row in evaluator.run(part).rows)

    def _names_hidden_terms(self, found: Interpretation) -> bool:
        hidden = self.ontology.hidden
        if not hidden:
            return False
        if any(terms_of(each.query) & hidden for each in found.candidates):
            return True
        if not found.unsure:
            return False
        # Otherwise only words that can mean nothing public tell that the question is about what is hidden.
        terms = [each for each in found.analysis.annotations if each.senses and each.cost < SURE_TERM_COST]
        public = [each for each in terms if not hidden.issuperset(sense.iris[0] for sense in each.senses)]
        return any(
            not any(each.start <= term.start and term.end <= each.end for each in public) for term in terms
        )


@lru_cache(maxsize=10_000)
def _folded(name: str) -> str:
    """Word by word, as names share their words."""
    words = name.split()
    return " ".join(map(_folded, words)) if len(words) > 1 else key_of(tokenise(name))


def _shortfall(found: Interpretation, is_unlikely: bool) -> tuple[bool, bool, int]:
    """The less likely language must explain two words more, as one may pass for a typo."""
    return not found.candidates, found.unsure, sum(len(run.split()) for run in found.unknown) + is_unlikely


def _reason(found: Interpretation) -> Reason:
    annotations = found.analysis.annotations
    if found.empty:
        said = [
            each.features["says"] for each in annotations if each.type == LIGHT and "says" in each.features
        ]
        return Reason(said[-1]) if said else Reason.NO_QUESTION
    if found.unknown:
        return Reason.UNKNOWN_WORDS
    if found.about_the_asker:
        return Reason.PERSONAL
    return Reason.NO_FIT if found.analysis.parse else Reason.NO_RULE
