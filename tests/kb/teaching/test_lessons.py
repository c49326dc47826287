"""The lessons other than `rephrase`."""

from dataclasses import replace
from datetime import date

import pytest
from pyoxigraph import Literal, NamedNode, Quad, Store

from bot.answers import present
from core.outcome import Answer, Question
from core.rules.printer import print_rule
from kb.facts import Facts
from kb.knowledge import Knowledge
from kb.privacy import STAFF
from kb.seed import CODES, seed_rules
from kb.sources.data import Written as Row
from kb.taught.loading import train
from kb.taught.trees import grow
from kb.teaching import Contradiction, Disagreement, Lesson, Preview, Readings
from kb.teaching.batch import Batch
from kb.teaching.cases import holds, seed_cases, university

PARKING = Lesson("Em muốn làm vé gửi xe tháng thì đăng ký thế nào?", text="Gặp bác bảo vệ ở cổng sau.")
EMAIL = "email của Lê Thị Mai"


def values(school, question, **options):
    return present(school.ask(question, **options)).values


@pytest.mark.parametrize(
    ("means", "question", "plainly"),
    [
        ("Giải tích 1", "ai dạy wug", "ai dạy Giải tích 1"),
        ("học phí", "ngành nào có wug cao nhất", "ngành nào có học phí cao nhất"),
        ("bao nhiêu", "có wug khoa", "có bao nhiêu khoa"),
        ("vậy", "ai dạy Học máy wug", "ai dạy Học máy"),
        (
            "sinh viên có điểm trung bình từ 3.2",
            "có bao nhiêu wug quê ở Huế",
            "có bao nhiêu sinh viên có điểm trung bình từ 3.2 quê ở Huế",
        ),
        (
            "sinh viên có điểm trung bình từ 3.2",
            "wug nào quê ở Huế",
            "sinh viên nào có điểm trung bình từ 3.2 quê ở Huế",
        ),
        ("có điểm chuẩn trên 25", "ngành nào wug", "ngành nào có điểm chuẩn trên 25"),
    ],
)
async def test_an_alias_stands_for_a_term_or_a_description(school, means, question, plainly):
    await school.teach(Lesson(alias="wug", means=means))
    assert school.reads_alike(question, plainly)


@pytest.mark.parametrize(
    ("taught", "plainly"),
    [
        ("ai zorp môn {}", "ai dạy môn {}"),
        ("zorp của môn {}", "mã môn học của môn {}"),
        ("wug môn {} zorp blick", "ngày thi của môn {}"),
    ],
)
async def test_the_right_values_teach_the_reading(school, taught, plainly):
    names = present(school.ask(plainly.format("Giải tích 1"))).labels
    await school.teach(Lesson(taught.format("Giải tích 1"), answer=tuple(names)))
    assert values(school, taught.format("Học máy")) == values(school, plainly.format("Học máy")) != []


async def test_a_reading_that_only_adds_what_everyone_has_is_no_rival(school):
    await school.teach(Lesson("ai wug zup môn Học máy", answer=("Lê Thị Mai",)))
    assert school.reads_alike("ai wug zup môn Giải tích 1", "ai dạy môn Giải tích 1")


async def test_an_empty_answer_proves_no_reading(school):
    assert isinstance(await school.preview(Lesson("Lê Thị Mai zorp ai", answer=())), Readings)


async def test_values_that_no_reading_gives_are_not_learnt(school):
    assert (await school.preview(Lesson("zorp của Lê Thị Mai", answer=("xyzzy",)))).why == "no_reading"


async def test_a_wrong_fact_is_overridden_until_new_data_changes_it(school):
    (old,) = values(school, EMAIL)
    verdict = await school.preview(Lesson(EMAIL, answer=("mai@example.org",)))
    assert isinstance(verdict, Disagreement)
    entry = await school.teach(verdict.data_is_wrong)
    assert not entry.learnt
    assert values(school, EMAIL, staff=False) == ["mai@example.org"]
    await school.do(school.disable(entry.id))
    assert values(school, EMAIL) == [old]
    await school.do(school.enable(entry.id))

    facts, store = school.desk.knowledge.facts, Store()
    store.extend(quad for quad in facts.data.store if quad.object != Literal(old))
    store.add(Quad(*map(NamedNode, entry.lesson.fact[:2]), Literal("new@example.org")))
    school.desk.knowledge = replace(school.desk.knowledge, facts=facts.with_store(store))
    assert values(school, EMAIL) == ["new@example.org"]


@pytest.mark.parametrize(
    ("question", "given", "shown"),
    [("ai dạy Học máy", "Ngô Bá Học", "Ngô Bá Học"), ("Học máy có mấy tín chỉ", "9", "9")],
)
async def test_a_link_or_a_number_can_be_corrected(school, question, given, shown):
    await school.teach((await school.preview(Lesson(question, answer=(given,)))).data_is_wrong)
    assert present(school.ask(question)).labels == [shown]


async def test_a_written_answer_is_exact_then_recalled_under_no_students_wording(school):
    await school.teach(PARKING)
    await school.retrain()
    assert values(school, PARKING.question.upper().rstrip("?")) == [PARKING.text]
    loosely = "muốn làm vé gửi xe tháng thì đăng ký ra sao"
    assert present(school.ask(loosely)).options[0].label == PARKING.text
    assert present(school.ask(loosely, 0)).values == [PARKING.text]
    assert present(school.ask(loosely, 9)).status == "decline"


