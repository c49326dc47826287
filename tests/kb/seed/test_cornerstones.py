"""Every seed rule keeps the question that it was written for."""

import pytest

from core.notation import notation
from core.outcome import Answer, Question
from core.rules.printer import print_rule
from kb.knowledge import Knowledge
from kb.seed import CODES, seed_rules

RULES = [pytest.param(code, rule, id=f"{code}-{rule.name}") for code in CODES for rule in seed_rules(code)]


@pytest.fixture(scope="module")
def knowledge():
    return Knowledge.load(None)


@pytest.mark.parametrize(("code", "rule"), RULES)
def test_a_rule_fires_on_its_case_and_gives_the_recorded_meaning(knowledge, code, rule):
    context = knowledge.ask(Question(rule.after), staff=True).context if rule.after else None
    answer = knowledge.ask(Question(rule.case, context=context), staff=True)
    assert isinstance(answer, Answer)
    assert answer.language == code
    assert rule.name in {parse.node.rule.name for parse in answer.analysis.parse.walk()}
    assert notation(answer.query, short=True) == rule.reads


@pytest.mark.parametrize("code", CODES)
def test_no_seed_rule_names_a_term_of_one_ontology(code):
    assert [rule.name for rule in seed_rules(code) if "://" in print_rule(rule)] == []
