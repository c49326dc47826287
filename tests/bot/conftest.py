import pytest

from bot.conversation.app import App
from bot.conversation.dialogs import DIALOGS
from bot.settings import Settings
from kb.knowledge import Knowledge
from kb.store.database import open_database
from tests.support.bot_api import BotApi
from tests.support.conversation import Conversation
from tests.support.process import ADMIN, EXPERT, BotProcess


@pytest.fixture
def api():
    with BotApi() as server:
        yield server
    assert server.violations == []


@pytest.fixture
def bot(api, tmp_path):
    """The real process, not yet started."""
    with BotProcess(api, tmp_path) as process:
        yield process
    if process.process:
        print(process.output)  # pytest shows it for a failing test


@pytest.fixture(scope="session")
def bundled_knowledge():
    return Knowledge.load(None)


@pytest.fixture
async def talk(tmp_path, bundled_knowledge):
    """An open bot's dialogs, with one admin and one expert."""
    settings = Settings(
        db=tmp_path / "kbqas.sqlite3", access="open", admins=frozenset({ADMIN}), experts=frozenset({EXPERT})
    )
    conversation = Conversation()
    async with open_database(settings.db) as db:
        conversation.app = App(settings, db, conversation, DIALOGS, bundled_knowledge)
        yield conversation
