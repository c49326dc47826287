"""How natural an expression is, whatever the ontology: which phrase a modifier is likely to belong to."""

import math

from core.annotate.annotation import CONCEPT, ENTITY, NUMBER
from core.expression import (
    Call,
    Expression,
    Term,
    calls_in,
    is_implicit,
    leading_marks,
    operator_of,
    terms_in,
)

STACKED = 0.3  # a modifier belongs to the nearest phrase that can take it
ON_A_NAME = 0.45  # but a name seldom needs one
BURIED_QUESTION = 0.6  # a question word belongs to the main clause
SECOND_QUESTION = 1.0  # and a clause seldom has two
PAST_A_VERB = 0.8
UNFINISHED = 1.0  # a verb or a class word belongs to what follows it
NO_OBJECT = 0.5
NEVER = math.inf


def awkwardness(call: Call) -> float:
    """What this one operator adds."""
    match call.operator, call.arguments:
        case "restrict", (Term() | Call() as head, Call() as modifier):
            return (
                NEVER
                if _tears_a_clause(head, modifier)
                else _after_unfinished(head) or _restriction(head, modifier)
            )
        case "holds", (Term() | Call() as head, Call()):
            # The subject is short and the rest is said of it.
            return _after_unfinished(head) or STACKED * (
                head.head == ENTITY and _last_modifier(head) is not None
            )
        case "link", (Term(), None):
            return NO_OBJECT
        case "link" | "inverse" | "is" | "same", (*_, Call() as target):
            return _burial(call, target) if target.asks and target.head != "asked" else 0.0
        case "both" | "either", (Call() as first, Call() as second):
            if _is_bare_role(first) or _is_bare_role(second):
                return NEVER
            split = _is_unfinished(first) and is_implicit(second) and not second.asks
            return 0.0 if not split else NEVER if first.arguments[-1] is None else UNFINISHED
        case "most", (_, _, Call() as scope, _):
            return NEVER if scope.asks or _is_value(scope) else 0.0
        case "most_of" | "counted", (_, _, Term() | Call() as things):
            return NEVER if things.head in (ENTITY, "value") else 0.0
        case "bound", (_, Term() | Call() as operand):
            return NEVER if operand.asks else 0.0
        case "each" | "any", (Term() | Call() as first, Term() | Call() as second):
            shapes = [(each.head, each.asks, operator_of(each) == "role") for each in (first, second)]
            listed = operator_of(first) in ("each", "any") or operator_of(second) in ("each", "any")
            touching = (
                1.5 * UNFINISHED * (first.head == "role" and _touch(first, second))
            )  # more often one noun
            return (
                touching if shapes[0] == shapes[1] or (listed and shapes[0][:2] == shapes[1][:2]) else NEVER
            )
        case "which" | "how_many" | "count" | "sum" | "average" | "define", (Term() | Call() as things,):
            cut_short = call.operator == "define" and _is_unfinished(_last_modifier(things))
            return NEVER if things.asks or things.head == "value" or cut_short else 0.0
    return 0.0


def _tears_a_clause(head: Expression, modifier: Call) -> bool:
    """Whether a verb is parted from its date, a subject from its verb, or a role from what is asked of it."""
    earlier, target = _last_modifier(head), modifier.arguments[-1]
    if _has_no_object(earlier):
        return is_implicit(modifier) and target is not None and target.head == "value"
    if _has_no_object(modifier):
        return earlier is not None and is_implicit(earlier) and bool(leading_marks(earlier) & {"that", "by"})
    return (
        head.head == "role"
        and is_implicit(modifier)
        and target is not None
        and target.head == ENTITY
        and target.asks
    )


def _has_no_object(modifier: Expression | None) -> bool:
    return isinstance(modifier, Call) and modifier.operator == "link" and modifier.arguments[1] is None


