"""`kbqas check`: what was loaded, what cannot be asked about, what is hidden, and whether all is sound."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot import data_report
from bot.locales import LANGUAGES, Locale
from bot.progress import shown_progress
from bot.settings import Settings, load_settings
from core.errors import InputError
from kb.datasets import Served, current_facts
from kb.datasets.outline import obstacles
from kb.datasets.uploads import conflicts
from kb.store import datasets


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", nargs="?", type=Path, help="a file or a folder (default: the data in service)"
    )
    parser.add_argument("--language", choices=LANGUAGES, help="of the report (default: KBQAS_LANGUAGE)")
    parser.epilog = "The exit status is 1 if something must be fixed. Nothing is sent to Telegram."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    locale = Locale(arguments.language or settings.language)
    faults = _database_faults(settings.db, locale)
    db = None if faults or arguments.data else settings.db
    try:
        with shown_progress() as progress:
            facts = current_facts(arguments.data or settings.ontology, db, progress)
    except InputError as error:
        faults.append(error.said_in(locale.language))
    else:
        _report_data(facts, locale)
    _section(locale, "check.settings", _settings(settings, locale))
    if not faults or db:
        state = "sound" if settings.db.exists() else "new"
        _section(locale, "check.database", [locale.say(f"check.db.{state}", path=settings.db)])
    _section(locale, "check.faults", faults)
    print(locale.say("check.failed" if faults else "check.passed"))
    return 1 if faults else 0


def _report_data(facts: Served, locale: Locale) -> None:
    written = [locale.say("data.written", count=len(facts.data.written))] if facts.data.written else []
    hindered = [
        locale.say(f"check.obstacles.{why}", name=name, count=count, examples=data_report.few(examples))
        for why, name, count, examples in obstacles(facts, locale.language)
    ]
    contested = (
        locale.say("check.conflict", file=each.name, upload=each.layer.name) for each in conflicts(facts)
    )
    _section(locale, "data.sources", [*data_report.sources(facts, locale), *contested])
    _section(
        locale, "data.contents", [*data_report.found(facts, locale), *written] or [locale.say("check.empty")]
    )
    _section(locale, "check.notes", (data_report.note(note, locale) for note in facts.data.notes))
    _section(locale, "check.hindered", hindered)
    hidden = list(data_report.hidden(facts, locale))
    _section(locale, "data.hidden", hidden or [locale.say("data.nothing_hidden")])


def _settings(settings: Settings, locale: Locale) -> Iterator[str]:
    """Those that cannot be parsed have been refused already."""
    yield locale.say("check.token" if settings.token else "check.no_token")
    yield locale.say(f"check.access.{settings.access}")
    yield locale.say("check.admins" if settings.admins else "check.no_admins", count=len(settings.admins))
    if not settings.backups_kept:
        yield locale.say("check.no_backups")


def _database_faults(path: Path, locale: Locale) -> list[str]:
    nearest = next(place for place in (path, *path.resolve().parents) if place.exists())
    if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == path):
        return [locale.say("check.db.unwritable", path=path)]
    try:
        damage = datasets.faults(path) if path.exists() else []
    except InputError as error:
        return [str(error)]
    return [locale.say("check.db.damaged", path=path, detail=damage[0])] if damage else []


def _section(locale: Locale, key: str, rows: Iterable[str]) -> None:
    if listed := list(rows):
        print(locale.say(key), *(f"  - {row}" for row in listed), "", sep="\n")
