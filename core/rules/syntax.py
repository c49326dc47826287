"""Rule text -> rules, with errors that point at the place."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from core.annotate.annotation import WORD, Constant
from core.errors import InputError
from core.expression import GOALS, OPERATORS
from core.rules.rule import (
    Apply,
    Choice,
    Conclusion,
    Condition,
    Features,
    Goal,
    Labelled,
    Mark,
    Pattern,
    Repeat,
    Rule,
    Sequence,
    Test,
    Variable,
)
from core.text import tokenise

DEEPEST_NESTING = 24


class RuleError(InputError):
    def __init__(self, problem: str, place: Token | UnexpectedInput | None = None) -> None:
        self.problem = problem
        self.line, self.column = (place.line, place.column) if place is not None else (None, None)
        super().__init__(f"line {self.line}, column {self.column}: {problem}" if self.line else problem)


def parse_rules(text: str) -> list[Rule]:
    try:
        _refuse_deep_nesting(text)
        rules: list[Rule] = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedToken as error:
        found = repr(str(error.token)) if error.token.type != "$END" else "the end"
        raise RuleError(f"expected {_names(error.accepts or error.expected)}, found {found}", error) from None
    except UnexpectedInput as error:
        raise RuleError(f"unexpected {text[error.pos_in_stream or 0]!r}", error) from None
    return rules


def patterns_in(pattern: Pattern) -> Iterator[Pattern]:
    """The pattern and all its parts."""
    yield pattern
    match pattern:
        case Sequence(parts) | Choice(parts):
            for part in parts:
                yield from patterns_in(part)
        case Repeat(part) | Labelled(part):
            yield from patterns_in(part)


def quoted(text: str) -> Test:
    """The test for a phrase spelt out in a pattern."""
    return Test(WORD, (("text", " ".join(token.text.lower() for token in tokenise(text))),))


@cache
def _parser() -> Lark:
    return Lark(Path(__file__).with_name("grammar.lark").read_text(), parser="lalr", transformer=_Builder())


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for token in _parser().parse_interactive(text).iter_parse() if text.count("(") > DEEPEST_NESTING else ():
        depth += (token == "(") - (token == ")")
        if depth > DEEPEST_NESTING:
            raise RuleError(f"brackets nest more than {DEEPEST_NESTING} deep", token)


def _names(terminals: set[str]) -> str:
    patterns = {each.name: each.pattern for each in _parser().terminals}
    names = [
        repr(patterns[name].value) if patterns[name].type == "str" else name.lower()
        for name in terminals
        if name in patterns
    ]
    return " or ".join(sorted(names))


def _text(token: Token) -> str:
    try:
        return str(json.loads(token, strict=False))
    except ValueError:
        raise RuleError("a backslash in quotes must be doubled", token) from None


def _goal(name: Token) -> str:
    if name not in GOALS:
        raise RuleError(f"{str(name)!r} is not a goal; the goals are {', '.join(GOALS)}", name)
    return str(name)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *rules: Rule) -> list[Rule]:
        return list(rules)

    def rule(
        self,
        name: Token,
        goal: Token,
        parent: str | None,
        pattern: Pattern | None,
        conditions: tuple[Condition, ...],
        conclusion: Conclusion | None,
        case: tuple[str, ...] | None,
    ) -> Rule:
        if pattern is None and parent is None:
            raise RuleError("a rule needs `when`, unless it is an exception to another", name)
        return Rule(str(name), _goal(goal), parent, pattern, conditions, conclusion, *(case or ()))

    def parent(self, name: Token) -> str:
        return str(name)

    def when(self, pattern: Pattern) -> Pattern:
        return pattern

    def conditions(self, *conditions: Condition) -> tuple[Condition, ...]:
        return conditions

    def condition(self, label: Token, verb: Token, pattern: Pattern) -> Condition:
        if any(isinstance(part, Goal | Labelled) for part in patterns_in(pattern)):
            raise RuleError("a condition cannot hold a goal or a label", label)
        return Condition(label, pattern, whole=verb in ("is", "isnt"), wanted=verb in ("is", "has"))

    def case(self, *texts: Token | None) -> tuple[str, ...]:
        return tuple(_text(text) if text else "" for text in texts)

    def choice(self, *options: Pattern) -> Pattern:
        return Choice(options)

    def sequence(self, *parts: Pattern) -> Pattern:
        return Sequence(parts)

    def label(self, part: Pattern, label: Token) -> Pattern:
        return Labelled(part, str(label))

    def repeated(self, part: Pattern, sign: Token) -> Pattern:
        if sign != "?" and any(isinstance(each, Goal | Repeat) for each in patterns_in(part)):
            raise RuleError(f"{sign} cannot repeat a goal or another repetition", sign)
        return Repeat(part, str(sign))

    def test(self, kind: Token, features: Features) -> Pattern:
        return Test(str(kind), features)

    def quoted(self, text: Token) -> Pattern:
        if not tokenise(_text(text)):
            raise RuleError("there is no word between these quotes", text)
        return quoted(_text(text))

    def mark(self, mark: Token) -> Pattern:
        return Mark(mark.lstrip("!~"), present=not mark.startswith("!"))

    def goal(self, name: Token) -> Pattern:
        return Goal(_goal(name))

    def features(self, *tokens: Token) -> Features:
        values = [_text(token) if token.type == "STRING" else str(token) for token in tokens]
        return tuple(zip(values[::2], values[1::2], strict=True))

    def nothing(self) -> None:
        return None

    def variable(self, label: Token) -> Conclusion:
        return Variable(label)  # the token keeps its place, for the tree's check of labels

    def constant(self, kind: Token, features: Features, *nodes: Token) -> Conclusion:
        iris = [
            node[1:-1] if node.type == "IRI" else json.dumps(_text(node), ensure_ascii=False)
            for node in nodes
        ]
        return Constant(str(kind), features, tuple(iris))

    def apply(self, operator: Token, *arguments: Conclusion | None) -> Conclusion:
        if operator not in OPERATORS:
            raise RuleError(f"there is no operator {str(operator)!r}", operator)
        takes = OPERATORS[operator].takes
        missing = takes[len(arguments) :]
        if len(arguments) > len(takes) or not all(sort.endswith("?") for sort in missing):
            raise RuleError(f"{operator} takes ({', '.join(takes)})", operator)
        return Apply(operator, arguments + (None,) * len(missing))
