"""A rule as data: a pattern, further conditions, a conclusion and the case that it was written for."""

from dataclasses import dataclass

from core.annotate.annotation import Constant

Features = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Test:
    """One segment with an annotation of this type and these features."""

    type: str
    features: Features = ()


@dataclass(frozen=True, slots=True)
class Mark:
    """Takes no segment: the light words before the next one have, or lack, this mark."""

    name: str
    present: bool = True


@dataclass(frozen=True, slots=True)
class Goal:
    """A span that the tree of this goal reads."""

    name: str


@dataclass(frozen=True, slots=True)
class Sequence:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple["Pattern", ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    part: "Pattern"
    sign: str  # ? * or +


@dataclass(frozen=True, slots=True)
class Labelled:
    part: "Pattern"
    label: str


Pattern = Test | Mark | Goal | Sequence | Choice | Repeat | Labelled


@dataclass(frozen=True, slots=True)
class Condition:
    """The paper's hasAnno: what a label covers holds, or `is` wholly, a match of the pattern."""

    label: str
    pattern: Pattern
    whole: bool = False
    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Variable:
    label: str


@dataclass(frozen=True, slots=True)
class Apply:
    operator: str
    arguments: tuple["Conclusion | None", ...]


Conclusion = Variable | Constant | Apply


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    name: str
    goal: str
    parent: str | None  # the rule that this is an exception to; None for the goal's default rule
    pattern: Pattern | None  # None: the parent's
    conditions: tuple[Condition, ...]
    conclusion: Conclusion | None  # None: the span is not read
    case: str = ""  # the cornerstone question
    after: str = ""  # the question before it, if it is a follow-up
    reads: str = ""  # its meaning, in the notation of core.notation
