"""/forget, the end of retention, and the daily backup."""

import asyncio
from datetime import timedelta

from bot.conversation.dialog import Dialog
from bot.conversation.events import Message
from bot.conversation.turn import Turn, Work
from bot.settings import Settings, shareable
from kb.store import backup, upkeep
from kb.store.people import Role

dialog = Dialog("upkeep")


@dialog.command("forget", Role.REMOVED, groups=True)
async def forget(turn: Turn, message: Message) -> None:
    turn.keep(*await upkeep.forget(turn.app.db, turn.person.id))
    turn.tell("upkeep.forgotten")


@dialog.job("retention", every=timedelta(hours=1))
async def expire(work: Work) -> None:
    work.keep(*await upkeep.expire(work.app.db, work.app.settings.retention_days))


@dialog.job("backup", every=timedelta(hours=1))
async def back_up(work: Work) -> None:
    if work.app.settings.backups_kept:
        await asyncio.to_thread(_keep_todays_backup, work.app.settings)


def _keep_todays_backup(settings: Settings) -> None:
    folder = backup.folder_beside(settings.db)
    target = folder / f"daily-{settings.today()}.zip"
    if not target.exists():
        backup.save(settings.db, settings.ontology, shareable(settings), target)
    for old in sorted(folder.glob("daily-*.zip"))[: -settings.backups_kept]:
        old.unlink()
