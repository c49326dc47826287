"""Single Classification Ripple Down Rules: a tree for each goal, and the one way to add a rule."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from typing import TypeVar

from lark import Token

from core.annotate.annotation import WORD, Constant
from core.annotate.phrasebook import Overlay, Phrasebook
from core.expression import AMOUNT, GOALS, MODIFIER, OPERATORS, QUESTION, THINGS, VALUE
from core.preferences import PREFERENCES
from core.rules.conclusions import Builder, compile_conclusion
from core.rules.matcher import Captures, Match, Matcher, Segments, compile_pattern, length_of, required_by
from core.rules.rule import Apply, Conclusion, Goal, Labelled, Pattern, Rule, Test, Variable
from core.rules.syntax import RuleError, patterns_in
from core.text import tokenise

Result = TypeVar("Result")
MOST_REMEMBERED = 4000  # shapes, for one node
LONGEST_REMEMBERED = 10  # segments
UNMISTAKABLE_PHRASE = 3  # tokens
_ALSO_SERVES_AS = {
    "term": (THINGS, VALUE, MODIFIER),
    VALUE: (THINGS, MODIFIER),
    THINGS: (MODIFIER,),
    AMOUNT: (QUESTION,),
}


@dataclass(eq=False)
class Node:
    """A rule in its place. Its first exception hangs by the except edge, each next one by a false edge."""

    rule: Rule
    parent: "Node | None" = None
    exceptions: list["Node"] = field(default_factory=list)
    position: int = 0  # among its parent's exceptions
    pattern: Pattern | None = None  # the rule's own, or the one that it inherits
    sorts: dict[str, str] = field(default_factory=dict)  # what each label, its own or inherited, holds
    matcher: Matcher | None = None
    conditions: tuple[Matcher, ...] = ()
    conclusion: Builder | None = None
    length: tuple[int, float] = (0, 0)
    needs: frozenset[str] = frozenset()  # annotation types and quoted phrases
    _by_phrase: dict[str | None, list["Node"]] = field(default_factory=dict)
    _by_shape: dict[tuple[str, ...], list[tuple["Node", list[Match]]]] = field(default_factory=dict)

    @property
    def layer(self) -> int:
        return self.parent.layer + 1 if self.parent else 0

    @property
    def edge(self) -> tuple[str, "Node"] | None:
        """How the node hangs in the paper's binary tree: "except" or "false", and from which node."""
        if self.parent is None:
            return None
        return (
            ("false", self.parent.exceptions[self.position - 1]) if self.position else ("except", self.parent)
        )

    def matches(self, segments: Segments) -> list[Match]:
        """The ways in which the rule's pattern and conditions hold of the whole span."""
        assert self.matcher
        found: list[Captures] = []
        self.matcher(segments, 0, (), found)
        return [Match.of(each) for each in dict.fromkeys(found) if self._satisfies(each, segments)]

    def matching(self, segments: Segments) -> list[tuple["Node", list[Match]]]:
        """The exceptions that match the span, in order. Spans of one shape match alike."""
        shape = tuple([segment.shape for segment in segments])
        if (known := self._by_shape.get(shape)) is None:
            known = [
                (node, found) for node in self._candidates(segments) if (found := node.matches(segments))
            ]
            if len(self._by_shape) >= MOST_REMEMBERED:
                self._by_shape.clear()
            if len(shape) <= LONGEST_REMEMBERED:
                self._by_shape[shape] = known
        return known

    def conclude(
        self,
        segments: Segments,
        fire: Callable[["Node", list[Match], Segments, Result], Result | None],
        result: Result,
    ) -> tuple["Node", Result]:
        """The last node to fire below this one, and what it gave. `fire` gets its parent's result."""
        for node, matches in self.matching(segments) if self.exceptions else ():
            if (fired := fire(node, matches, segments, result)) is not None:
                return node.conclude(segments, fire, fired)
        return self, result

    def lineage(self) -> list["Node"]:
        """The nodes that fire when this one concludes, from the default rule down."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def attach(self, node: "Node") -> None:
        node.position = len(self.exceptions)
        self.exceptions.append(node)
        self._by_shape.clear()
        phrase = max((need for need in node.needs if need.startswith('"')), key=len, default=None)
        self._by_phrase.setdefault(phrase, []).append(node)

    def __iter__(self) -> Iterator["Node"]:
        yield self
        for exception in self.exceptions:
            yield from exception

    def _candidates(self, segments: Segments) -> list["Node"]:
        """Those that quote a phrase are looked up by it, so thousands of taught rules cost nothing."""
        present, size = {kind for segment in segments for kind in segment.annotations}, len(segments)
        nodes = self._by_phrase.get(None, [])
        if WORD in present:
            phrases = {
                f'"{word.features["text"]}' for each in segments for word in each.annotations.get(WORD, ())
            }
            quoting = [node for phrase in phrases for node in self._by_phrase.get(phrase, ())]
            nodes, present = sorted(nodes + quoting, key=lambda node: node.position), present | phrases
        return [node for node in nodes if node.needs <= present and node.length[0] <= size <= node.length[1]]

    def _satisfies(self, match: Captures, segments: Segments) -> bool:
        for condition, matcher in zip(self.rule.conditions, self.conditions, strict=True):
            captures = [capture for capture in match if condition.label in capture.labels]
            covered = segments[captures[0].start : captures[-1].end] if captures else ()
            found: list[Captures] = []
            for start in range(1 if condition.whole else len(covered)):
                matcher(covered, start, (), found)
            if bool(found) != condition.wanted:
                return False
        return True


class RuleBase:
    """One language's trees. Each starts as a default rule, named after its goal, that concludes nothing."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self.nodes = {goal: Node(Rule(goal, goal, None, None, (), None)) for goal in GOALS}
        self.phrases = Phrasebook[Constant]()
        self.preferences: tuple[Constant, ...] = ()
        for rule in rules:
            self.add(rule)

    @property
    def rules(self) -> list[Rule]:
        """All but the default rules, in the order in which they were added."""
        return [node.rule for node in self.nodes.values() if node.parent]

    def copy(self, goals: Set[str]) -> "RuleBase":
        """One that can take synonyms, and rules for these goals, without changing this one."""
        twin = RuleBase()
        twin.phrases, twin.preferences = Overlay(self.phrases), self.preferences
        for name, node in self.nodes.items():
            if node.rule.goal not in goals:
                twin.nodes[name] = node
            elif node.parent:
                parent = twin.nodes[node.parent.rule.name]
                twin.nodes[name] = replace(node, parent=parent, exceptions=[], _by_phrase={}, _by_shape={})
                parent.attach(twin.nodes[name])
        return twin

    def add(self, rule: Rule) -> Node:
        """Hang the rule from the last node evaluated for a case that its parent concludes."""
        parent = self.nodes.get(rule.parent or rule.goal)
        if rule.name in self.nodes:
            raise RuleError(f"there is already a rule called {rule.name!r}")
        if parent is None or parent.rule.goal != rule.goal:
            raise RuleError(f"rule {rule.name!r}: there is no rule {rule.parent!r} for {rule.goal}")
        pattern = rule.pattern or parent.pattern
        if pattern is None:
            raise RuleError(f"rule {rule.name!r} needs `when`")
        sorts = parent.sorts | _label_sorts(pattern)
        for condition in rule.conditions:
            _sort_of(Variable(condition.label), _label_sorts(pattern))
        _expect(rule.goal + "?", rule.conclusion, sorts, rule.name)
        tests = required_by(pattern)
        node = Node(
            rule,
            parent,
            pattern=pattern,
            sorts=sorts,
            matcher=compile_pattern(pattern),
            conditions=tuple(
                compile_pattern(each.pattern, to_the_end=each.whole) for each in rule.conditions
            ),
            conclusion=compile_conclusion(rule.conclusion, rule.goal) if rule.conclusion else None,
            length=length_of(pattern),
            needs=frozenset([test.type for test in tests] + [f'"{text}' for text in _phrases(tests)]),
        )
        parent.attach(node)
        self.nodes[rule.name] = node
        for each in (pattern, *(condition.pattern for condition in rule.conditions)):
            for text in _phrases(patterns_in(each)):
                self._add_phrase(text, Constant(WORD, (("text", text),)))
        return node

    def add_synonym(self, phrase: str, meaning: Constant) -> None:
        """Have the phrase annotated so, beside whatever else it may mean. A preference needs no phrase."""
        if meaning.type in PREFERENCES:
            self.preferences += (meaning,)
        else:
            self._add_phrase(phrase, meaning)

    def _add_phrase(self, text: str, meaning: Constant) -> None:
        """A long phrase that was taught without diacritics is found with them too."""
        tokens = tokenise(text)
        bare = len(tokens) >= UNMISTAKABLE_PHRASE and not any(token.marks for token in tokens)
        self.phrases.add(tokens, meaning, any_marks=bare)


