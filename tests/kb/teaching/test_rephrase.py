from dataclasses import replace
from datetime import date

import pytest

from core.outcome import Answer
from kb.teaching import Contradiction, Gist, Lesson, Readings, State
from tests.support.teaching import LOWEST, SKIPS, TEACHES

DEAREST = Lesson("ngành nào có học phí vrong", rephrase="ngành nào có học phí cao nhất")
FILLER = Lesson("email của Lê Thị Mai là gì zup", rephrase="email của Lê Thị Mai là gì")
FRONTED = Lesson("cao nhất học phí là ngành nào", rephrase="ngành nào có học phí cao nhất")
TWO_WORDS = Lesson("wug nào zorp môn Học máy", rephrase="giảng viên nào dạy môn Học máy")
NOUN = Lesson("ai là wug của câu lạc bộ Robot", rephrase="sinh viên nào không tham gia câu lạc bộ Robot")
NARROWER = Lesson("ai wug Hà Nội", rephrase="sinh viên nào quê ở Hà Nội")
ADJECTIVE = Lesson(
    "lớp K50 Toán tin sinh viên nào vrong hơn cả",
    rephrase="sinh viên nào có điểm trung bình thấp nhất lớp K50 Toán tin",
)
ASKS_NOTHING = Lesson("giảng viên nào wug nào zup dạy Học máy", rephrase="giảng viên nào không dạy Học máy")
PARTICLE = Lesson("sinh viên nào có học Học máy mô", rephrase="sinh viên nào không học Học máy")
TWO_PHRASES = Lesson("wug zup Lê Thị Mai có những ai", rephrase="Lê Thị Mai hướng dẫn những ai")
LOOKALIKE = Lesson("Lê Thị Mai zorp sô mấy môn", rephrase="Lê Thị Mai dạy bao nhiêu môn")
UNMARKED = Lesson("ai luoc khoai nuong mon Hoc may", rephrase="ai dạy môn Học máy")
AFTER_A_LIGHT = Lesson("môn Học máy thì wug zup là ai", rephrase="ai dạy môn Học máy")


@pytest.mark.parametrize(
    ("lesson", "question", "plainly"),
    [
        (TEACHES, "email của giảng viên zorp Giải tích 1", "email của giảng viên dạy Giải tích 1"),
        (
            SKIPS,
            "có bao nhiêu nghiên cứu sinh blick Giải tích 1",
            "có bao nhiêu nghiên cứu sinh không đăng ký Giải tích 1",
        ),
        (
            LOWEST,
            "quê của sinh viên quax khoa Toán",
            "quê của sinh viên có điểm trung bình thấp nhất khoa Toán",
        ),
        (DEAREST, "phòng nào có sức chứa vrong", "phòng nào có sức chứa cao nhất"),
        (FILLER, "ai dạy Giải tích 1 zup", "ai dạy Giải tích 1"),
        (FRONTED, "thấp nhất điểm trung bình là sinh viên nào", "sinh viên nào có điểm trung bình thấp nhất"),
        (TWO_WORDS, "có bao nhiêu wug", "có bao nhiêu giảng viên"),
        (NOUN, "email của wug của CLB Guitar", "email của sinh viên không tham gia CLB Guitar"),
        (NOUN, "có bao nhiêu wug của CLB Guitar", "có bao nhiêu sinh viên không tham gia CLB Guitar"),
        (NARROWER, "email của sinh viên wug Huế", "email của sinh viên quê ở Huế"),
        (
            ADJECTIVE,
            "quê của sinh viên vrong nhất khoa Toán",
            "quê của sinh viên có điểm trung bình thấp nhất khoa Toán",
        ),
        (ASKS_NOTHING, "mấy sinh viên wug nào zup học Học máy", "mấy sinh viên không học Học máy"),
        (PARTICLE, "giảng viên nào có dạy Giải tích 1 mô", "giảng viên nào không dạy Giải tích 1"),
        (TWO_PHRASES, "wug zup trưởng khoa Toán có những ai", "trưởng khoa Toán hướng dẫn những ai"),
        (LOOKALIKE, "ai zorp sô môn Học máy", "ai dạy môn Học máy"),
        (UNMARKED, "ai luộc khoai nướng môn Giải tích 1", "ai dạy môn Giải tích 1"),
        (AFTER_A_LIGHT, "email của giảng viên wug zup Học máy", "email của giảng viên dạy Học máy"),
    ],
)
async def test_one_lesson_holds_for_other_names_and_inside_longer_questions(
    school, lesson, question, plainly
):
    assert not school.reads_alike(question, plainly)
    await school.teach(lesson)
    assert school.reads_alike(question, plainly)


async def test_a_phrase_for_one_term_becomes_a_synonym(school):
    learnt = (await school.preview(TEACHES)).entry.learnt
    assert (learnt.text, learnt.gists) == ("", (Gist("zorp", "dạy"),))


