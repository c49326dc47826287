"""Seeded fuzzing: no text crashes the question pipeline or the rule parser. FUZZ_ROUNDS runs more."""

import contextlib
import json
import os
import random
from pathlib import Path

import pytest

from bot.answers import explain, present
from core.outcome import Choice, Question
from core.rules.syntax import RuleError, parse_rules
from core.rules.tree import RuleBase
from core.tuples import represent
from kb.seed import CODES, FOLDER, language, seed_rules
from tests.support.asking import ask, university

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
LINES = (Path(__file__).parents[1] / "data" / "university_questions.jsonl").read_text("utf-8").splitlines()
QUESTIONS = [json.loads(line)["question"] for line in LINES]
ODDITIES = [
    "\0",
    "\u200b",
    "\ud83d",
    "😭",
    '"',
    "\\",
    "<b>",
    "}",
    "#",
    "1e999",
    "-0",
    "99/99/9999",
    "9" * 60,
    "1,,2",
]


def mutated(text, spare, chance):
    words = text.split()
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randint(0, 2)] = chance.choices(spare, k=chance.randint(0, 2))
    return " ".join(words)


def shown_in_full(outcome):
    explain(outcome, staff=True)
    if outcome.analysis:
        represent(outcome.analysis)
    return present(outcome)


@pytest.mark.parametrize("code", CODES)
def test_any_question_gets_an_outcome(code):
    chance = random.Random(SEED)
    listed = [each.strip() for text in language(code).lists["words"].values() for each in text.split("|")]
    spare = listed + " ".join(QUESTIONS).split() + ODDITIES * 10
    starts = [rule.case for rule in seed_rules(code)] + QUESTIONS
    context = None
    for _ in range(ROUNDS):
        text = mutated(" ".join(chance.choices(starts, k=chance.choice([1, 1, 1, 2]))), spare, chance)
        outcome = ask(text, context=context)
        assert shown_in_full(outcome).lines, text
        if isinstance(outcome, Choice):
            outcome = ask(text, context=context, picks=(chance.randrange(len(outcome.options)),))
            assert shown_in_full(outcome).lines, text
        context = outcome.context


def test_texts_are_not_counted_for_as_if_they_were_things():
    assert shown_in_full(ask("Có bao nhiêu sinh viên học lớp K51 khoa học ra sao -0 viên Trong")).lines


@pytest.mark.parametrize(
    "unit", ["sinh viên của ", "môn tiên quyết của ", "Nam và ", "không ", "1 ", "a.", "of the "]
)
def test_a_long_repetitive_question_gets_an_outcome(unit):
    assert shown_in_full(ask((unit * 1000)[:990] + " Học máy")).lines


def test_any_rule_text_is_refused_or_usable():
    chance = random.Random(SEED)
    texts = [
        f"rule {each}"
        for path in sorted(FOLDER.glob("vi/*.rules"))
        for each in path.read_text("utf-8").split("\nrule ")[1:]
    ]
    spare = " ".join(texts).split() + ODDITIES
    usable = 0
    for _ in range(ROUNDS):
        text = mutated(chance.choice(texts).replace("rule ", "rule new-", 1), spare, chance)
        with contextlib.suppress(RuleError):
            rules = parse_rules(text)
            trees = {code: RuleBase([*rules, *seed_rules(code)] if code == "vi" else ()) for code in CODES}
            for rule in rules:
                assert shown_in_full(university().staff.ask(Question(rule.case), trees)).lines
            usable += 1
    assert usable
