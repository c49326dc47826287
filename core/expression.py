"""Expressions: what rules conclude. They hold the question's own terms, not yet mapped onto the ontology."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.annotate.annotation import CONCEPT, ENTITY, QUESTION_WORD, Annotation

QUESTION, THINGS, MODIFIER, VALUE, AMOUNT = GOALS = ("question", "things", "modifier", "value", "amount")


class Signature(NamedTuple):
    gives: str
    takes: tuple[str, ...]  # a goal or "term"; "?" after one that may be `none`


def _signature(text: str) -> Signature:
    takes, gives = text.split("->")
    return Signature(gives.strip(), tuple(takes.split()))


# docs/rules.md says what each operator means.
OPERATORS = {
    name: _signature(text)
    for name, text in {
        "named": "things things -> things",
        "every": "things -> things",
        "having": "things -> things",
        "quantity": "value? -> things",
        "role": "term -> things",
        "which": "things -> things",
        "how_many": "things? -> things",
        "restrict": "things modifier -> things",
        "also": "things modifier -> things",
        "each": "things things -> things",
        "any": "things things -> things",
        "top": "term things -> things",
        "recalled": "things? term? -> things",
        "mine": "things -> things",
        "bound": "term things -> value",
        "between": "term term -> value",
        "link": "term? things? -> modifier",
        "inverse": "term? things -> modifier",
        "is": "things -> modifier",
        "same": "term things -> modifier",
        "counted": "term? value things? -> modifier",
        "most": "term term? modifier? term? -> modifier",
        "most_of": "term term? things? -> modifier",
        "not": "modifier -> modifier",
        "both": "modifier modifier -> modifier",
        "either": "modifier modifier -> modifier",
        "count": "things -> amount",
        "sum": "things -> amount",
        "average": "things -> amount",
        "list": "things -> question",
        "for_each": "things modifier -> question",
        "define": "things -> question",
        "holds": "things modifier? -> question",
        "amounts": "amount value -> question",
        "parts": "question question -> question",
        "instead": "things -> question",
    }.items()
}


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """An annotation in its place in an expression."""

    annotation: Annotation
    marks: frozenset[str] = frozenset()  # of the light words before it

    @property
    def type(self) -> str:
        return self.annotation.type

    @property
    def head(self) -> str:
        """What sort of phrase this is: a name, a class, a question word or a value."""
        kind = self.annotation.type
        return "asked" if kind == QUESTION_WORD else kind if kind in (ENTITY, CONCEPT) else "value"

    @property
    def asks(self) -> bool:
        return self.annotation.type == QUESTION_WORD


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    operator: str
    arguments: tuple["Expression | None", ...]
    head: str = field(init=False)  # as for a term, or "role"
    asks: bool = field(init=False)  # whether a question word in it points at what is wanted

    def __post_init__(self) -> None:
        given = [argument for argument in self.arguments if argument is not None]
        head = _HEADS.get(self.operator) or (given[self.operator == "top"].head if given else "asked")
        asks = head == "asked" or (self.operator != "not" and any(argument.asks for argument in given))
        object.__setattr__(self, "head", head)
        object.__setattr__(self, "asks", asks)


Expression = Term | Call

_HEADS = {
    **dict.fromkeys(("named", "recalled", "mine"), ENTITY),
    **dict.fromkeys(("which", "how_many"), "asked"),
    **dict.fromkeys(("bound", "between"), "value"),
    **dict.fromkeys((name for name, each in OPERATORS.items() if each.gives == MODIFIER), MODIFIER),
    **dict.fromkeys(("every", "having"), CONCEPT),
    "role": "role",
}


def operator_of(expression: Expression | None) -> str | None:
    return expression.operator if isinstance(expression, Call) else None


def terms_in(expression: Expression | None) -> list[Term]:
    if isinstance(expression, Call):
        return [term for argument in expression.arguments for term in terms_in(argument)]
    return [] if expression is None else [expression]


def calls_in(expression: Expression | None) -> list[Call]:
    if not isinstance(expression, Call):
        return []
    return [expression, *(call for argument in expression.arguments for call in calls_in(argument))]


def is_implicit(modifier: Expression | None) -> bool:
    """Whether it is a link whose relation goes unsaid."""
    return isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[0] is None


def leading_marks(expression: Expression) -> frozenset[str]:
    """The marks before its first term. A bare "how many" has no term, and so none."""
    terms = terms_in(expression)
    return terms[0].marks if terms else frozenset()