async def test_the_preview_describes_the_rule_and_saves_nothing(school):
    shown = await school.preview(SKIPS)
    assert shown.entry.learnt.gists == (Gist("blick X", "không đăng ký X"),)
    assert (shown.place.goal, shown.place.edge, shown.place.layer) == ("modifier", "false", 1)
    assert shown.also.startswith("sinh viên nào blick ") and "Học máy" not in shown.also
    assert await school.entries() == []


async def test_a_word_that_nothing_explains_is_not_dropped_elsewhere(school):
    await school.teach(FILLER)
    assert not isinstance(school.ask("có bao nhiêu sinh viên zup quê ở Huế"), Answer)


async def test_a_light_word_that_carries_the_meaning_stays_in_the_rule(school):
    plainly = "sinh viên nào có điểm trung bình cao thứ hai lớp K50 Toán tin"
    await school.teach(Lesson("ai về nhì lớp K50 Toán tin", rephrase=plainly))
    assert not school.reads_alike("ai thứ hai lớp K50 Toán tin", plainly)


async def test_an_idiom_is_not_split_around_a_word_that_fits_by_chance(school):
    shown = await school.preview(
        Lesson("ai là wug mới zup của khoa Toán", rephrase="sinh viên nào trẻ nhất khoa Toán")
    )
    assert all("wug mới zup" in gist.wording for gist in shown.entry.learnt.gists)


async def test_a_misreading_is_corrected_without_changing_what_the_words_mean(school):
    lesson = Lesson("Lê Thị Mai hướng dẫn môn nào", rephrase="Lê Thị Mai dạy môn nào")
    before = school.ask("Lê Thị Mai hướng dẫn sinh viên nào").query
    await school.teach(lesson)
    assert school.reads_alike("Ngô Bá Học hướng dẫn môn nào", "Ngô Bá Học dạy môn nào")
    assert school.ask("Lê Thị Mai hướng dẫn sinh viên nào").query == before


async def test_a_rule_that_would_change_a_case_is_narrowed(school):
    first = Lesson("zorp của Lê Thị Mai", rephrase="email của Lê Thị Mai")
    second = Lesson("zorp của Ngô Bá Học", rephrase="số điện thoại của Ngô Bá Học")
    await school.teach(first)
    assert [case.question for case in (await school.preview(second)).narrowed] == [first.question]
    await school.teach(second)
    assert all(school.reads_alike(each.question, each.rephrase) for each in (first, second))


async def test_a_contradiction_shows_both_cases_and_can_be_overruled_and_undone(school):
    first = Lesson("zorp của Lê Thị Mai", rephrase="email của Lê Thị Mai")
    second = replace(first, rephrase="số điện thoại của Lê Thị Mai")
    old = await school.teach(first)
    verdict = await school.preview(second)
    assert isinstance(verdict, Contradiction)
    assert [clash.entry.id for clash in verdict.clashes] == [old.id]
    new = await school.teach(verdict.overruling)
    assert school.state(old) is State.REPLACED
    assert school.reads_alike(first.question, second.rephrase)
    assert school.reads_alike("zorp của Ngô Bá Học", "số điện thoại của Ngô Bá Học")
    await school.do(school.undo(new.id))
    assert school.reads_alike(first.question, first.rephrase)


async def test_the_expert_picks_among_namesakes_only_if_the_rule_depends_on_it(school):
    await school.teach(Lesson("zorp của Nguyễn Văn Nam", rephrase="email của Nguyễn Văn Nam"))
    verdict = await school.preview(Lesson("email của wug", rephrase="email của Nguyễn Văn Nam"))
    assert isinstance(verdict, Readings)
    answer, lesson = verdict.options[1]
    await school.teach(lesson)
    assert school.ask("email của wug").query == answer.query


@pytest.mark.parametrize(
    ("lesson", "why"),
    [
        (Lesson("ai dạy Học máy"), "invalid"),
        (Lesson("?", rephrase="ai dạy Học máy"), "invalid"),
        (Lesson("wug?", text="b", expires=date(2001, 1, 1)), "invalid"),
        (Lesson("a " * 600, text="b"), "invalid"),
        (Lesson("ai zorp", rule="rule a for things when {Entity}:e then f"), "invalid"),
        (Lesson("ai wug Học máy", rephrase="blick zup quax vrong"), "not_understood"),
        (Lesson("giảng viên nào dạy Học máy", rephrase="ai dạy Học máy"), "unchanged"),
        (Lesson("ai dạy Học máy", rule='rule a for things when "wug" {Entity}:e then e'), "no_effect"),
        (TEACHES, "duplicate"),
    ],
)
async def test_a_lesson_that_teaches_nothing_says_why(school, lesson, why):
    await school.teach(TEACHES)
    assert (await school.preview(lesson)).why == why
