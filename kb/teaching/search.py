"""The readings of one question that yield the given values, by a bounded and typed search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from core.annotate.annotation import CONCEPT, ENTITY, LIGHT, QUESTION_WORD, RELATION, Annotation, Constant
from core.choices import terms_of
from core.expression import MODIFIER, QUESTION
from core.ontology.schema import Schema
from core.outcome import Analysis, Answer, Choice, Outcome
from core.rules.printer import print_rule
from core.rules.rule import Apply, Labelled, Pattern, Rule, Test, Variable
from core.rules.rule import Sequence as InTurn
from core.rules.syntax import quoted
from kb.knowledge import Knowledge
from kb.taught.notebook import Learnt, Synonym
from kb.taught.trees import Trees, extended
from kb.teaching.alignment import ASKING, NAMES, NOT, PLAIN_COST, unknown_tokens
from kb.teaching.cases import outline
from kb.teaching.synonyms import SUPERLATIVE
from kb.teaching.values import Wanted, yields

MOST_GUESSES = 200  # of each sort
MOST_PHRASES = 4
MOST_ENDINGS = 12
MOST_READINGS = 6


def readings_yielding(knowledge: Knowledge, before: Outcome, wanted: Sequence[Wanted]) -> list[Answer]:
    """Those that the bot already offers; else those that one phrase explains; else those of one relation."""
    found: dict[str, Answer] = {}

    def keep(outcome: Outcome, trees: Trees, most: int) -> None:
        for answer in islice(endings(outcome, trees), most):
            if yields(answer, wanted):
                found.setdefault(outline(answer.query), answer)

    keep(before, knowledge.rules, MOST_ENDINGS)
    if before.analysis is None:
        return []
    guesser = _Guesser(before, before.analysis, wanted)
    for guesses in (*map(guesser.meanings_of, guesser.phrases()), guesser.whole_questions()):
        for guess in islice(guesses, 0 if found else MOST_GUESSES):
            trees = extended(knowledge.rules, guess)
            outcome = knowledge.staff.ask(before.question, trees)
            if isinstance(outcome, Answer) or (isinstance(outcome, Choice) and not outcome.options[0].query):
                keep(outcome, trees, MOST_PHRASES)
    return _simplest(list(found.values()), before.analysis)[:MOST_READINGS]


def _simplest(answers: list[Answer], analysis: Analysis) -> list[Answer]:
    """The shortest first. Where a relation accounts for the phrase, a reading that adds to it is chance."""
    if not answers:
        return []
    schema = answers[0].engine.ontology.schema
    plain = [each for each in analysis.annotations if each.cost < PLAIN_COST]
    said = {iri for each in plain for sense in each.senses for iri in sense.iris}
    said |= {step.property for iri, step in schema.same_as.items() if iri in said}
    terms = [(terms_of(answer.query).difference(schema.classes), answer) for answer in answers]
    enough = [own for own, _ in terms if (own - said).intersection(schema.properties)]
    terms.sort(key=lambda pair: len(pair[0]))
    return [answer for own, answer in terms if not any(fewer < own for fewer in enough)]


def endings(outcome: Outcome, trees: Trees) -> Iterator[Answer]:
    """Every answer that the asker's picks could lead to."""
    if isinstance(outcome, Answer):
        yield outcome
    for pick in range(len(outcome.options)) if isinstance(outcome, Choice) else ():
        picked = replace(outcome.question, picks=(*outcome.question.picks, pick))
        yield from endings(outcome.engine.ask(picked, trees), trees)