def _restriction(head: Expression, modifier: Call) -> float:
    earlier, implicit = _last_modifier(head), is_implicit(modifier)
    if head.head == "asked" and (modifier.asks or (isinstance(head, Call) and head.arguments == (None,))):
        return NEVER
    if isinstance(head, Term) and head.asks and _is_value(modifier):
        return NEVER  # "how long is one trip" does not ask which duration is 1
    if head.head != "role" and _is_bare_role(modifier):
        return NEVER
    terms = terms_in(modifier)
    marks = min(terms, key=lambda term: term.annotation.start).marks if terms else frozenset()
    if (
        implicit
        and not marks
        and head.head == CONCEPT
        and "having" in map(operator_of, calls_in(modifier)[1:4])
    ):
        return NEVER  # in "Japanese course which", it is the course that is asked for
    if operator_of(head) == "role" and "comma" in marks:
        return NEVER  # the start of a list
    if "stop" in marks and head.head != CONCEPT and any(term.type == ENTITY for term in terms):
        return NEVER  # a new sentence about something else
    if modifier.asks and head.asks:
        return SECOND_QUESTION * (not any(term.marks & {"comma", "stop"} for term in terms_in(modifier)))
    if operator_of(modifier) == "inverse" and is_implicit(earlier) and _is_quantity(earlier):
        return UNFINISHED  # "more than 15" counts the noun after it
    if head.head != ENTITY:
        if head.asks and head.head != "asked":
            return NEVER
        after_verb = implicit and operator_of(earlier) == "not"
        return STACKED * (1 + 2 * after_verb) if earlier and not modifier.asks else 0.0
    if modifier.asks:
        # "She teaches Calculus in which room?" asks for the course's room, not for hers.
        return PAST_A_VERB if implicit and earlier and not is_implicit(earlier) else 0.0
    target = modifier.arguments[-1]
    if head.asks or (implicit and isinstance(target, Term) and target.type == NUMBER):
        return NEVER  # it would change what is asked ("her mark in Calculus") or named ("Physics 3")
    return ON_A_NAME * (2 if modifier.operator == "inverse" else 1)


def _burial(link: Call, target: Call) -> float:
    question = _last_modifier(target)
    if operator_of(question) == "is" and link.operator != "is":
        return NEVER  # "the dean of (the faculty is who)"
    after_verb = link.operator != "is" and link.arguments[0] is not None
    return BURIED_QUESTION / 3 if after_verb and is_implicit(question) else BURIED_QUESTION


def _after_unfinished(head: Expression) -> float:
    if not _is_unfinished(_last_modifier(head)):
        return 0.0
    return NEVER if head.head == ENTITY else UNFINISHED


def _touch(first: Expression, second: Expression) -> bool:
    left, right = terms_in(first), terms_in(second)
    return bool(left and right) and left[-1].annotation.end == right[0].annotation.start


def _last_modifier(things: Expression) -> Expression | None:
    return things.arguments[1] if isinstance(things, Call) and things.operator == "restrict" else None


def _is_unfinished(modifier: Expression | None) -> bool:
    if not isinstance(modifier, Call):
        return False
    if modifier.operator in ("not", "both", "either"):
        return _is_unfinished(modifier.arguments[-1])
    target = modifier.arguments[-1]
    bare_class = isinstance(target, Term) and target.type == CONCEPT
    return modifier.operator in ("link", "inverse") and (target is None or bare_class)


def _is_bare_role(modifier: Call) -> bool:
    """A property's name links by itself; it is not the target of an unsaid link."""
    inside = calls_in(modifier)[1:]
    return is_implicit(modifier) and {"role"} <= {call.operator for call in inside} <= {"role", "each", "any"}


def _is_quantity(modifier: Expression | None) -> bool:
    return isinstance(modifier, Call) and all(term.head == "value" for term in terms_in(modifier))


def _is_value(modifier: Call) -> bool:
    target = modifier.arguments[-1]
    return is_implicit(modifier) and isinstance(target, Term) and target.type == NUMBER
