"""Evaluation and attachment, on the tree of the paper's section 4.1 with stand-in conditions."""

import pytest

from core.annotate.annotation import Annotation
from core.annotate.segments import Segment
from core.rules.syntax import parse_rules
from core.rules.tree import RuleBase

# Each rule and the one that it is an exception to, in the order in which they were added.
PARENTS = {1: 0, 2: 1, 3: 1, 4: 1, 5: 3, 9: 1, 40: 5, 41: 5, 42: 40, 43: 40, 45: 40, 46: 5}


def rule(number, parent):
    name = f"r{parent}" if parent else "question"
    return parse_rules(f"rule r{number} for question except {name} when {{Entity}}:e then list(e)")[0]


@pytest.fixture
def rules():
    return RuleBase(rule(number, parent) for number, parent in PARENTS.items())


def evaluate(rules, satisfied):
    """The last rule to fire on a case that satisfies just these rules, and the evaluation path."""

    path = [0]

    def fire(node, *_):
        path.append(int(node.rule.name[1:]))
        return node if path[-1] in satisfied else None

    name = Segment.of(0, 1, {"Entity": [Annotation("Entity", 0, 1)]}, 0.0, frozenset())
    return rules.nodes["question"].conclude((name,), fire, None)[0], path


def test_the_path_goes_on_past_the_last_rule_to_fire(rules):
    last, path = evaluate(rules, {1, 3, 5, 40})
    assert (last.rule.name, path) == ("r40", [0, 1, 2, 3, 5, 40, 42, 43, 45])


def test_a_rule_that_fires_hides_its_false_edge(rules):
    last, path = evaluate(rules, {1, 2, 3, 5})
    assert (last.rule.name, path) == ("r2", [0, 1, 2])


def test_the_default_rule_concludes_when_no_other_fires(rules):
    last, path = evaluate(rules, {40})
    assert (last.rule.name, last.rule.conclusion, path) == ("question", None, [0, 1])


@pytest.mark.parametrize(
    ("satisfied", "edge", "last_evaluated"), [({1, 2}, "except", "r2"), ({1, 3, 5, 40}, "false", "r45")]
)
def test_a_new_rule_hangs_from_the_last_node_evaluated(rules, satisfied, edge, last_evaluated):
    fired, _ = evaluate(rules, satisfied)
    node = rules.add(rule(99, int(fired.rule.name[1:])))
    assert node.edge == (edge, rules.nodes[last_evaluated])
    assert evaluate(rules, satisfied | {99})[0] is node


def test_layers_are_the_papers(rules):
    layers = {number: rules.nodes[f"r{number}"].layer for number in (1, 2, 9, 5, 40, 46, 45)}
    assert layers == {1: 1, 2: 2, 9: 2, 5: 3, 40: 4, 46: 4, 45: 5}
