"""The rule language: what its constructs do, and where its errors point."""

import pytest

from core.notation import notation
from core.outcome import Answer, Question
from core.rules.syntax import RuleError, parse_rules
from core.rules.tree import RuleBase
from kb.seed import CODES, seed_rules
from tests.support.asking import UNIVERSITY, reading, university


def reading_with(text, question):
    rules = {code: RuleBase(seed_rules(code)) for code in CODES}
    for rule in parse_rules(text):
        rules["vi"].add(rule)
    outcome = university().staff.ask(Question(question), rules)
    return notation(outcome.query, short=True) if isinstance(outcome, Answer) else None


BOTTOM = f"""
rule bottom-of for modifier
  when "lẹt đẹt" ("nhất" | "cuối")? <things>:group
  then most({{Adjective order=low}}, {{Relation <{UNIVERSITY}gpa>}}, group)
"""


@pytest.mark.parametrize("words", ["lẹt đẹt", "lẹt đẹt nhất", "let det cuoi"])
def test_a_rule_serves_inside_longer_questions(words):
    assert reading_with(BOTTOM, f"email của sinh viên {words} lớp K50 KHMT") == reading(
        "email của sinh viên có điểm trung bình thấp nhất lớp K50 KHMT"
    )


def test_an_exception_inherits_its_parents_pattern_and_labels():
    exception = "rule counting for question except listing if t is {Concept} then count(t)"
    assert reading_with(exception, "Liệt kê các học bổng") == "count(a Scholarship)"
    assert reading_with(exception, "Ai dạy Học máy?") == reading("Ai dạy Học máy?")


def test_an_exception_may_conclude_nothing():
    stop = "rule stop for question except listing if t is {Concept} then none"
    assert reading_with(stop, "Liệt kê các học bổng") is None


@pytest.mark.parametrize(
    ("text", "place", "problem"),
    [
        ("rule a for things\n  when {Entity:e\n  then e", (2, 15), "expected"),
        ("rule a for sentences when {Entity}:e then e", (1, 12), "not a goal"),
        ("rule a for things when {Entity}:e\nthen invent(e)", (2, 6), "no operator 'invent'"),
        ("rule a for things when {Entity}:e then restrict(e)", (1, 40), "restrict takes"),
        ("rule a for things when {Entity}:e then which(f)", (1, 46), "no label 'f'"),
        ("rule a for things when <question>:q then which(q)", (1, 42), "needs things, not question"),
        ("rule a for things when <things>+:t then t", (1, 32), "cannot repeat a goal"),
        ("rule a for things then none", (1, 6), "needs `when`"),
        ("rule a for things when " + "(" * 40 + "{Entity}" + ")" * 40 + " then none", (1, 48), "nest"),
    ],
)
def test_an_error_points_at_its_place(text, place, problem):
    with pytest.raises(RuleError, match=problem) as raised:
        RuleBase(parse_rules(text))
    assert (raised.value.line, raised.value.column) == place


def test_a_name_is_used_once_and_a_parent_must_exist():
    rule = "rule a for things when {Entity}:e then e\n"
    with pytest.raises(RuleError, match="already a rule"):
        RuleBase(parse_rules(rule * 2))
    with pytest.raises(RuleError, match="no rule 'b'"):
        RuleBase(parse_rules("rule a for things except b then none"))
