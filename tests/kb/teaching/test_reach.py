import pytest

from kb.taught.trees import extended
from kb.teaching import Learnt, Lesson
from kb.teaching.cases import holds, seed_cases, university
from kb.teaching.preview import preview

GREEDY = [
    "rule a for things except restricted when {Concept}:c {Which} {Relation}+ <things> then c",
    'rule a for things when "sinh viên" then {Concept kind=person}',
    "rule a for things except restricted when <things>:a <things>:b if b is ({Relation}+ {Entity}) then a",
    "rule a for things except restricted when <things>:a <things>:b if b has ({Number} | {Most}) then a",
]


@pytest.mark.parametrize("text", GREEDY)
def test_the_index_leaves_out_no_case_that_a_rule_changes(text):
    learnt, bundled = Learnt("vi", text), university()
    trees, cases = extended(bundled.rules, learnt), seed_cases()[:100]
    changed = {case for case in cases if not holds(case, bundled.staff, trees)}
    assert set() < changed <= set(seed_cases(learnt))
    assert not set(cases) <= set(seed_cases(learnt))


def test_a_rule_that_changes_a_seed_case_is_a_contradiction(untaught):
    verdict = preview(untaught, Lesson("sinh viên nào quê ở Huế", rule=GREEDY[0]))
    assert verdict.clashes and all(clash.entry is None for clash in verdict.clashes)
