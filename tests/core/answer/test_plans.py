"""However a query is planned, it gives what plain set arithmetic gives."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pyoxigraph import Literal, NamedNode, Quad, Store

from benchmarks.questions import questions
from benchmarks.university import BASE, University
from bot.answers import present
from core.answer.evaluate import Evaluator
from core.meaning import ANYTHING, Kind, Named, Not, Ranked, Related, Step, Things, all_of
from core.outcome import Question
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.sources import Data

STUDENT = Kind(BASE + "Student")


@pytest.fixture(scope="module")
def university():
    return University(12_000)


@pytest.fixture(scope="module")
def facts(university):
    store = Store()
    store.extend(Quad(*triple) for triple in university.triples)
    store.add(Quad(NamedNode(BASE + "stray"), NamedNode(BASE + "gpa"), Literal(9)))
    return Facts(Data(store))


@pytest.fixture
def members(facts):
    return lambda meaning: set(Evaluator(facts.staff.ontology, "vi").members(meaning))


def test_generated_questions_are_answered_rightly_from_several_threads(university, facts):
    knowledge = replace(Knowledge.load(None), facts=facts)

    def answer(asked):
        question = Question(asked.text, prefer=frozenset(asked.meant))
        return asked.text, set(present(knowledge.ask(question, staff=True)).values)

    asked = questions(university, each=2)
    with ThreadPoolExecutor(4) as pool:
        assert dict(pool.map(answer, asked)) == {each.text: each.answer for each in asked}


def test_long_lists_are_intersected_and_subtracted(university, members):
    students = university.members("Student", "PhDStudent")
    first, second = Things(tuple(students[:400])), Things(tuple(students[300:]))
    assert members(all_of(first, second)) == set(students[300:400])
    assert members(all_of(STUDENT, Not(first))) == set(students[400:])
    classes = Related((Step(BASE + "studiesIn", forward=False),), all_of(first, Not(second)))
    assert members(classes) == university.values("studiesIn", *students[:300])


def test_many_namesakes_are_narrowed_by_a_description(university, members):
    namesakes = university.members("Student")[::2]
    group = university.members("StudentClass")[-1]
    described = all_of(
        Named(tuple(namesakes), (0, 1)), Related((Step(BASE + "studiesIn"),), Things((group,)))
    )
    assert members(described) == university.owners("studiesIn", group) & set(namesakes)


def test_a_thing_of_no_class_is_not_ranked_among_students(university, members):
    gpa = (Step(BASE + "gpa"),)
    best = max(university.values("gpa", *university.members("Student")))
    assert members(Ranked(STUDENT, gpa, highest=True)) == university.owners("gpa", best)
    assert members(Ranked(ANYTHING, gpa, highest=True)) == {BASE + "stray"}
