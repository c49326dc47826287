"""English on the bundled university, with the seed rules alone."""

import re

import pytest

from core.annotate.annotation import CONCEPT, ENTITY, RELATION
from core.mapping.world import Context
from core.notation import notation
from core.outcome import Answer, Choice, Question
from kb.knowledge import Knowledge
from kb.seed import en


@pytest.fixture(scope="module")
def knowledge():
    return Knowledge.load(None)


def values(answer):
    assert isinstance(answer, Answer)
    return [row.value for result in answer.results for row in result.rows]


def meaning(knowledge, text, context=None):
    outcome = knowledge.ask(Question(text, context=context), staff=True)
    assert isinstance(outcome, Answer), outcome
    assert outcome.language == "en"
    return notation(outcome.query, short=True)


@pytest.mark.parametrize(
    ("plain", "reworded"),
    [
        ("Who teaches Machine Learning?", "By whom is Machine Learning taught?"),
        ("Who teaches Machine Learning?", "hey whos teaching machine learning pls"),
        ("What is the email of Vo Quoc Huy?", "Could you send me Vo Quoc Huy's e-mail address?"),
        ("Which courses does Le Thi Mai teach?", "Please list the courses that are taught by Le Thi Mai."),
        ("Which major has the lowest tuition?", "What is the cheapest major?"),
        ("Which courses have at least 4 credits?", "courses with four credits or more"),
        ("Which courses start after 13:00?", "Which courses begin later than 1 p.m.?"),
        ("What are the instructions for Grade appeal?", "How can I appeal a grade?"),
        ("What are the instructions for Change of major?", "What are the steps for changing my major?"),
        ("Who is in K52 Information Security?", "Who belongs to K52 Information Security?"),
        ("What is the GPA of Ha Cam Tu?", "whats ha cam tu's gpa"),
        ("How many clubs are there?", "number of clubs"),
        ("Is Calculus 1 required for Calculus 2?", "Is Calculus 1 a prerequisite of Calculus 2?"),
    ],
)
def test_a_rewording_means_the_same(knowledge, plain, reworded):
    assert meaning(knowledge, reworded) == meaning(knowledge, plain)


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("Does Calculus 2 require Calculus 1?", True),
        ("Does Calculus 1 require Calculus 2?", False),
        ("Is Calculus 1 required for Calculus 2?", True),
        ("Is Calculus 2 required for Calculus 1?", False),
        ("Is Calculus 2 required by Calculus 1?", False),
        ("Do I need Calculus 1 before Calculus 2?", True),
        ("Do I need Calculus 2 before Calculus 1?", False),
    ],
)
def test_a_relation_between_like_things_keeps_its_direction(knowledge, question, holds):
    assert values(knowledge.ask(Question(question))) == [holds]


@pytest.mark.parametrize(
    ("first", "follow_up", "whole"),
    [
        ("Who teaches Calculus 1?", "what about Calculus 2?", "Who teaches Calculus 2?"),
        ("Who teaches Calculus 1?", "and Calculus 2?", "Who teaches Calculus 2?"),
        ("Who is the rector?", "his email", "What is the email of the rector?"),
        ("Who is the rector?", "where does he come from?", "What is the hometown of the rector?"),
        ("Who is the rector?", "and the phone number?", "What is the rector's phone number?"),
        ("Who teaches Calculus 1?", "how many credits is it?", "How many credits is Calculus 1?"),
        ("Who teaches Calculus 1?", "when is its exam?", "When is the Calculus 1 exam?"),
        ("Who teaches Calculus 1?", "where is that course held?", "Where is Calculus 1 held?"),
    ],
)
def test_a_follow_up_builds_on_the_last_answer(knowledge, first, follow_up, whole):
    last = knowledge.ask(Question(first), staff=True)
    context = Context(last.query, tuple(values(last)))
    expected = values(knowledge.ask(Question(whole), staff=True))
    assert expected
    assert values(knowledge.ask(Question(follow_up, context=context), staff=True)) == expected


def test_an_ordinal_picks_from_the_last_answer(knowledge):
    last = knowledge.ask(Question("List the clubs."))
    clubs = tuple(values(last))
    assert (
        meaning(knowledge, "the second one", Context(last.query, clubs))
        == f"define({clubs[1].split('#')[1]})"
    )


def test_my_class_is_asked_for(knowledge):
    outcome = knowledge.ask(Question("Who is the adviser of my class?"))
    assert isinstance(outcome, Choice)
    assert outcome.about_the_asker


@pytest.mark.parametrize(
    "question",
    [
        "How many female students are there?",
        "Which courses do I take?",
        "What is its tuition?",
        "How old is Vo Quoc Huy?",
        "Who teaches Quantum Biology?",
        "Why is Calculus 1 on Monday?",
    ],
)
def test_what_the_data_cannot_say_is_not_answered(knowledge, question):
    assert not isinstance(knowledge.ask(Question(question), staff=True), Answer)


@pytest.mark.parametrize(
    ("question", "titles"),
    [
        ("list all novels", {"red-harbour", "small-stars"}),
        ("Which novels cost less than 100k?", {"small-stars"}),
        ("What is the cheapest novel?", {"small-stars"}),
    ],
)
def test_a_category_in_a_sheet_names_its_members(tmp_path, question, titles):
    sheet = tmp_path / "books.csv"
    rows = [
        "Title,Genre,Price",
        "Red Harbour,Novel,120000",
        "Quiet Hills,Poetry,80000",
        "Small Stars,Novel,95000",
    ]
    sheet.write_text("\n".join(rows))
    found = values(Knowledge.load(sheet).ask(Question(question), staff=True))
    assert {re.split("[#/:]", iri)[-1] for iri in found} == titles


def test_the_tagger_tells_a_verb_from_a_noun_by_its_place():
    chunks = list(en.tag(["Which", "ships", "dock", "at", "Port", "Said"]))
    assert chunks == [(None, 1), (CONCEPT, 1), (RELATION, 1), (RELATION, 1), (ENTITY, 2)]


def test_degrees_keep_their_form():
    assert [en.lemma(word) for word in ("rivers", "taught", "larger", "largest")] == [
        "river",
        "teach",
        "larger",
        "largest",
    ]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Does any member of the Volunteer Club come from Ha Tinh?", True),
        ("Do four students receive the Excellent Student Scholarship?", True),
        (
            "Is Ta Quynh Chi a member of the Robotics Club and a recipient of the Young Talent Scholarship?",
            False,
        ),
        ("What is the total amount of the scholarships that Le Minh Anh receives?", 35_000_000),
    ],
)
def test_a_role_can_be_a_subject_a_predicate_or_a_total(knowledge, question, expected):
    assert values(knowledge.ask(Question(question), staff=True)) == [expected]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which room seats the most people?", "list(highest(a Room, capacity))"),
        ("On which day of the week is Optimization taught?", "list(^weekday(mon_ToiUu))"),
        ("Which students have a GPA of at least 3.8?", "list(gpa(>= 3.8) & a Student)"),
    ],
)
def test_a_spare_word_adds_no_relation(knowledge, question, expected):
    assert meaning(knowledge, question) == expected
