import asyncio
from pathlib import Path

import ontologies
from bot.cli import main
from kb import sources
from kb.privacy import STAFF, staff_only
from kb.sources.vocabulary import SHEETS
from kb.store import datasets
from kb.store.database import open_database
from ontologies.write_example import write

EXAMPLE = Path(ontologies.__file__).with_name("example.xlsx")


def test_the_turtle_loads_as_the_workbook_does(tmp_path, capsys):
    assert main(["convert", str(EXAMPLE), "-o", str(tmp_path / "a.ttl")]) == 0
    assert 'sheet "Khóa học", cell A10' in capsys.readouterr().err
    workbook, turtle = sources.read(EXAMPLE), sources.read(tmp_path / "a.ttl")
    assert set(turtle.store) == set(workbook.store)
    assert {(w.question, w.answer) for w in turtle.written} == {
        (w.question, w.answer) for w in workbook.written
    }


def test_an_existing_file_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "a.ttl").write_text("mine")
    assert main(["convert", str(EXAMPLE), "-o", str(tmp_path / "a.ttl")]) == 1
    assert "File exists" in capsys.readouterr().err
    assert (tmp_path / "a.ttl").read_text() == "mine"


def test_the_example_is_what_its_script_writes(tmp_path):
    write(tmp_path / "a.xlsx")
    assert set(sources.read(tmp_path / "a.xlsx").store) == set(sources.read(EXAMPLE).store)


def test_the_data_in_service_is_written_with_the_admins_choices(tmp_path, monkeypatch):
    async def hide(iri):
        async with open_database(tmp_path / "db") as db:
            await db.write(datasets.set_visibility(iri, STAFF))

    asyncio.run(hide(SHEETS + "khoa-hoc"))
    monkeypatch.setenv("KBQAS_DB", str(tmp_path / "db"))
    monkeypatch.setenv("KBQAS_ONTOLOGY", str(EXAMPLE))
    assert main(["convert", "-o", str(tmp_path / "a.ttl")]) == 0
    assert SHEETS + "khoa-hoc" in staff_only(sources.read(tmp_path / "a.ttl").store).classes
