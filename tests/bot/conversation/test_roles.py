from dataclasses import replace

import pytest

from bot.conversation.dialogs import DIALOGS
from bot.conversation.dialogs.invites import first_admin_link
from bot.locales import LANGUAGES, Locale
from kb.store.people import Role
from tests.support.process import ADMIN, EXPERT


async def role(talk, person):
    return (await talk.app.person(person)).role


async def test_grant_revoke_and_remove(talk):
    await talk.say(ADMIN, "/grant 10")
    assert await role(talk, 10) == Role.EXPERT
    assert "chuyên gia" in talk.to(10)[-1].text
    await talk.say(ADMIN, "/grant 10 admin")
    invite = await talk.say(10, "/invite")
    assert "10 – admin User 10" in (await talk.say(ADMIN, "/staff")).text

    await talk.say(ADMIN, "/revoke 10")
    assert await talk.press(10, invite, "Revoke") is None
    assert talk.notices == ["Your role does not allow that."]

    await talk.say(ADMIN, "/remove 10")
    await talk.say(ADMIN, "/revoke 10")
    for text in ("hello", "/start " + invite.text.split("start=")[1]):
        assert "ended your access" in (await talk.say(10, text)).text


@pytest.mark.parametrize(
    ("sender", "text", "circumstances"),
    [
        (EXPERT, "/grant 10", {}),
        (ADMIN, "/grant 10", {"forwarded": True}),
        (ADMIN, "/grant 10", {"edited": True}),
        (ADMIN, "/grant 10", {"anonymous": True}),
        (ADMIN, "/grant 10", {"chat": -5}),
        (ADMIN, "/grant 10 king", {}),
        (ADMIN, "/grant " + "1" * 30, {}),
        (ADMIN, f"/remove {ADMIN}", {}),
        (ADMIN, f"/remove {EXPERT}", {}),
    ],
)
async def test_what_changes_no_role(talk, sender, text, circumstances):
    await talk.say(sender, text, **circumstances)
    assert await talk.app.db.rows("SELECT * FROM people WHERE role != 0") == []


async def test_a_revoked_invite_admits_nobody_new(talk):
    talk.app.settings = replace(talk.app.settings, access="invite")
    invite = await talk.say(ADMIN, "/invite")
    start = "/start " + invite.text.split("start=")[1]
    await talk.say(10, start)
    await talk.press(ADMIN, await talk.say(ADMIN, "/invites"), "Revoke")
    await talk.say(11, start)
    assert [await role(talk, 10), await role(talk, 11)] == [Role.STUDENT, Role.STRANGER]


async def test_the_first_admin_link_dies_once_there_is_an_admin(talk):
    with_admin = talk.app.settings
    talk.app.settings = replace(with_admin, admins=frozenset())
    link = await first_admin_link(talk.app)
    talk.app.settings = with_admin
    await talk.say(10, "/start " + link.removeprefix("start="))
    assert await role(talk, 10) == Role.STUDENT
    assert await first_admin_link(talk.app) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_is_described(language):
    assert dict(DIALOGS.menu(Role.ADMIN, Locale(language))).keys() == DIALOGS.commands.keys()
