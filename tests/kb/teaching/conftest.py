import pytest

from kb.knowledge import Knowledge
from kb.store.database import open_database
from kb.teaching import Desk
from tests.support.teaching import School


@pytest.fixture(scope="session")
def untaught():
    return Knowledge.load(None)


@pytest.fixture
async def school(tmp_path, untaught):
    async with open_database(tmp_path / "kbqas.sqlite3") as db:
        yield School(Desk(db, untaught))


@pytest.fixture
async def elsewhere(tmp_path, untaught):
    async with open_database(tmp_path / "other.sqlite3") as db:
        yield School(Desk(db, untaught))
