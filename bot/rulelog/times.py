"""Dates and times as staff read and type them, in the office's time zone."""

from contextlib import suppress
from datetime import date, datetime

from bot.locales import Locale
from bot.settings import Settings
from core.errors import InputError

TYPED = [day + time for day in ("%Y-%m-%d", "%d/%m/%Y") for time in ("", " %H:%M", " %H:%M:%S")]


def written(moment: float, settings: Settings) -> str:
    return f"{datetime.fromtimestamp(moment, settings.time_zone):%Y-%m-%d %H:%M:%S}"


def moment_in(text: str, settings: Settings, locale: Locale) -> datetime:
    for form in TYPED:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), form).replace(tzinfo=settings.time_zone)
    raise InputError(locale.say("rules.bad_time"))


def last_day_in(text: str, settings: Settings, locale: Locale) -> date | None:
    """A dash stands for no last day."""
    if text.strip() in ("-", "–"):
        return None
    day = moment_in(text, settings, locale).date()
    if day < settings.today():
        raise InputError(locale.say("rules.past_day"))
    return day
