"""`kbqas` with a dialog that echoes text and files, and fails, crashes or waits for a file on request."""

import asyncio
import os
import sys
import time
from pathlib import Path

from bot.cli import main
from bot.conversation import dialogs
from bot.conversation.dialog import Dialog
from bot.conversation.replies import File
from kb.store.people import Role

trial = Dialog()


def wait_for(file):
    while not file.exists():
        time.sleep(0.02)


@trial.text(Role.STUDENT)
async def obey(turn, message):
    if message.text.startswith("fail"):
        turn.reply("half done")
        raise RuntimeError(f"{message.text} {turn.app.settings.token}")
    if message.text == "crash":
        os._exit(70)
    if message.text.startswith("wait for "):
        await asyncio.to_thread(wait_for, Path(message.text.split()[-1]))
    turn.reply(message.text)


@trial.upload(Role.STUDENT)
async def send_back(turn, message):
    content = await turn.app.network.download(message.upload)
    turn.reply(message.text, file=File(message.upload.name, content, message.upload.name.endswith(".png")))


if __name__ == "__main__":
    dialogs.DIALOGS = trial
    sys.exit(main())
