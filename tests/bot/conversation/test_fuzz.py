"""Seeded fuzzing of buttons: nothing that anyone presses crashes or hangs a dialog, and a press that is
not theirs to make changes nothing. FUZZ_ROUNDS runs more, and FUZZ_SEED others."""

import asyncio
import os
import random
from collections import Counter, defaultdict

from bot.conversation import router
from bot.conversation.events import Press, Sender, decode, encode
from bot.conversation.jobs import run_job
from kb.store import buttons, people
from kb.store.database import Statement
from kb.store.people import Role
from tests.support import questions
from tests.support.office import office
from tests.support.process import ADMIN, EXPERT

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
HANG_SECONDS = 60
STUDENT, FICKLE, GROUP = 10, 11, -7  # the role of the fickle one keeps changing
EVERYONE = (ADMIN, EXPERT, STUDENT, FICKLE)
PARKING = "gửi xe đạp qua đêm được chứ"
TEXTS = [
    *(questions.IDIOM, questions.IDIOM_IN_PLAIN_WORDS, questions.AMBIGUOUS, questions.LONG, questions.PLAIN),
    *(PARKING, "Được, nhưng bạn cần đăng ký.", "lớp em có bao nhiêu sinh viên?", "5", "-", "<b>=1+1"),
]
COMMANDS = (
    *("/start", "/review", "/rules", "/rule 1", "/rule 2", "/tree", "/approval", "/rollback 2020-01-01"),
    *("/invite", "/data", "/privacy", "/forget"),
)
CLUBS = "Tên câu lạc bộ,Lệ phí,CCCD chủ nhiệm\nCờ vua,50,001\nBóng đá,70,002"


class Fuzzer:
    def __init__(self, talk):
        self._talk, self._db, self._dice = talk, talk.app.db, random.Random(SEED)
        self._committed = self._db.watch()
        self._offered = defaultdict(list)  # by action, so that rare buttons are pressed as often as common
        self._read = 0
        self.pressed, self.refused = Counter(), 0

    async def step(self):
        await self._talk.deliver()
        for said in self._talk.said[self._read :]:
            for token in said.buttons.values():
                if stored := await buttons.find(self._db, token, said.chat):
                    self._offered[stored.action].append((said, token))
        self._read = len(self._talk.said)
        moves = {self._press: 12, self._speak: 4, self._command: 2, self._meddle: 1}
        await self._dice.choices(list(moves), list(moves.values()))[0]()

    async def _press(self):
        dice, app = self._dice, self._talk.app
        said, real = self._some(self._offered[dice.choice(list(self._offered))])
        noise = dice.randbytes(dice.randrange(65)).decode(errors="surrogateescape")
        token = dice.choice([real] * 20 + [real[: dice.randrange(16)], real + "'--", '{"lesson":1}', noise])
        person = await app.person(
            said.chat if said.chat > 0 and dice.random() < 0.85 else dice.choice(EVERYONE)
        )
        chat = said.chat if dice.random() < 0.9 else dice.choice([person.id, GROUP])
        message, sender = dice.choice([said.id] * 9 + [None]), Sender(person.id, person.name)
        stored = (token, chat) == (real, said.chat) and await buttons.find(self._db, token, chat)
        allowed = (
            stored
            and stored.owner in (None, person.id)
            and person.role >= app.dialogs.actions[stored.action].role
        )
        self._committed.clear()
        press = Press(chat=chat, private=chat > 0, sender=sender, message=message, token=token)
        await router.handle(app, decode(encode(press)))
        assert bool(self._talk.notices.pop()) != bool(allowed)
        if allowed:
            self.pressed[stored.action] += 1
        else:
            self.refused += 1
            assert not self._committed.is_set()

    async def _speak(self):
        said = self._some(self._talk.said)
        chat = GROUP if said.chat == GROUP or self._dice.random() < 0.1 else None
        user = self._dice.choice(EVERYONE) if chat else said.chat
        reply_to = self._dice.choice([said.id, said.id, None])
        await self._talk.say(user, self._dice.choice(TEXTS), chat=chat, reply_to=reply_to)

    async def _command(self):
        await self._talk.say(self._dice.choice([ADMIN, *EVERYONE]), self._dice.choice(COMMANDS))

    async def _meddle(self):
        """Whatever makes a button stale."""
        dice, talk = self._dice, self._talk
        match dice.randrange(6):
            case 0:
                await self._db.write(people.set_role(FICKLE, dice.choice(list(Role))))
            case 1:
                sql = "UPDATE buttons SET expires_at = 0 WHERE chat = ?"
                await self._db.write(Statement(sql, (dice.choice(EVERYONE),)))
            case 2:
                assert await run_job(talk.app, dice.choice(list(talk.app.dialogs.jobs)))
            case 3 if dice.random() < 0.3:
                await talk.send(dice.choice(["Câu lạc bộ.csv", "Hội.csv"]), CLUBS)
            case 4 if talk.app.knowledge.facts.recipe.layers:  # the questions are about the university
                await talk.press(ADMIN, await self._data_in_english(), "Go back")
            case _:
                await talk.say(dice.choice([STUDENT, FICKLE]), dice.choice([questions.IDIOM, PARKING]))

    async def _data_in_english(self):
        await self._db.write(people.set_language(ADMIN, "en"))
        return await self._talk.say(ADMIN, "/data")

    def _some(self, items):
        return self._dice.choice(items[-3:] if self._dice.random() < 0.7 else items)


async def test_any_press_by_anyone_is_handled_or_refused(tmp_path, caplog):
    async with office(tmp_path) as talk:
        await talk.teach(EXPERT, PARKING, "Được, nhưng bạn cần đăng ký với bảo vệ.")
        await talk.report(STUDENT, questions.IDIOM)
        fuzzer = Fuzzer(talk)
        for _ in range(ROUNDS):
            await asyncio.wait_for(fuzzer.step(), HANG_SECONDS)
            assert not [record for record in caplog.records if record.levelname == "ERROR"]
    print(f"{fuzzer.refused} refused, {fuzzer.pressed.total()} allowed; never pressed:")
    print(sorted(talk.app.dialogs.actions.keys() - fuzzer.pressed.keys()))
    assert fuzzer.refused and len(fuzzer.pressed) > 10
