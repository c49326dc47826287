import time
from dataclasses import replace

from bot.conversation.jobs import run_job
from kb.store import backup, questions
from kb.store.questions import Asked
from kb.store.upkeep import DAY
from tests.support.process import EXPERT
from tests.support.questions import AMBIGUOUS, PLAIN, UNKNOWN


async def test_each_option_gives_its_own_answer(talk):
    choice = await talk.say(10, AMBIGUOUS)
    *options, none = choice.buttons
    answers = {(await talk.press(10, choice, option)).text for option in options}
    assert len(answers) == len(options) > 1
    assert "cách khác" in (await talk.press(10, choice, none)).text


async def test_a_pick_that_is_no_longer_offered_asks_again(talk):
    choice = await talk.say(10, AMBIGUOUS)
    async with talk.app.db.transaction() as transaction:
        await transaction.rows("UPDATE buttons SET data = json_set(data, '$.picks', json_array('gone'))")
    assert (await talk.press(10, choice, "Nam")).buttons.keys() == choice.buttons.keys()


async def test_why_tells_staff_more_but_only_in_private(talk):
    async def why(user, chat=None):
        return (await talk.press(user, await talk.say(user, PLAIN, chat=chat), "Vì sao")).text

    assert await why(10) == await why(EXPERT, chat=-5) != await why(EXPERT)


async def test_refusals_name_the_office_or_the_limit(talk):
    talk.app.settings = replace(talk.app.settings, contact="Phòng Đào tạo")
    assert "Phòng Đào tạo" in (await talk.say(10, UNKNOWN)).text
    assert "1000" in (await talk.say(10, "a " * 600)).text.replace(".", "").replace(",", "")


async def test_forget_leaves_nothing_of_that_person_alone(talk):
    choice = await talk.say(10, AMBIGUOUS)
    await talk.say(11, PLAIN)
    await talk.say(10, "/forget")
    for table in ("questions", "buttons"):
        assert {row["asker"] for row in await talk.app.db.rows(f"SELECT asker FROM {table}")} == {11}
    assert await talk.press(10, choice, "Nam") is None


async def test_questions_go_when_retention_ends(talk):
    old, recent = (Asked(10, 10, "?", created_at=time.time() - days * DAY) for days in (91, 89))
    await talk.app.db.write(questions.save(old), questions.save(recent))
    await run_job(talk.app, "retention")
    assert [await questions.find(talk.app.db, asked.id) for asked in (old, recent)] == [None, recent]


async def test_only_the_newest_daily_backups_are_kept(talk):
    talk.app.settings = settings = replace(talk.app.settings, backups_kept=2)
    folder = backup.folder_beside(settings.db)
    folder.mkdir()
    for name in ("daily-2001-01-01.zip", "daily-2001-01-02.zip", "mine.zip"):
        (folder / name).touch()
    await run_job(talk.app, "backup")
    kept = {"daily-2001-01-02.zip", f"daily-{settings.today()}.zip", "mine.zip"}
    assert {file.name for file in folder.iterdir()} == kept
