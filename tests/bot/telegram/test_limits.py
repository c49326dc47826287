import logging

import pytest
from telegram import Update

from bot.conversation.flood import FloodGate
from bot.settings import Settings
from bot.telegram.logs import Redacting
from bot.telegram.pacing import Pacer
from bot.telegram.updates import to_event
from tests.support.bot_api import BOT, TOKEN, chat_of
from tests.support.telegram_user import User


def test_a_group_gets_twenty_messages_a_minute_and_a_person_one_a_second():
    pacer = Pacer(30)
    for second in range(20):
        assert pacer.chat_delay(-5, second) == 0
        pacer.record(-5, second)
        pacer.record(10, second)
    assert [pacer.chat_delay(chat, 19) for chat in (-5, 10, 11)] == [41, 1, 0]


def test_a_flooder_is_slowed_alone_and_forgiven():
    gate = FloodGate(30)
    assert [gate.delay(10, 100) for _ in range(32)] == [0] * 30 + [2, 4]
    assert [gate.is_news(10, "slow"), gate.is_news(10, "slow")] == [True, False]
    assert (gate.delay(11, 100), gate.delay(10, 200), gate.is_slowed(10)) == (0, 0, False)


def test_secrets_are_cut_from_tracebacks():
    error = RuntimeError(f"/bot{TOKEN}/getMe by hunter2")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (RuntimeError, error, None)})
    line = Redacting(Settings(token=TOKEN, proxy="socks5://me:hunter2@proxy")).format(record)
    assert line.endswith("/bot4242:[secret]/getMe by [secret]")


TOPIC = {
    "message_id": 1,
    "date": 1,
    "chat": chat_of(-5),
    "from": BOT,
    "forum_topic_created": {"name": "Exams", "icon_color": 1},
}


@pytest.mark.parametrize(
    ("text", "fields", "expected"),
    [
        ("/ASK@Kbqas_test_bot\nai?", {}, ("ask", "ai?", False)),
        ("@kbqas_test_bot ai?", {}, (None, "ai?", False)),
        ("/ask ai?", {"sender_chat": chat_of(-5)}, ("ask", "ai?", True)),
        ("/ask@other_bot ai?", {}, None),
        ("chatter", {}, None),
        ("chatter", {"reply_to_message": TOPIC}, None),
    ],
)
def test_in_a_group_only_what_is_meant_for_the_bot_is_read(api, text, fields, expected):
    update = Update.de_json(User(api, 10, chat=-5).send(text, **fields))
    event = to_event(update, BOT["id"], BOT["username"])
    assert (event and (event.command, event.text, event.sender.anonymous)) == expected