def _phrases(patterns: Iterable[Pattern]) -> list[str]:
    tests = [each for each in patterns if isinstance(each, Test) and each.type == WORD]
    return [text for test in tests for name, text in test.features if name == "text" and tokenise(text)]


def _label_sorts(pattern: Pattern) -> dict[str, str]:
    """A label on a goal holds what that goal gives; any other holds a term."""
    sorts = {}
    for part in patterns_in(pattern):
        if isinstance(part, Labelled):
            goals = [each.name for each in patterns_in(part.part) if isinstance(each, Goal)]
            sorts[part.label] = goals[0] if goals else "term"
    return sorts


def _sort_of(conclusion: Conclusion, sorts: dict[str, str]) -> str:
    if isinstance(conclusion, Variable):
        if conclusion.label not in sorts:
            raise RuleError(f"the pattern has no label {str(conclusion.label)!r}", _place(conclusion.label))
        return sorts[conclusion.label]
    if isinstance(conclusion, Apply):
        signature = OPERATORS[conclusion.operator]
        for wanted, argument in zip(signature.takes, conclusion.arguments, strict=True):
            _expect(wanted, argument, sorts, conclusion.operator)
        return signature.gives
    return "term"


def _expect(wanted: str, conclusion: Conclusion | None, sorts: dict[str, str], owner: str) -> None:
    sort = "none" if conclusion is None else _sort_of(conclusion, sorts)
    optional = sort == "none" and wanted.endswith("?")
    if not optional and wanted.rstrip("?") not in (sort, *_ALSO_SERVES_AS.get(sort, ())):
        raise RuleError(f"{owner} needs {wanted.rstrip('?')}, not {sort}", _place(owner))


def _place(name: str) -> Token | None:
    return name if isinstance(name, Token) else None