async def test_a_written_answer_can_be_edited_titled_and_expired(school):
    entry = await school.teach(PARKING)
    await school.retrain()
    await school.do(school.edit_written(entry.written, text="Đăng ký trên mạng.", title="Vé xe"))
    assert values(school, PARKING.question) == ["Đăng ký trên mạng."]
    assert present(school.ask("làm vé gửi xe tháng thì đăng ký ra sao")).options[0].label == "Vé xe"
    await school.do(school.expire_written(entry.written, date(2030, 1, 1)))
    assert values(school, PARKING.question, today=date(2030, 1, 1)) != []
    assert values(school, PARKING.question, today=date(2030, 1, 2)) == []


async def test_a_written_answer_says_nothing_about_other_names(school):
    await school.teach(Lesson("Học phí của ngành Khoa học máy tính là bao nhiêu?", text="Năm nay miễn."))
    await school.retrain()
    assert isinstance(school.ask("Học phí của ngành Vật lý kỹ thuật là bao nhiêu?"), Answer)
    assert len(present(school.ask("học phí ngành Khoa học máy tính bao nhiêu")).options) == 2


async def test_a_declined_question_is_not_answered_and_contradicts_a_written_answer(school):
    await school.teach(Lesson(EMAIL, decline=True))
    assert present(school.ask(EMAIL)).status == "decline"
    assert isinstance(await school.preview(Lesson(EMAIL, text="Hỏi văn phòng khoa.")), Contradiction)


def test_the_rows_of_a_sheet_are_written_answers(untaught):
    facts = untaught.facts.with_store(untaught.facts.data.store)
    facts.data.written = [Row(PARKING.question, PARKING.text, "faq.xlsx")]
    knowledge = replace(untaught, facts=facts)
    knowledge = replace(knowledge, recall=train(knowledge))
    assert present(knowledge.ask(Question(PARKING.question))).values == [PARKING.text]
    assert (
        present(knowledge.ask(Question("làm vé gửi xe tháng thì đăng ký ra sao"))).options[0].label
        == PARKING.question
    )


async def test_staff_only_values_stay_out_of_rules_and_are_pointed_out_in_texts(school):
    data = school.desk.knowledge.facts.data
    hiding = Facts(data, {"https://example.edu/university#studentId": STAFF}, bundled=True)
    school.desk.knowledge = replace(school.desk.knowledge, facts=hiding)
    (code,) = values(school, "mã sinh viên của Võ Quốc Huy")
    assert values(school, "mã sinh viên của Võ Quốc Huy", staff=False) == []
    rule = f'rule wug for things when "wug" then {{Entity "{code}"}}'
    assert (await school.preview(Lesson("wug", rule=rule))).why == "private"
    assert (await school.preview(Lesson("mã của Huy", text=f"Mã là {code}."))).private == (code,)


@pytest.mark.parametrize(
    ("case", "question"),
    [
        ("sinh viên nào có điểm trung bình cao nhất", "tại sao sinh viên Hà Nội có điểm trung bình cao nhất"),
        ("sinh viên nào không đăng ký Học máy", "sinh viên nữ nào không đăng ký ngành Khoa học máy tính"),
    ],
)
async def test_recall_offers_no_reading_with_other_names_than_the_questions(school, case, question):
    before = present(school.ask(question)).text
    await school.teach(Lesson(case, rephrase=case))
    await school.retrain()
    assert school.desk.knowledge.recall.model.suggest(question).options
    assert present(school.ask(question)).text == before


async def test_a_rule_for_a_follow_up_keeps_the_question_before_it(school, elsewhere):
    rule = 'rule a for things when "wug" then recalled(none) case "email của wug" after "ai dạy Học máy"'
    entry = await school.teach(Lesson(rule=rule))
    await elsewhere.do(elsewhere.import_text(await school.export_text()))
    for each in (school, elsewhere):
        assert each.desk.knowledge.notebook.live[0].case == entry.case
        context = each.ask("ai dạy Giải tích 1").context
        assert values(each, "email của wug", context=context) == values(each, "email của họ", context=context)
    assert entry.case.reading and entry.case.after == "ai dạy Học máy"


async def test_a_pending_lesson_amends_a_shared_written_answer_only_once_approved(school):
    await school.teach(replace(PARKING, title="Gửi xe"))
    again = replace(PARKING, question="Gửi xe ở đâu?", title="Vé xe", expires=date(2999, 1, 1))
    entry = await school.teach(again, pending=True)
    before = school.ask(PARKING.question).written
    await school.do(school.approve(entry.id))
    after = school.ask(PARKING.question).written
    assert [(each.title, each.expires) for each in (before, after)] == [
        ("Gửi xe", None),
        ("Vé xe", again.expires),
    ]


def test_the_seed_rules_as_lessons_build_trees_that_read_every_seed_case_the_same():
    engine, cases = university().staff, seed_cases()
    batch = Batch(replace(Knowledge.load(None), rules=grow(seeded=False), seeded=False), 0)
    cornerstones = {(rule.case, rule.after) for code in CODES for rule in seed_rules(code)}
    assert {(case.question, case.after) for case in cases} == cornerstones
    readings = {case.question: case.reading for case in cases[::100]}  # each one is replayed many times
    for code in CODES:
        for rule in seed_rules(code):
            verdict = batch.learn(
                Lesson(rule=print_rule(replace(rule, reads=readings.get(rule.case, ""))), language=code)
            )
            assert isinstance(verdict, Preview), (rule.name, verdict)
    assert [case.question for case in cases if not holds(case, engine, batch.knowledge.rules)] == []
