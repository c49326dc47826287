import io
import logging
from pathlib import Path

import pytest

import ontologies
from bot.cli import main
from bot.data_report import log_summary
from kb.datasets import current_facts

EXAMPLE = Path(ontologies.__file__).with_name("example.xlsx")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KBQAS_DB", str(tmp_path / "db"))

    def run(data):
        monkeypatch.setenv("KBQAS_ONTOLOGY", str(data))
        return main(["check", "--language", "en"]), capsys.readouterr().out

    return run


def test_the_report_is_utf8_whatever_the_locale(check, monkeypatch):
    monkeypatch.setattr("sys.stdout", output := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    check(EXAMPLE)
    assert "Nợ học phí".encode() in output.buffer.getvalue()


def test_a_workbook_is_described(check, tmp_path):
    status, report = check(EXAMPLE)
    assert status == 0
    for expected in ("example.xlsx: on the server", "Nợ học phí: all of it", "Lương, Ngày sinh", "cell A10"):
        assert expected in report
    assert not (tmp_path / "db").exists()


def test_what_cannot_be_asked_is_explained(check, tmp_path):
    (tmp_path / "a.ttl").write_text(
        """@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :17 a :Book; :pages 5 . :a a :Book; rdfs:label "Emma"; :pages 7 .
        :b a :Book; rdfs:label "Emma"; :pages "many" ."""
    )
    _, report = check(tmp_path / "a.ttl")
    assert "1 member(s) have no name that could be typed (17)" in report
    assert "1 name(s) are shared (Emma)" in report
    assert "pages: 1 value(s) are of another type" in report


def test_every_fault_is_named(check, tmp_path):
    (tmp_path / "db").write_text("not a database, " * 100)
    status, report = check(tmp_path / "missing.xlsx")
    assert status == 1
    assert "missing.xlsx: no such file" in report
    assert "cannot use the database" in report


def test_the_log_says_what_is_hidden(caplog):
    with caplog.at_level(logging.INFO):
        log_summary(current_facts(EXAMPLE, None))
    assert "staff-only: Nợ học phí, học viên, Lương (giảng viên), Ngày sinh (giảng viên)" in caplog.text
