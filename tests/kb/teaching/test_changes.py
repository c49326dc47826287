import random
import sqlite3
import time
from dataclasses import replace

import pytest

from bot.answers import present
from core.errors import InputError
from core.outcome import Question
from core.rules.printer import print_rule
from core.rules.syntax import parse_rules
from kb.facts import Facts
from kb.seed import seed_rules
from kb.store.database import Statement
from kb.taught import trees
from kb.teaching import Contradiction, Desk, Entry, Lesson, Preview, StalePlanError, State
from kb.teaching.cases import holds, reading_of
from ontologies import UNIVERSITY
from tests.support.teaching import AUTHOR, LOWEST, SKIPS, TEACHES, School

WRITTEN = Lesson("Gửi xe ở đâu?", text='Ở "cổng sau".\n\x7f\\')
POOL = [
    TEACHES,
    SKIPS,
    LOWEST,
    WRITTEN,
    Lesson("Gửi xe ở đâu?", decline=True),
    Lesson("ai zorp môn Giải tích 1", rephrase="ai dạy môn Giải tích 1"),
    Lesson("ai zorp môn Giải tích 1", rephrase="ai đăng ký môn Giải tích 1"),
    Lesson("zorp của Lê Thị Mai", rephrase="email của Lê Thị Mai"),
    Lesson("zorp của Ngô Bá Học", rephrase="số điện thoại của Ngô Bá Học"),
    Lesson(alias="wug", means="môn Học máy"),
    Lesson(alias="wug", means="Giải tích 1"),
    Lesson("ai zorp wug", rephrase="ai dạy Học máy"),
    Lesson("cao nhất học phí là ngành nào", rephrase="ngành nào có học phí cao nhất"),
]


def tree_of(school):
    return [print_rule(rule) for rule in school.desk.knowledge.rules["vi"].rules]


@pytest.mark.parametrize("seed", range(4))
async def test_every_live_case_keeps_its_reading_and_an_export_gives_the_same_tree(school, elsewhere, seed):
    dice = random.Random(seed)
    for _ in range(16):
        entries = await school.entries()
        if entries and dice.random() < 0.45:
            change = dice.choice([school.disable, school.enable, school.enable, school.undo])
            try:
                await school.do(change(dice.choice(entries).id))
            except InputError as error:
                assert "teach it anew" in str(error)
        else:
            verdict = await school.preview(replace(dice.choice(POOL), overrule=dice.random() < 0.5))
            if isinstance(shown := getattr(verdict, "case_only", None) or verdict, Preview):
                await school.commit(shown, AUTHOR)
        knowledge = school.desk.knowledge
        cases = [entry.case for entry in knowledge.notebook.live if entry.case and entry.case.reading]
        assert [case.question for case in cases if not holds(case, knowledge.staff, knowledge.rules)] == []
    text = await school.export_text()
    await elsewhere.do(elsewhere.import_text(text))
    assert (tree_of(elsewhere), await elsewhere.export_text()) == (tree_of(school), text)
    assert not await elsewhere.import_text(text)


async def test_disabling_takes_exceptions_and_dependants_along_and_keeps_siblings(school):
    parent, sibling = await school.teach(SKIPS), await school.teach(LOWEST)
    rule = (
        f"rule but for modifier except {parent.learnt.rules[0].name} if x has {{Concept}} then link(none, x)"
    )
    exception = await school.teach(Lesson("sinh viên nào blick môn học nào", rule=rule))
    plan = await school.disable(parent.id)
    assert [entry.id for entry in plan.entries] == [parent.id, exception.id]
    assert present(plan.effects[0].before).status == "answer" != present(plan.effects[0].after).status
    assert school.state(parent) is State.LIVE  # it was only a dry run
    await school.apply(plan, AUTHOR)
    assert [school.state(each) for each in (parent, exception, sibling)] == ["disabled", "disabled", "live"]
    await school.do(school.enable(parent.id))
    assert school.state(exception) is State.LIVE


async def test_a_stale_preview_is_checked_again_and_a_stale_plan_refused(school):
    first, unrelated, twin = [await school.preview(each) for each in (TEACHES, SKIPS, TEACHES)]
    rival = await school.preview(replace(TEACHES, rephrase="ai đăng ký môn Học máy"))
    entry = await school.commit(first, AUTHOR)
    plan = await school.disable(entry.id)
    assert isinstance(await school.commit(unrelated, AUTHOR), Entry)
    assert (await school.commit(twin, AUTHOR)).why == "duplicate"
    assert isinstance(await school.commit(rival, AUTHOR), Contradiction)
    with pytest.raises(StalePlanError):
        await school.apply(plan, AUTHOR)


async def test_a_commit_is_lost_whole_with_the_callers_transaction(school):
    shown = await school.preview(TEACHES)
    with pytest.raises(ZeroDivisionError):
        async with school.desk.db.transaction() as transaction:
            await school.commit(shown, AUTHOR, within=transaction)
            raise ZeroDivisionError
    assert (await school.entries(), await school.log()) == ([], [])


