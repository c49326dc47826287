"""A restart reads the cache, and nothing that happens to the cache can change an answer."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bot.answers import present
from core.outcome import Question
from kb.cache import Cache
from kb.datasets import Recipe, Served
from kb.knowledge import Knowledge
from kb.privacy.visibility import PUBLIC

DATA = """
@prefix : <https://example.edu/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Student rdfs:label "sinh viên"@vi . :Course rdfs:label "môn"@vi .
:email rdfs:label "email"@vi . :credits rdfs:label "số tín chỉ"@vi .
:lan a :Student ; rdfs:label "Vũ Thị Lan" ; :email "secret@example.edu" .
:algebra a :Course ; rdfs:label "Đại số" ; :credits 3 .
"""


@pytest.fixture
def cache(tmp_path):
    return Cache.beside(tmp_path / "db").depending_on("data")


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "data.ttl").write_text(DATA, "utf-8")
    return path


def values(data, text, staff=True):
    return present(Knowledge.load(data, data.with_name("db")).ask(Question(text), staff=staff)).values


def test_a_thing_is_made_once_for_its_inputs(cache):
    assert cache.get("thing", lambda: 1) == 1
    assert cache.get("thing", lambda: 2) == 1
    assert cache.depending_on("more").get("thing", lambda: 3) == 3
    assert [path.name for path in cache.folder.iterdir()] == ["thing"]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-3], lambda old: old.replace(b"first", b"wrong")]
)
def test_a_damaged_file_is_replaced(cache, damage):
    cache.get("thing", lambda: "first")
    (path := cache.folder / "thing").write_bytes(damage(path.read_bytes()))
    assert cache.get("thing", lambda: "second") == "second"
    assert cache.get("thing", lambda: "third") == "second"


def test_a_folder_that_cannot_be_written_is_only_logged(cache, caplog):
    cache.folder.write_text("in the way")
    assert cache.get("thing", lambda: 1) == 1
    assert "cannot be written" in caplog.text


def test_files_are_private_and_one_that_others_could_write_is_not_read(cache):
    cache.get("thing", lambda: 1)
    path = cache.folder / "thing"
    assert (cache.folder.stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)
    path.chmod(0o666)
    assert cache.get("thing", lambda: 2) == 2


def test_rival_writers_each_get_their_own_thing(cache):
    def get(number):
        return cache.depending_on(number % 2).get("thing", lambda: [number % 2] * 1000)[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(get, range(100))) == [0, 1] * 50


def test_a_restart_answers_the_same_without_building_again(data):
    def started():
        answers = [values(data, text, staff) for text in questions for staff in (True, False)]
        return answers, {path.name: path.stat().st_mtime_ns for path in data.with_name("db.cache").iterdir()}

    questions = ["Email của Vũ Thị Lan là gì?", "Số tín chỉ của môn Đại số là bao nhiêu?"]
    answers, files = started()
    assert answers == [["secret@example.edu"], [], [3], [3]]
    assert started() == (answers, files)
    assert b"secret" not in (data.with_name("db.cache") / "public").read_bytes()


def test_changed_content_is_noticed_though_size_and_time_are_the_same(data):
    assert values(data, "Email của Vũ Thị Lan") == ["secret@example.edu"]
    before = data.stat()
    data.write_text(DATA.replace("secret", "sacred"), "utf-8")
    os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert values(data, "Số tín chỉ của Đại số", staff=False) == [3]
    assert not any(b"secret" in path.read_bytes() for path in data.with_name("db.cache").iterdir())
    assert values(data, "Email của Vũ Thị Lan") == ["sacred@example.edu"]


def test_what_was_public_before_is_not_served_once_it_is_hidden(data):
    recipe, lan = Recipe.now(data, data.with_name("db")), "https://example.edu/lan"
    opened = replace(recipe, overrides={"https://example.edu/Student": PUBLIC})
    assert lan in Served.read(opened).public.ontology.schema.types_of
    assert lan not in Served.read(recipe).public.ontology.schema.types_of
