"""How natural an expression is, whatever the ontology: which phrase a modifier is likely to belong to."""

import math

from core.annotate.annotation import CONCEPT, ENTITY, NUMBER
from core.expression import Call, Expression, Term, operator_of

STACKED = 0.3  # a modifier belongs to the nearest phrase that can take it
ON_A_NAME = 0.45  # but a name seldom needs one
BURIED_QUESTION = 0.6  # and a question word belongs to the main clause
PAST_A_VERB = 0.8
UNFINISHED = 1.0  # and a verb or a class word belongs to what follows it


def awkwardness(call: Call) -> float:
    """What this one operator adds. Infinite where nobody would mean it."""
    match call.operator, call.arguments:
        case "restrict", (Term() | Call() as head, Call() as modifier):
            return _restriction(head, modifier)
        case "holds", (Term() | Call() as head, Call()):
            if isinstance(head, Call) and head.operator == "restrict" and _is_unfinished(head.arguments[1]):
                return math.inf if head.head == ENTITY else UNFINISHED
            # The subject is short and the rest is said of it.
            return STACKED if operator_of(head) == "restrict" and head.head == ENTITY else 0.0
        case "link" | "inverse" | "is" | "same", (*_, Call() as target) if (
            target.asks and target.head != "asked"
        ):
            adverbial = call.arguments[0] is not None and _is_implicit(target.arguments[-1])
            return BURIED_QUESTION / 3 if adverbial else BURIED_QUESTION
        case "most", (_, _, Call() as scope, _):
            return math.inf if scope.asks else STACKED
        case "each" | "any", (Term() | Call() as first, Term() | Call() as second):
            return 0.0 if (first.head, first.asks) == (second.head, second.asks) else math.inf
        case "which" | "how_many" | "count" | "sum" | "average" | "define", (Term() | Call() as things,):
            return math.inf if things.asks else 0.0
    return 0.0


def _restriction(head: Expression, modifier: Call) -> float:
    stacked = isinstance(head, Call) and head.operator == "restrict"
    implicit = _is_implicit(modifier)
    if head.head == "asked" and (modifier.asks or (isinstance(head, Call) and head.arguments == (None,))):
        return math.inf
    if isinstance(head, Call) and stacked and _is_unfinished(head.arguments[1]):
        return math.inf if head.head == ENTITY else UNFINISHED
    if head.head != ENTITY:
        return STACKED if stacked and not modifier.asks else 0.0
    if modifier.asks:
        # "She teaches Calculus in which room?" asks for the course's room, not for hers.
        after_verb = isinstance(head, Call) and stacked and not _is_implicit(head.arguments[1])
        return PAST_A_VERB if implicit and after_verb else 0.0
    target = modifier.arguments[-1]
    if implicit and (head.asks or (isinstance(target, Term) and target.type == NUMBER)):
        return math.inf  # it would change what is asked ("her mark in Calculus") or named ("Physics 3")
    return ON_A_NAME


def _is_unfinished(modifier: Expression | None) -> bool:
    if not isinstance(modifier, Call) or modifier.operator != "link":
        return False
    target = modifier.arguments[1]
    return target is None or (isinstance(target, Term) and target.type == CONCEPT)


def _is_implicit(modifier: Expression | None) -> bool:
    return isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[0] is None