class _Guesser:
    def __init__(self, before: Outcome, analysis: Analysis, wanted: Sequence[Wanted]) -> None:
        self._language = before.language
        self._analysis = analysis
        self._schema = schema = before.engine.ontology.schema
        known = [each for each in analysis.annotations if not each.unknown]
        self._plain = [each for each in known if each.cost < PLAIN_COST]
        self._unknown = unknown_tokens(analysis)
        self._answer_types = {
            cls for each in wanted for iri in each.things for cls in schema.types_of.get(iri, ())
        }
        self._types = self._answer_types.union(*(_types(each, schema) for each in self._plain))

    def phrases(self) -> list[tuple[int, int]]:
        """Around the unknown words; or, if there are none, the stretches with no plain meaning."""
        size = len(self._analysis.tokens)
        fixed = {
            at
            for each in self._plain
            if each.type in (*ASKING, LIGHT) or (each.type in NAMES and each.end - each.start > 1)
            for at in range(each.start, each.end)
        } - self._unknown
        spans = [
            (start, end)
            for start in range(size)
            for end in range(start + 1, min(start + 6, size) + 1)
            if fixed.isdisjoint((start, end - 1)) and self._unknown.issubset(range(start, end))
        ]
        plain = {at for each in self._plain for at in range(each.start, each.end)}

        def oddness(span: tuple[int, int]) -> tuple[int, int]:
            inside = set(range(*span))
            return len(inside & plain) - 2 * len(inside - plain), span[1] - span[0]

        return sorted(spans, key=oddness)[:MOST_PHRASES]

    def meanings_of(self, span: tuple[int, int]) -> Iterator[Learnt]:
        phrase, ordered = self._analysis.words(*span), self._schema.value_types("number", "date", "time")
        properties = self._properties(self._types)
        meanings = [Constant(RELATION, (), (iri,)) for iri in properties]
        meanings += [
            Constant(SUPERLATIVE, (("order", order),), (iri,))
            for iri in properties
            if iri in ordered
            for order in ("high", "low")
        ]
        classes = self._schema.superclasses(self._answer_types) or sorted(self._schema.classes)
        meanings += [*(Constant(CONCEPT, (), (cls,)) for cls in classes), Constant(NOT)]
        for meaning in meanings:
            yield Learnt(self._language, "", (Synonym(phrase, meaning),))
        for iri in properties:
            relation = Constant(RELATION, (), (iri,))
            target = Labelled(Test(ENTITY), "x")
            yield self._rule(
                MODIFIER,
                InTurn((quoted(phrase), target)),
                Apply("not", (Apply("link", (relation, Variable("x"))),)),
            )

    def whole_questions(self) -> Iterator[Learnt]:
        """One property of the one thing that is named, whatever the other words."""
        analysis = self._analysis
        names = [each for each in self._plain if each.type == ENTITY]
        name = max(names, key=lambda each: each.end - each.start, default=None)
        if name is None or any(
            each.end - each.start > 1 and not name.start <= each.start < name.end for each in names
        ):
            return
        before, after = analysis.words(0, name.start), analysis.words(name.end, len(analysis.tokens))
        sides = [[quoted(words)] if any(map(str.isalnum, words)) else [] for words in (before, after)]
        pattern = InTurn((*sides[0], Labelled(Test(ENTITY), "x"), *sides[1]))
        for iri in self._properties(_types(name, self._schema)):
            asked = Apply(
                "link", (Constant(RELATION, (), (iri,)), Constant(QUESTION_WORD, (("category", "What"),)))
            )
            yield self._rule(QUESTION, pattern, Apply("list", (Apply("restrict", (Variable("x"), asked)),)))

    def _properties(self, types: set[str]) -> list[str]:
        schema = self._schema
        return [
            iri
            for iri, prop in schema.properties.items()
            if iri not in schema.same_as
            and any(not types or not types.isdisjoint(link) for link in prop.links)
        ]

    def _rule(self, goal: str, pattern: Pattern, conclusion: Apply) -> Learnt:
        return Learnt(self._language, print_rule(Rule("a-guess", goal, None, pattern, (), conclusion)))


def _types(annotation: Annotation, schema: Schema) -> set[str]:
    if annotation.type == CONCEPT:
        return {cls for sense in annotation.senses for cls in schema.subclasses(sense.iris[0])}
    return {cls for sense in annotation.senses for cls in sense.types}