async def test_a_pending_lesson_waits_for_approval(school):
    entry = await school.teach(TEACHES, pending=True)
    assert not school.reads_alike(TEACHES.question, TEACHES.rephrase)
    await school.do(school.approve(entry.id))
    assert school.reads_alike(TEACHES.question, TEACHES.rephrase)


async def test_rolling_back_restores_lessons_and_texts_and_only_adds_to_the_log(school):
    kept, written = await school.teach(TEACHES), await school.teach(WRITTEN)
    moment = time.time()
    await school.do(school.disable(kept.id))
    await school.do(school.edit_written(written.written, text="Khác."))
    later, log = await school.teach(SKIPS), await school.log()
    await school.do(school.roll_back(moment))
    assert (school.state(kept), school.state(later)) == (State.LIVE, State.UNDONE)
    assert present(school.ask(WRITTEN.question)).values == [WRITTEN.text]
    assert (await school.log())[: len(log)] == log
    with pytest.raises(sqlite3.IntegrityError):
        await school.desk.db.write(Statement("DELETE FROM teaching_log"))


async def test_a_cases_text_can_be_reworded_and_erased(school):
    entry = await school.teach(TEACHES)
    with pytest.raises(InputError):
        await school.reword(entry.id, "ai zorp môn Giải tích 1")
    await school.do(school.reword(entry.id, "Ai zorp Học máy?"))
    assert [each.case.question for each in await school.entries("hoc may ZORP")] == ["Ai zorp Học máy?"]
    await school.retrain()
    await school.do(school.erase(entry.id))
    assert "Học máy" not in await school.export_text()
    assert await school.desk.db.rows("SELECT * FROM recall") == []
    assert school.reads_alike(TEACHES.question, TEACHES.rephrase)


@pytest.mark.parametrize(
    "text", ["[[lesson", "a = 1", "[[lesson]]\nquestion = 3", '[[lesson]]\nrule = "x"\nrules = ["x"]']
)
async def test_a_bad_export_is_refused(school, text):
    with pytest.raises(InputError):
        await school.import_text(text)


async def test_after_the_seed_tree_changes_a_lesson_is_derived_again_or_set_aside(
    school, untaught, monkeypatch, request
):
    entry = await school.teach(TEACHES)
    rule = "rule mine for question except listing if t is {Concept} then count(t)"
    orphan = await school.teach(Lesson("Danh sách ngành", rule=rule, overrule=True))
    rival = parse_rules('rule rival for modifier when "zorp" <things>:x then not(link(none, x))')

    def released(code):
        kept = (
            replace(each, name=f"new-{each.name}", parent=each.parent and f"new-{each.parent}")
            for each in seed_rules(code)
        )
        return [*kept, *rival]

    monkeypatch.setattr(trees, "seed_rules", released)
    trees.grow.cache_clear()
    request.addfinalizer(trees.grow.cache_clear)
    upgraded = School(Desk(school.desk.db, replace(untaught, rules=trees.grow())))
    await upgraded.refresh()
    assert not upgraded.reads_alike(TEACHES.question, TEACHES.rephrase)
    assert [each.id for each in await upgraded.recheck()] == [orphan.id]
    assert upgraded.reads_alike(TEACHES.question, TEACHES.rephrase)
    assert upgraded.state(entry) is State.LIVE


async def test_lessons_follow_a_changed_ontology_or_are_set_aside_until_it_returns(
    school, untaught, tmp_path
):
    teaches, lowest = await school.teach(TEACHES), await school.teach(LOWEST)
    text = UNIVERSITY.read_text("utf-8").replace(":teaches", ":lectures").replace(":taughtBy", ":lecturedBy")
    (tmp_path / "new.ttl").write_text(text.replace("K50", "K70"), "utf-8")
    school.desk.knowledge = replace(school.desk.knowledge, facts=Facts.load(tmp_path / "new.ttl"))
    assert [entry.id for entry in await school.recheck()] == [lowest.id]
    assert school.reads_alike(TEACHES.question, TEACHES.rephrase)
    school.desk.knowledge = replace(school.desk.knowledge, facts=untaught.facts)
    assert await school.recheck() == []
    assert school.state(teaches) is school.state(lowest) is State.LIVE


async def test_trees_that_grew_a_lesson_at_a_time_are_those_grown_at_once(school, untaught):
    for lesson in (TEACHES, SKIPS, LOWEST):
        await school.teach(lesson)
    knowledge = school.desk.knowledge
    at_once = replace(knowledge, rules=trees.grow(tuple(knowledge.notebook.learnt)))
    places = [
        {name: node.position for name, node in each.rules["vi"].nodes.items()}
        for each in (knowledge, at_once)
    ]
    assert places[0] == places[1]
    for question in (Question(lesson.question) for lesson in (TEACHES, SKIPS, LOWEST)):
        stepwise, whole, before = (reading_of(each.ask(question)) for each in (knowledge, at_once, untaught))
        assert stepwise == whole != before
