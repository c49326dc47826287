"""Conclusions, compiled to functions that build an expression from what a rule's labels hold."""

from collections.abc import Callable, Mapping

from core.annotate.annotation import Annotation, Constant
from core.expression import MODIFIER, OPERATORS, Call, Expression, Term
from core.rules.attachment import awkwardness
from core.rules.rule import Apply, Conclusion, Variable

Labels = Mapping[str, Expression]
Spell = Callable[[Constant], Annotation]
Built = tuple[Expression | None, float]  # with its awkwardness; None if a label that it needs is empty
Builder = Callable[[Labels, Spell], Built]


def compile_conclusion(conclusion: Conclusion | None, sort: str, *, whole: bool = True) -> Builder:
    """`sort` is the goal that the rule serves, or what the operator around this part takes."""
    build = _compile(conclusion)

    def modifier(labels: Labels, spell: Spell) -> Built:
        expression, awkward = build(labels, spell)
        if expression is None or expression.head == MODIFIER:
            return expression, awkward
        link = Call("link", (None, expression))  # things modify by a relation left unsaid
        return link, awkward if whole else awkward + awkwardness(link)

    return modifier if sort.startswith(MODIFIER) else build


def _compile(conclusion: Conclusion | None) -> Builder:
    match conclusion:
        case Variable():
            label = str(conclusion.label)
            return lambda labels, _: (labels.get(label), 0.0)
        case Constant():
            return lambda _, spell: (Term(spell(conclusion)), 0.0)
        case Apply():
            return _call(conclusion)
    return lambda *_: (None, 0.0)


def _call(conclusion: Apply) -> Builder:
    operator = str(conclusion.operator)
    parts = [
        (compile_conclusion(argument, sort, whole=False), sort.endswith("?"))
        for sort, argument in zip(OPERATORS[operator].takes, conclusion.arguments, strict=True)
    ]

    def build(labels: Labels, spell: Spell) -> Built:
        arguments, cost = [], 0.0
        for part, optional in parts:
            expression, awkward = part(labels, spell)
            if expression is None and not optional:
                return None, 0.0
            arguments.append(expression)
            cost += awkward
        call = Call(operator, tuple(arguments))
        return call, cost + awkwardness(call)

    return build
