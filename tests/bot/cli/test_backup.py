import sqlite3
from contextlib import closing


def test_a_restore_brings_back_what_was_saved(bot):
    for arguments in (("admin", 10), ("backup", "a.zip"), ("admin", 11), ("backup", "--restore", "a.zip")):
        assert bot.run(*arguments).returncode == 0
    with closing(sqlite3.connect(bot.db)) as db:
        assert db.execute("SELECT id FROM people").fetchall() == [(10,)]
