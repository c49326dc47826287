import asyncio
import sqlite3
from contextlib import closing

import pytest

from core.errors import InputError
from kb.store import state
from kb.store.database import MIGRATIONS, Statement, StoreError, migrate, open_database


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "new" / "db") as database:
        yield database


def test_migrations_are_numbered_in_turn():
    assert [int(file.name[:3]) for file in MIGRATIONS] == list(range(1, len(MIGRATIONS) + 1))


@pytest.mark.parametrize(
    ("script", "cause"),
    [("PRAGMA user_version=999", "newer release"), ("CREATE TABLE t (x)", "another program")],
)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        migrate(path)
    assert path.read_bytes() == before


async def test_a_transaction_is_all_or_nothing_and_unseen_meanwhile(db):
    with pytest.raises(KeyError):
        async with db.transaction() as transaction:
            await transaction.write(state.put("a", 1))
            assert (await state.get(transaction, "a"), await state.get(db, "a")) == (1, None)
            raise KeyError
    assert await state.get(db, "a") is None


async def test_a_bad_write_fails_alone_in_a_shared_commit(db):
    good, bad = await asyncio.gather(
        db.write(state.put("a", 1), state.put("a", 2)),
        db.write(state.put("b", 1), Statement("INSERT INTO absent VALUES (1)")),
        return_exceptions=True,
    )
    assert (good, type(bad)) == (None, sqlite3.OperationalError)
    assert (await state.get(db, "a"), await state.get(db, "b")) == (2, None)


async def test_a_full_disk_is_named_and_survived(db):
    async with db.transaction() as transaction:
        await transaction.rows("PRAGMA max_page_count=1")
    with pytest.raises(StoreError, match="full"):
        await db.write(state.put("small", 1), state.put("big", "x" * 100_000))
    assert db.trouble
    await db.write(state.put("later", 1))
    assert (db.trouble, await state.get(db, "small"), await state.get(db, "later")) == (None, None, 1)
