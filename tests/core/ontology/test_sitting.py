import pytest

from core import engine
from core.ontology.sitting import OutOfTimeError, sitting
from core.outcome import Answer, Question, Reason
from kb.knowledge import Knowledge

QUERY = "SELECT ?x { ?x a ?class } LIMIT 3"


@pytest.fixture(scope="module")
def knowledge():
    return Knowledge.load(None)


def test_a_query_is_remembered_for_one_question_only(knowledge):
    select = knowledge.facts.staff.ontology.select
    with sitting(60) as queries:
        rows = select(QUERY)
        queries.seconds_left = 0
        assert select(QUERY) is rows
        with pytest.raises(OutOfTimeError):
            select(f"{QUERY} OFFSET 1")
    assert select(QUERY) is not rows


def test_the_limit_is_on_weighing_readings_and_not_on_answering(knowledge, monkeypatch):
    monkeypatch.setattr(engine, "MOST_READING_SECONDS", 0)
    narrowed = knowledge.ask(Question("Email của Nguyễn Văn Nam lớp K51 Điện tử viễn thông"), staff=True)
    assert narrowed.reason is Reason.TOO_COMPLEX
    assert isinstance(knowledge.ask(Question("Liệt kê các học bổng"), staff=True), Answer)
