"""However a query is planned, it gives what plain set arithmetic gives."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pyoxigraph import Quad, RdfFormat, Store

from benchmarks.questions import questions
from benchmarks.university import BASE, University
from bot.answers import present
from core.answer.evaluate import Evaluator
from core.meaning import ANYTHING, Kind, Named, Not, Ranked, Related, Step, Things, Values, all_of
from core.ontology.graph import Ontology
from core.outcome import Question
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.sources import Data

STUDENT = Kind(BASE + "Student")
MARK = (Step(BASE + "mark"),)


@pytest.fixture(scope="module")
def university():
    return University(12_000)


@pytest.fixture(scope="module")
def facts(university):
    store = Store()
    store.extend(Quad(*triple) for triple in university.triples)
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


def graded(*extra):
    """600 students with the marks 0, 0.5 ... 9.5, all but the best in class A. Gives a set's numbers."""
    lines = [f":s{n} a :Student; :mark {n % 20 / 2}; :in :{'AB'[n % 20 > 17]} ." for n in range(600)]
    store = Store()
    store.load(
        "\n".join([f"@prefix : <{BASE}> . :A a :Class . :B a :Class .", *lines, *extra]), RdfFormat.TURTLE
    )
    evaluator = Evaluator(Ontology(store), "vi")
    return lambda meaning: {iri.removeprefix(BASE) for iri in evaluator.members(meaning)}


def with_marks(*marks):
    return {f"s{n}" for n in range(600) if n % 20 / 2 in marks}


@pytest.mark.parametrize("extra", ["", ':s0 :mark "absent" .'], ids=["in order", "searched"])
def test_shared_numbers_are_bounded_and_ranked(extra):
    members, in_a = graded(extra), Related((Step(BASE + "in"),), Things((BASE + "A",)))
    assert members(Related(MARK, Values(">", 8.5))) == with_marks(9, 9.5)
    assert members(Related(MARK, all_of(Values(">=", 1), Values("<", 2)))) == with_marks(1, 1.5)
    assert members(Related(MARK, Values(">", 10))) == set()
    assert members(all_of(in_a, Related(MARK, Values(">=", 8.5)))) == with_marks(8.5)
    assert members(Ranked(STUDENT, MARK, highest=True)) == with_marks(9.5)
    assert members(Ranked(STUDENT, MARK, highest=False, place=2)) == with_marks(0.5)
    assert members(Ranked(STUDENT, MARK, highest=True, top=31)) == with_marks(9, 9.5)
    assert members(Ranked(in_a, MARK, highest=True)) == with_marks(8.5)


def test_a_thing_of_no_class_is_not_ranked_among_students():
    members = graded(":stray :mark 11 .")
    assert members(Ranked(STUDENT, MARK, highest=True)) == with_marks(9.5)
    assert members(Ranked(ANYTHING, MARK, highest=True)) == {"stray"}
