"""The paper's intermediate representation, as a view of an expression: a structure and query tuples."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.annotate.annotation import CONCEPT, ENTITY, LIGHT, QUESTION_WORD, UNIT
from core.expression import Call, Expression, Term, leading_marks, operator_of, terms_in
from core.outcome import Analysis
from core.rules.reader import Parse

# The marks of light words that this view looks at.
HAVE, BE, THAT, COMMA = "have", "be", "that", "comma"
PARTICLE_COST = 1.7  # a light word that costs more than this has a meaning of its own


class QueryTuple(NamedTuple):
    sub_structure: str
    category: str
    term1: str | None = None
    relation: str | None = None
    term2: str | None = None
    term3: str | None = None


@dataclass(frozen=True)
class Representation:
    structure: str
    tuples: list[QueryTuple]


def represent(analysis: Analysis) -> Representation | None:
    return _View(analysis, analysis.parse).question(analysis.parse.expression) if analysis.parse else None


def _made(category: str, term1: str | None, relation: str | None, term2: str | None) -> QueryTuple:
    """A tuple of two terms, named for what it lacks."""
    name = "UnknTerm" if term1 is None and relation else "Normal" if relation else "UnknRel"
    return QueryTuple(name, category, term1, relation, term2)


class _View:
    def __init__(self, analysis: Analysis, parse: Parse) -> None:
        self._analysis = analysis
        self._spans = {id(each.expression): each.segments for each in parse.walk()}
        self._lights = [each for each in analysis.annotations if each.type == LIGHT and not each.unknown]
        read = {at for segment in parse.segments for at in range(segment.start, segment.end)}
        read |= {at for light in self._lights for at in range(light.start, light.end)}
        # A suggested reading may keep only a part of a name; a term is the whole name, as it was asked.
        self._left_out = {at for at, token in enumerate(analysis.tokens) if token.text.istitle()} - read
        # "Who are the ...?" is read as a plain request, but keeps its category.
        opening = parse.segments[0].annotations.get(QUESTION_WORD)
        self._opening = opening[0].features.get("category") if opening else None

    def question(self, call: Expression) -> Representation:
        assert isinstance(call, Call)
        first, *rest = call.arguments
        assert first is not None
        match call.operator:
            case "parts":
                halves = [self.question(half) for half in call.arguments if half]
                return Representation("Combine", [each for half in halves for each in half.tuples])
            case "define" | "instead":
                category = self._category(call) or self._opening or "What"
                return Representation(
                    "Definition", [QueryTuple("Definition", category, term2=self._text(first))]
                )
            case "count":
                return self._phrase(first, "ManyClass")
            case "sum" | "average":
                return self._phrase(first, "Many")
            case "amounts" if rest[0] is not None:
                return self._amount(self.question(first).tuples, rest[0])
            case "holds":
                return self._yes_no(Call("restrict", (first, rest[0])) if rest[0] else first)
        default = self._opening or ("What" if first.head == "role" else "List")
        return self._phrase(first, self._category(first) or default)

    def _amount(self, counted: list[QueryTuple], value: Expression) -> Representation:
        number = self._text(terms_in(value)[-1])
        if operator_of(value) != "bound":
            return Representation(
                "Affirm_3Term", [counted[0]._replace(sub_structure="ThreeTerm", term3=number), *counted[1:]]
            )
        comparison = (self._text(value) or "").removesuffix(number or "").strip()
        return Representation("Clause", [QueryTuple("Compare", "YesNo", number, term3=comparison), *counted])

    def _yes_no(self, things: Expression) -> Representation:
        found = self._phrase(things, "YesNo")
        if len(found.tuples) > 1:
            return replace(found, structure="Clause" if found.structure == "Clause" else "Affirm_MoreTuples")
        return replace(found, structure="Affirm_3Term" if found.tuples[0].term3 else "Affirm")

    def _phrase(self, things: Expression, category: str) -> Representation:
        head, modifiers = _taken_apart(things)
        if head.head == "role":
            return self._of_role(head, modifiers, category)
        if not modifiers:
            return Representation("UnknRel", [_made(category, self._noun(head), None, None)])
        described = modifiers[0].arguments[-1]
        if (
            self._noun(head) is None
            and [each.operator for each in modifiers] == ["is"]
            and _is_described(described)
        ):
            assert described
            return self._phrase(described, category)
        joined = {operator_of(each) for each in modifiers} & {"both", "either"}
        ranking = [each for each in modifiers if operator_of(each) in ("most", "most_of")]
        if len(ranking) == 1 and len(modifiers) == 2 and not joined:  # the other is the ranking's field
            scope = next(each for each in modifiers if each is not ranking[0])
            ranked = self._modifier(head, ranking[0], category).tuples[0]
            return Representation("Compare", [ranked._replace(term2=self._target(scope))])
        said = [self._modifier(head, each, category) for whole in modifiers for each in _members(whole)]
        if len(said) == 1:
            return said[0]
        tuples = [each for part in said for each in part.tuples]
        if len(said) == 2 and modifiers[-1].operator == "counted" and said[1].structure == "Compare":
            compared = tuples[-1]._replace(sub_structure="Compare", term1=None)
            return Representation("Clause", [compared, *tuples[:-1]])
        questions = sum(each.asks for whole in modifiers for each in _members(whole))
        if "either" in joined or (head.head == ENTITY and category != "YesNo" and (joined or questions > 1)):
            return Representation("Or", tuples)
        conjoined = joined or any({THAT, COMMA} & leading_marks(each) for each in modifiers[1:])
        conjoined = conjoined or (BE in leading_marks(modifiers[0]) and not modifiers[0].asks)
        conjoined = conjoined or any(each.term3 for each in tuples)
        if not conjoined and len(tuples) == 2 and not all(each.relation for each in tuples):
            main, other = sorted(tuples, key=lambda each: each.relation is None)
            third = other.term2 if head.head != ENTITY else other.term1
            return Representation("ThreeTerm", [main._replace(sub_structure="ThreeTerm", term3=third)])
        return Representation("And", tuples)

    def _of_role(self, head: Expression, modifiers: list[Call], category: str) -> Representation:
        """ "The e-mail of X": the attribute is the relation, and Term1 is missing."""
        roles = _members(head)
        owners = [each.arguments[-1] for each in modifiers if each.operator == "link" and not each.asks]
        others = [each for each in modifiers if each.operator != "link" and not each.asks]
        if not owners and (
            said := [each for each in modifiers if each.operator == "link" and each.arguments[0]]
        ):
            return self._modifier(head, said[0], category)
        rest = [
            each
            for each in modifiers
            if each.operator != "is" and each.arguments[0] is not None
            if each.asks or (each.operator == "link" and each is not modifiers[0])
        ]
        third = self._target(others[0]) or self._text(others[0]) if others else None
        if not third and not rest and len(owners) > 1:
            third = self._text(owners[1])
        tuples, nested = [], []
        for owner in _members(owners[0]) if owners and owners[0] else [None]:
            inner = self._phrase(owner, category).tuples if owner and _is_described(owner) else []
            nested += inner
            for role in roles:
                made = _made(category, None, self._text(role), None if inner else self._text(owner))
                tuples.append(made._replace(term3=third))
        outer = [each for modifier in rest for each in self._modifier(None, modifier, category).tuples]
        if nested or outer:
            return Representation("Clause", [*outer, *tuples, *nested])
        compares = any(each.operator == "most" for each in others)
        return Representation("Or" if len(tuples) > 1 else "Compare" if compares else "UnknTerm", tuples)

    def _modifier(self, head: Expression | None, modifier: Expression, category: str) -> Representation:
        assert isinstance(modifier, Call)
        noun = self._noun(head)
        match modifier.operator, modifier.arguments:
            case "not", (Call() as inner,):
                return self._modifier(head, inner, category)
            case "most", (Term() as adjective, relation, scope, _):
                degree = self._degree(adjective, modifier, scope)
                made = _made(category, noun, self._text(relation), self._target(scope))
                return Representation("Compare", [made._replace(term3=degree)])
            case "most_of", (Term() as adjective, relation, things):
                made = _made(category, noun, self._text(relation), self._text(things))
                return Representation("Compare", [made._replace(term3=self._text(adjective))])
            case "counted", (relation, Term() | Call() as number, things):
                if operator_of(number) is None:
                    counted = QueryTuple(
                        "ThreeTerm",
                        category,
                        self._text(things),
                        self._text(relation),
                        noun,
                        self._text(number),
                    )
                    return Representation("ThreeTerm", [counted])
                made = _made(category, noun, self._text(relation or things), None)
                return Representation("Compare", [made._replace(term3=self._text(number))])
        relation = modifier.arguments[0] if modifier.operator in ("link", "inverse", "same") else None
        return self._link(head, relation, modifier.arguments[-1], category)

    def _link(
        self, head: Expression | None, relation: Expression | None, target: Expression | None, category: str
    ) -> Representation:
        noun, words = self._noun(head), self._relation(relation)
        if target is not None and operator_of(target) in ("each", "any"):
            tuples = [
                each
                for member in _members(target)
                for each in self._link(head, relation, member, category).tuples
            ]
            return Representation(
                "And" if operator_of(target) == "each" and not target.asks else "Or", tuples
            )
        if operator_of(target) in ("bound", "between"):
            made = _made(category, noun, self._text(relation) or self._unit(target), None)
            return Representation("Compare", [made._replace(term3=self._text(target))])
        if target is not None and target.head == "asked":  # the question phrase comes last
            asked, said = _taken_apart(target)
            own = category if category == "YesNo" else self._category(asked) or category
            made = _made(own, self._noun(asked), words, noun)
            if len(said) == 1 and not _is_described(said[0].arguments[-1]):
                inner = self._modifier(asked, said[0], own)
                if inner.structure == "Compare":
                    return Representation("Compare", [inner.tuples[0]._replace(term2=noun)])
                relation_words = words or inner.tuples[0].relation
                three = made._replace(
                    sub_structure="ThreeTerm", relation=relation_words, term3=inner.tuples[0].term2
                )
                return Representation("ThreeTerm", [three])
            if said:
                return Representation("And", [made, *self._phrase(target, own).tuples])
        elif target is not None and _is_described(target):
            return Representation(
                "Clause", [_made(category, noun, words, None), *self._phrase(target, category).tuples]
            )
        elif head is not None and head.head == ENTITY and (target is None or target.head == CONCEPT):
            made = _made(category, self._text(target), words, noun)
        else:
            made = _made(category, noun, words, self._text(target))
        return Representation(made.sub_structure, [made])

    def _category(self, things: Expression) -> str | None:
        if isinstance(things, Term):
            return things.annotation.features.get("category") if things.type == QUESTION_WORD else None
        if things.operator == "which":
            return "Entity"
        if things.operator in ("how_many", "quantity") and things.asks:
            return "ManyClass" if things.arguments[0] is not None else "Many"
        found = (self._category(argument) for argument in things.arguments if argument is not None)
        return next((category for category in found if category), None)

    def _noun(self, head: Expression | None) -> str | None:
        """The head's own words; none for a bare question word."""
        while isinstance(head, Call) and head.operator in ("which", "how_many", "quantity"):
            head = head.arguments[0]
        return None if isinstance(head, Term) and head.asks else self._text(head)

    def _relation(self, relation: Expression | None) -> str | None:
        """As the paper writes it: with the "have" before it, and without other particles."""
        if not isinstance(relation, Term) or relation.annotation.end == 0:
            return self._text(relation)
        start, end = relation.annotation.start, relation.annotation.end
        words = [each for each in self._lights if each.end == each.start + 1 and each.cost < PARTICLE_COST]
        haves = {each.start for each in words if each.features.get("mark") == HAVE}
        particles = {each.start for each in words} - haves
        kept = [at for at in range(start, end) if at not in particles] or [start, end - 1]
        return self._analysis.words(kept[0] - (kept[0] - 1 in haves), kept[-1] + 1)

    def _unit(self, value: Expression | None) -> str | None:
        """In "with more than 300 pages", the unit is all that names the relation."""
        end = max(term.annotation.end for term in terms_in(value))
        units = [each for each in self._analysis.annotations if each.type == UNIT and each.start == end]
        return self._analysis.words(end, units[0].end) if units else None

    def _target(self, modifier: Expression | None) -> str | None:
        is_link = isinstance(modifier, Call) and modifier.operator in ("link", "inverse", "is")
        return self._text(modifier.arguments[-1]) if isinstance(modifier, Call) and is_link else None

    def _degree(self, adjective: Term, modifier: Call, scope: Expression | None) -> str:
        """The adjective with the word that makes it a superlative."""
        start, end = adjective.annotation.start, adjective.annotation.end
        inside = {id(segment) for segment in self._spans.get(id(scope), ())}
        terms = {term.annotation.start for term in terms_in(modifier)}
        for segment in self._spans.get(id(modifier), ()):
            if id(segment) not in inside and segment.start not in terms:
                start, end = min(start, segment.start), max(end, segment.end)
        return self._analysis.words(start, end)

    def _text(self, expression: Expression | None) -> str | None:
        """The question's own words for it. A term that a rule supplied has none."""
        spans = [(t.annotation.start, t.annotation.end) for t in terms_in(expression) if t.annotation.end]
        if not spans:
            return None
        start, end = min(spans)[0], max(end for _, end in spans)
        while start - 1 in self._left_out:
            start -= 1
        while end in self._left_out:
            end += 1
        return self._analysis.words(start, end)


def _taken_apart(things: Expression) -> tuple[Expression, list[Call]]:
    """A phrase's head and its modifiers, in order."""
    if isinstance(things, Call) and things.operator == "top" and things.arguments[1]:
        return _taken_apart(things.arguments[1])
    if isinstance(things, Call) and things.operator in ("restrict", "also"):
        inner, modifier = things.arguments
        assert inner is not None and isinstance(modifier, Call)
        head, modifiers = _taken_apart(inner)
        return head, [*modifiers, modifier]
    return things, []


def _members(expression: Expression) -> list[Expression]:
    if isinstance(expression, Call) and expression.operator in ("each", "any", "both", "either"):
        return [member for argument in expression.arguments if argument for member in _members(argument)]
    return [expression]


def _is_described(things: Expression | None) -> bool:
    """Whether the phrase is a question of its own, whose answer is a term of the one around it."""
    return things is not None and things.head != ENTITY and bool(_taken_apart(things)[1])
