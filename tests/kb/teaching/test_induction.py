"""Learning from answers alone, on a small fleet. Made-up words keep these clear of the seed word lists."""

import pytest

from core.outcome import Answer, Choice
from kb.knowledge import Knowledge
from kb.store.database import open_database
from kb.teaching import Desk, Lesson, Preview, Readings, Rejected, State, rule_text
from tests.support.teaching import AUTHOR, School

NS = "https://example.org/fleet#"
PORTS = {"Brest": 3, "Cadiz": 9, "Dover": 5, "Genoa": 7, "Hull": 2}  # berths
SHIPS = {  # tonnage, crew, built in, calls at
    "Albatross": (900, 25, "Brest", "Cadiz"),
    "Beagle": (120, 40, "Brest", "Dover"),
    "Calypso": (640, 8, "Cadiz", "Dover"),
    "Dolphin": (450, 31, "Cadiz", "Brest"),
    "Erebus": (530, 5, "Dover", "Genoa"),
    "Fram": (80, 22, "Dover", "Cadiz"),
    "Genoa": (700, 17, "Genoa", "Brest"),
    "Hull": (300, 9, "Genoa", "Hull"),
    "Dover": (200, 3, "Hull", "Genoa"),
}
SCHEMA = """
@prefix : <https://example.org/fleet#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Ship rdfs:label "ship"@en, "tàu"@vi . :Port rdfs:label "port"@en, "cảng"@vi . :Buoy rdfs:label "buoy"@en .
:builtIn rdfs:label "built in"@en, "đóng tại"@vi . :callsAt rdfs:label "calls at"@en, "ghé"@vi .
:tonnage rdfs:label "tonnage"@en, "trọng tải"@vi . :crew rdfs:label "crew"@en, "thuỷ thủ"@vi .
:berths rdfs:label "berths"@en . :staff rdfs:label "staff"@en . :range rdfs:label "range"@en .
:b1 a :Buoy ; rdfs:label "Nab" ; :range 1 . :b2 a :Buoy ; rdfs:label "Nab" ; :range 2 .
:b3 a :Buoy ; rdfs:label "Owers" ; :range 3 . :b4 a :Buoy ; rdfs:label "Owers" ; :range 4 .
:b5 a :Buoy ; rdfs:label "Varne" ; :range 5 . :b6 a :Buoy ; rdfs:label "Varne" ; :range 6 .
"""


@pytest.fixture(scope="module")
def untaught(tmp_path_factory):
    lines = [
        f':port{name} a :Port ; rdfs:label "{name}" ; :berths {berths} ; :staff {1000 + berths} .'
        for name, berths in PORTS.items()
    ]
    lines += [
        f':{name} a :Ship ; rdfs:label "{name}" ; :tonnage {tons} ; :crew {crew} ; :staff {1900 + crew} ;'
        f" :builtIn :port{home} ; :callsAt :port{stop} ."
        for name, (tons, crew, home, stop) in SHIPS.items()
    ]
    path = tmp_path_factory.mktemp("fleet") / "fleet.ttl"
    path.write_text(SCHEMA + "\n".join(lines), "utf-8")
    return Knowledge.load(path)


def lesson(question, *answer):
    return Lesson(question, answer=tuple(NS + each if isinstance(each, str) else each for each in answer))


def answered(school, question):
    """None unless it is answered at once."""
    outcome = school.ask(question)
    if not isinstance(outcome, Answer):
        return None
    values = {row.value for result in outcome.results for row in result.rows}
    return {each.removeprefix(NS) if isinstance(each, str) else each for each in values}


VISITS = [lesson("which ships zorp Cadiz", "Albatross", "Fram"), lesson("how many ships zorp Brest", 2)]
HEAVY = [
    lesson("which blick ships call at Cadiz", "Albatross"),
    lesson("which blick ships call at Brest", "Genoa"),
    lesson("which blick ships were built in Dover", "Erebus"),
]


@pytest.mark.parametrize(
    ("lessons", "question", "expected"),
    [
        pytest.param(VISITS, "which ships zorp Dover", {"Beagle", "Calypso"}, id="relation"),
        pytest.param(
            [lesson("which zorp calls at Cadiz", "Albatross", "Fram"), lesson("how many zorp are there", 9)],
            "which zorp was built in Cadiz",
            {"Calypso", "Dolphin"},
            id="class",
        ),
        pytest.param(
            [lesson("what is the tonnage of Zorp", 640), lesson("what is the crew of Zorp", 8)],
            "which port was Zorp built in",
            {"portCadiz"},
            id="name",
        ),
        pytest.param(
            [lesson("zorp what is the crew of Fram", 22), lesson("zorp how many ports are there", 5)],
            "zorp what is the tonnage of Beagle",
            {120},
            id="filler",
        ),
        pytest.param(
            [
                lesson("which is the biggest ship", "Albatross"),
                lesson("which is the biggest ship built in Cadiz", "Calypso"),
            ],
            "which is the biggest ship that calls at Brest",
            {"Genoa"},
            id="measure",
        ),
        pytest.param(HEAVY, "how many blick ships are there", {4}, id="threshold"),
        pytest.param(
            [lesson("tàu lớn nào ghé Cadiz", "Albatross"), lesson("có bao nhiêu tàu lớn", 4)],
            "tàu lớn nào ghé Brest",
            {"Genoa"},
            id="threshold after its noun",
        ),
        pytest.param(
            [lesson("what is the staff of Genoa", 1007), lesson("what is the staff of Hull", 1002)],
            "what is the staff of Dover",
            {1005},
            id="class of a namesake",
        ),
        pytest.param(
            [lesson("what is the range of Nab", 1, 2), lesson("what is the range of Owers", 3, 4)],
            "what is the range of Varne",
            {5, 6},
            id="all namesakes",
        ),
        pytest.param(
            [
                lesson("list the ships of Cadiz", "Calypso", "Dolphin"),
                lesson("list the ships of Brest", "Albatross", "Beagle"),
            ],
            "list the ships of Dover",
            {"Erebus", "Fram"},
            id="unsaid relation",
        ),
        pytest.param(
            [
                lesson("which zorp were built in the blick Cadiz", "Calypso", "Dolphin"),
                lesson("how many zorp call at the blick Brest", 2),
                lesson("what is the crew of the zorp that call at the blick Cadiz", 25, 22),
            ],
            "which zorp were built in the blick Brest",
            {"Albatross", "Beagle"},
            id="two phrases at once",
        ),
    ],
)
async def test_a_meaning_serves_a_question_that_was_not_taught(school, lessons, question, expected):
    assert answered(school, question) != expected
    await school.learn_all(lessons, AUTHOR)
    assert answered(school, question) == expected


