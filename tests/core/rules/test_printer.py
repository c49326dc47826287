from dataclasses import astuple

import pytest

from core.rules.printer import print_rule
from core.rules.syntax import parse_rules
from kb.seed import CODES, seed_rules

ODD = r"""
rule odd for things except name
  when (("a" | "b c")? ({Entity} {Number value="1 2"})):x !~of (({Concept}:y)?):z
  if x isnt ("d" | {Word text="e"} {Unit})
  then restrict(x, link({Relation for="#a" <urn:p>}, {Entity "say \"hi\""}))
  case "He said \"hi\"\\" reads "list(*)"
"""


@pytest.mark.parametrize("rules", [*map(seed_rules, CODES), parse_rules(ODD)])
def test_printed_rules_parse_back_to_the_same_rules(rules):
    again = parse_rules("\n".join(map(print_rule, rules)))
    assert list(map(astuple, again)) == list(map(astuple, rules))
