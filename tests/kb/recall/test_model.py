import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest

from kb.recall import Example, Recall, Suggestion

TOPICS = [
    "thẻ thư viện",
    "vé gửi xe",
    "bảo hiểm y tế",
    "phòng ký túc xá",
    "học bổng khuyến khích",
    "bảng điểm",
    "giấy vay vốn",
    "tài khoản wifi",
    "sân bóng đá",
    "áo đồng phục",
    "lớp TOEIC 600",
    "lịch gặp thầy Hùng",
    "chứng nhận tình nguyện",
    "hộ chiếu du lịch",
    "suất cơm trưa",
    "tủ đựng đồ",
    "máy chiếu hội trường",
    "câu lạc bộ cờ vua",
    "khám sức khỏe",
    "miễn nghĩa vụ quân sự",
]
FRAMES = [
    "Cho em hỏi về {} ạ",
    "Đăng ký {} như thế nào?",
    "Em muốn xin {} thì làm sao?",
    "Thủ tục {} gồm những gì?",
    "Hướng dẫn em đăng ký {} với",
    "làm sao để có {}",
    "Xin {} ở đâu vậy ạ?",
    "Em cần {} thì hỏi ai?",
]
DECLINED = ["Trưa nay trời có mưa không?", "Ngày mai trời có nắng không?", "Tối nay trời có lạnh không?"]
OFFICE = [Example(frame.format(topic), topic, "written") for topic in TOPICS for frame in FRAMES] + [
    Example(question, "", "decline") for question in DECLINED
]


@pytest.fixture(scope="module")
def office():
    return Recall.train(OFFICE)


def keys(suggestion):
    return [option.key for option in suggestion.options]


@pytest.mark.parametrize(
    "question",
    [
        "Em muốn đăng ký thẻ thư viện thì làm sao?",
        "em muon dang ky the thu vien thi lam sao",
        unicodedata.normalize("NFD", "Em muốn đăng ký thẻ thư viện thì làm sao?"),
    ],
)
def test_a_rewording_is_answered_at_once_however_it_is_typed(office, question):
    suggestion = office.suggest(question)
    assert keys(suggestion)[0] == "thẻ thư viện"
    assert suggestion.at_once


@pytest.mark.parametrize(
    ("key", "taught", "other"),
    [
        ("lớp TOEIC 600", "lớp TOEIC 600", "lớp TOEIC 700"),
        ("lớp TOEIC 600", "lớp toeic 600", "lớp ielts 600"),
        ("lịch gặp thầy Hùng", "lịch gặp thầy Hùng", "lịch gặp thầy Hưng"),
        ("lịch gặp thầy Hùng", "lịch gặp thầy hung", "lịch gặp thầy hưng"),
        ("bảo hiểm y tế", "bảo hiểm y tế", "bảo hiểm y tế K66"),
    ],
)
def test_a_name_or_number_that_the_cases_lack_means_buttons(office, key, taught, other):
    assert office.suggest(f"Em muốn đăng ký {taught} thì làm sao?").at_once
    suggestion = office.suggest(f"Em muốn đăng ký {other} thì làm sao?")
    assert keys(suggestion)[0] == key
    assert not suggestion.at_once


def test_a_reading_is_only_ever_offered():
    recall = Recall.train(replace(e, kind="reading") if e.key == "vé gửi xe" else e for e in OFFICE)
    suggestion = recall.suggest("Đăng ký vé gửi xe như thế nào?")
    assert keys(suggestion)[0] == "vé gửi xe"
    assert not suggestion.at_once
    assert recall.suggest("Đăng ký thẻ thư viện như thế nào?").at_once


def test_a_question_on_two_topics_offers_both(office):
    suggestion = office.suggest("Cho em hỏi về vé gửi xe, thẻ thư viện ạ")
    assert set(keys(suggestion)[:2]) == {"vé gửi xe", "thẻ thư viện"}
    assert not suggestion.at_once


def test_titles_are_distinct_questions_of_their_own_answers(office):
    options = office.suggest("Đăng ký bảng điểm như thế nào?").options
    assert len({option.title for option in options}) == len(options) == 4
    assert all(Example(option.title, option.key, "written") in OFFICE for option in options)


@pytest.mark.parametrize(
    "question", ["", "???", "😀", "9" * 500, "Who won the World Cup?", "Chiều nay trời có mưa không?"]
)
def test_nothing_for_what_is_unlike_the_cases_or_like_the_declined(office, question):
    assert office.suggest(question).options == ()


def test_one_example_gives_a_button_and_only_to_a_question_really_like_it():
    recall = Recall.train([Example("Cho em hỏi làm lại thẻ sinh viên ở đâu ạ?", "card", "written")])
    suggestion = recall.suggest("lam lai the sinh vien o dau")
    assert keys(suggestion) == ["card"]
    assert not suggestion.at_once
    assert recall.suggest("Cho em hỏi học phí bao nhiêu ạ?").options == ()


def test_few_cases_never_answer_at_once():
    recall = Recall.train(OFFICE[:24])
    suggestions = [recall.suggest(example.question) for example in OFFICE[:24]]
    assert [keys(suggestion)[0] for suggestion in suggestions] == [example.key for example in OFFICE[:24]]
    assert not any(suggestion.at_once for suggestion in suggestions)


@pytest.mark.parametrize("examples", [[], [Example("?", "a", "written")], OFFICE[-3:]])
def test_with_no_answer_to_offer_it_offers_none(examples):
    recall = Recall.from_bytes(Recall.train(examples).to_bytes())
    assert recall.suggest(DECLINED[0]).options == ()


def test_bytes_give_the_same_model(office):
    loaded = Recall.from_bytes(office.to_bytes())
    for question in [f"em muốn hỏi về {topic}" for topic in TOPICS]:
        assert loaded.suggest(question) == office.suggest(question) != Suggestion()


def test_a_stored_model_needs_only_numpy(office):
    script = """
import sys
from kb.recall import Recall
print(Recall.from_bytes(sys.stdin.buffer.read()).suggest("dang ky tai khoan wifi").options[0].key.split()[-1])
print([name for name in ("sklearn", "scipy") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], input=office.to_bytes(), capture_output=True)
    assert done.stdout.split() == [b"wifi", b"[]"]
