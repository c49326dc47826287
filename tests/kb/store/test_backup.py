import pytest

from core.errors import InputError
from kb.store import backup, outbox, state
from kb.store.database import open_database, sole_use


async def test_a_live_backup_moves_everything_to_another_machine(tmp_path):
    data, archive, moved = tmp_path / "data", tmp_path / "backup.zip", tmp_path / "new" / "db"
    async with open_database(data / "db") as db:
        (data / "lớp.csv").write_text("a,b")
        (data / ".env").write_text("secret")
        await db.write(state.put("kept", 1), outbox.add(10, "{}", None))
        backup.save(db.path, data, "KBQAS_ACCESS=open", archive)
    async with open_database(moved) as db:
        await db.write(state.put("kept", "replaced"))

    folder = backup.restore(archive, moved)

    assert [file.name for file in (folder / "data").iterdir()] == ["lớp.csv"]
    assert (folder / "settings.env").read_text() == "KBQAS_ACCESS=open"
    async with open_database(moved) as db, open_database(folder / "replaced.sqlite3") as replaced:
        assert (await state.get(db, "kept"), await state.get(replaced, "kept")) == (1, "replaced")
        assert await outbox.waiting(db, 0, 10) == []


def test_a_bad_backup_or_a_running_bot_stops_a_restore(tmp_path):
    db, junk = tmp_path / "db", tmp_path / "junk.zip"
    db.write_text("precious")
    junk.write_text("junk")
    with pytest.raises(InputError, match="not a zip file"):
        backup.restore(junk, db)
    with sole_use(db), pytest.raises(InputError, match="stop it first"):
        backup.restore(junk, db)
    with pytest.raises(InputError, match="already exists"):
        backup.save(db, None, "", db)
    assert db.read_text() == "precious"
