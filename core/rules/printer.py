"""Rules -> rule text that parses back to the same rules."""

import json
import re

from core.annotate.annotation import WORD, Constant
from core.rules.rule import (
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

_BARE_VALUE = re.compile(r'[^\s{}"#<][^\s{}"]*')
_TIGHTNESS = {Choice: 0, Sequence: 1, Labelled: 2, Repeat: 3}
_ITEM = 4


def print_rule(rule: Rule) -> str:
    lines = [f"rule {rule.name} for {rule.goal}" + (f" except {rule.parent}" if rule.parent else "")]
    if rule.pattern:
        lines.append(f"when {print_pattern(rule.pattern)}")
    lines += map(print_condition, rule.conditions)
    lines.append(f"then {print_conclusion(rule.conclusion)}")
    texts = {"case": rule.case, "after": rule.after, "reads": rule.reads} if rule.case else {}
    lines += [f"{keyword} {_quoted(text)}" for keyword, text in texts.items() if text]
    return "\n  ".join(lines)


def print_pattern(pattern: Pattern, tightness: int = 0) -> str:
    """In brackets if it binds less tightly than its place needs."""
    if _TIGHTNESS.get(type(pattern), _ITEM) < tightness:
        return f"({print_pattern(pattern)})"
    match pattern:
        case Test(kind, (("text", text),)) if kind == WORD:
            return _quoted(text)
        case Test(kind, features):
            return "{" + " ".join([kind, *_features(features)]) + "}"
        case Mark(name, present):
            return f"{'' if present else '!'}~{name}"
        case Goal(name):
            return f"<{name}>"
        case Choice(options):
            return " | ".join(print_pattern(option, _TIGHTNESS[Sequence]) for option in options)
        case Sequence(parts):
            return " ".join(print_pattern(part, _TIGHTNESS[Labelled]) for part in parts)
        case Labelled(part, label):
            return f"{print_pattern(part, _TIGHTNESS[Repeat])}:{label}"
        case Repeat(part, sign):
            return print_pattern(part, _ITEM) + sign
    raise TypeError(pattern)


def print_condition(condition: Condition) -> str:
    verb = (("lacks", "has"), ("isnt", "is"))[condition.whole][condition.wanted]
    return f"if {condition.label} {verb} {print_pattern(condition.pattern, _ITEM)}"


def print_conclusion(conclusion: Conclusion | None) -> str:
    if conclusion is None:
        return "none"
    if isinstance(conclusion, Variable):
        return str(conclusion.label)
    if isinstance(conclusion, Constant):
        nodes = [iri if iri.startswith('"') else f"<{iri}>" for iri in conclusion.iris]
        # A text value's language or datatype has no place in the rule language.
        nodes = [node[: node.rindex('"') + 1] if node.startswith('"') else node for node in nodes]
        return "{" + " ".join([conclusion.type, *_features(conclusion.features), *nodes]) + "}"
    arguments = list(conclusion.arguments)
    while len(arguments) > 1 and arguments[-1] is None:
        arguments.pop()
    return f"{conclusion.operator}({', '.join(map(print_conclusion, arguments))})"


def _features(features: Features) -> list[str]:
    return [f"{name}={value if _BARE_VALUE.fullmatch(value) else _quoted(value)}" for name, value in features]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
