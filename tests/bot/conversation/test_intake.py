import asyncio
from dataclasses import replace

from bot.conversation.events import Message, Sender, encode
from bot.conversation.intake import MOST_WAITING, Intake
from kb.store import inbox
from tests.support.trial_bot import trial


async def test_a_flooders_backlog_is_bounded_and_holds_up_nobody_in_the_group(talk):
    app = talk.app
    app.dialogs, app.settings = trial, replace(app.settings, questions_a_minute=60)
    senders = [10] * (100 + MOST_WAITING) + [11]
    events = [
        Message(chat=-5, private=False, sender=Sender(user, "", "en"), text=str(user)) for user in senders
    ]
    await app.db.write(*(inbox.add(str(number), encode(event)) for number, event in enumerate(events)))
    running = asyncio.create_task(Intake(app, 0, asyncio.sleep).run())
    changed = app.db.watch()
    while len(await inbox.waiting(app.db, 0, len(events))) > MOST_WAITING:
        await changed.wait()
        changed.clear()
    running.cancel()
    await talk.deliver()
    texts = [said.text for said in talk.said]
    assert "11" in texts[:10]
    assert texts.count("10") < 30  # in a group, a third of the allowance
    assert [sum(word in text for text in texts) for word in ("more slowly", "skipping")] == [1, 1]