async def test_a_threshold_is_the_roundest_that_fits_and_keeps_to_its_class(school):
    await school.learn_all(HEAVY, AUTHOR)
    (entry,) = [each for each in await school.entries() if each.learnt]
    assert [tuple(gist) for gist in entry.learnt.gists] == [("blick", "ship: tonnage > 500")]
    assert answered(school, "list the blick ports") is None


async def test_an_adjective_with_a_threshold_still_ranks(school):
    before = school.ask("tàu nào có trọng tải lớn nhất").query
    await school.learn_all(
        [lesson("tàu lớn nào ghé Cadiz", "Albatross"), lesson("có bao nhiêu tàu lớn", 4)], AUTHOR
    )
    assert school.ask("tàu nào có trọng tải lớn nhất").query == before


async def test_a_tie_is_reported_and_not_learnt(school):
    (verdict,) = await school.learn_all([lesson("how many ships zorp Cadiz", 2)], AUTHOR)
    assert isinstance(verdict, Readings)
    assert len(verdict.options) > 1
    assert not await school.entries()


async def test_two_thresholds_that_give_the_same_answers_are_a_tie(school):
    lessons = [
        *HEAVY[1:],
        lesson("which blick ships call at Dover", "Calypso"),
    ]  # heavy, or with a small crew
    verdicts = await school.learn_all(lessons, AUTHOR)
    assert all(isinstance(each, Readings) for each in verdicts)


async def test_lessons_that_disagree_teach_nothing(school):
    lessons = [VISITS[0], lesson("which ships zorp Brest", "Albatross", "Beagle")]
    verdicts = await school.learn_all(lessons, AUTHOR)
    assert not any(isinstance(each, Preview) for each in verdicts)
    assert answered(school, "which ships zorp Dover") is None


async def test_empty_and_yes_no_answers_create_no_meaning(school):
    lessons = [lesson("which ports zorp Cadiz"), Lesson("does Fram zorp Cadiz", answer=(True,))]
    await school.learn_all(lessons, AUTHOR)
    assert not any(entry.learnt for entry in await school.entries())


async def test_a_light_word_gets_no_meaning_however_well_that_would_fit(school):
    lessons = [lesson("what is the staff of Genoa", 1007), lesson("what is the staff of Hull", 1002)]
    await school.learn_all(lessons, AUTHOR)
    phrases = [each.phrase for entry in await school.entries() for each in entry.learnt.synonyms]
    assert phrases == [""]  # a preference for ports, and not "of" as a word for them


async def test_an_alias_of_a_name_goes_to_the_language_that_it_gives(school):
    await school.teach(Lesson(alias="zorp", means="Calypso", language="en"))
    assert answered(school, "what is the crew of zorp") == {8}


async def test_one_lesson_makes_no_preference(school):
    await school.learn_all([lesson("what is the staff of Genoa", 1007)], AUTHOR)
    assert isinstance(school.ask("what is the staff of Dover"), Choice)


async def test_an_earlier_case_keeps_its_answer(school):
    await school.learn_all([lesson("which ships zorp Cadiz", "Albatross", "Fram")], AUTHOR)
    later = [
        lesson("which ships zorp Brest", "Albatross", "Beagle"),
        lesson("which ships zorp Dover", "Erebus", "Fram"),
    ]
    await school.learn_all(later, AUTHOR)
    assert answered(school, "which ships zorp Cadiz") == {"Albatross", "Fram"}


async def test_teaching_again_changes_nothing(school):
    await school.learn_all(HEAVY, AUTHOR)
    entries = await school.entries()
    verdicts = await school.learn_all([*HEAVY, Lesson("", answer=(1,))], AUTHOR)
    assert all(isinstance(each, Rejected) for each in verdicts)
    assert [each.why for each in verdicts] == ["duplicate"] * 3 + ["invalid"]
    assert await school.entries() == entries


async def test_what_is_learnt_is_exported_and_undone_like_any_lesson(school, tmp_path, untaught):
    namesakes = [lesson("what is the staff of Genoa", 1007), lesson("what is the staff of Hull", 1002)]
    await school.learn_all([*HEAVY, *namesakes], AUTHOR)
    questions = {"how many blick ships are there": {4}, "what is the staff of Dover": {1005}}
    async with open_database(tmp_path / "copy.sqlite3") as db:
        copy = School(Desk(db, untaught))
        await copy.do(copy.import_text(await school.export_text()))
        assert {each: answered(copy, each) for each in questions} == questions
    assert not await school.recheck()
    for entry in [each for each in await school.entries() if each.learnt]:
        assert rule_text(entry)
        await school.do(school.undo(entry.id))
        assert school.state(entry) is State.UNDONE
    assert [answered(school, each) for each in questions] == [None, None]
