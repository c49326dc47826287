"""Expressions: what rules conclude. They hold the question's own terms, not yet mapped onto the ontology."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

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


class Term(Struct, frozen=True, cache_hash=True):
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


class Call(Struct, frozen=True, cache_hash=True):
    operator: str
    arguments: tuple["Expression | None", ...]
    head: str = ""  # worked out from the arguments: as for a term, or "role"
    asks: bool = False  # likewise: whether a question word in it points at what is wanted

    def __post_init__(self) -> None:
        head, asks = _HEADS.get(self.operator), False
        for argument in self.arguments[self.operator == "top" :]:
            if argument is not None:
                head, asks = head or argument.head, asks or argument.asks
        head = head or "asked"
        asks = head == "asked" or (asks and self.operator != "not")
        force_setattr(self, "head", head)
        force_setattr(self, "asks", asks)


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
    return [part for part in _parts(expression) if type(part) is Term]


def calls_in(expression: Expression | None) -> list[Call]:
    return [part for part in _parts(expression) if type(part) is Call]


def _parts(expression: Expression | None) -> list[Expression | None]:
    """The expression and all inside it, outermost first."""
    parts, pending = [], [expression]
    while pending:
        parts.append(part := pending.pop())
        if type(part) is Call:
            pending += part.arguments[::-1]
    return parts


def is_implicit(modifier: Expression | None) -> bool:
    """Whether it is a link whose relation goes unsaid."""
    return isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[0] is None


def leading_marks(expression: Expression) -> frozenset[str]:
    """The marks before its first term. A bare "how many" has no term, and so none."""
    terms = terms_in(expression)
    return terms[0].marks if terms else frozenset()
