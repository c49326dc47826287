"""The data in plain words, for the preview, /data, the start-up log and `kbqas check`."""

import logging
from collections.abc import Iterator, Sequence

from bot.locales import Locale
from core.outcome import Answer, Outcome
from kb.datasets import Served
from kb.datasets.changes import changes, newly_held, opened
from kb.datasets.outline import hidden_names, outline, withheld
from kb.datasets.provenance import sources_of
from kb.facts import Facts
from kb.sources import Note

log = logging.getLogger(__name__)

MOST_NAMES = 3


def sources(served: Served, locale: Locale) -> Iterator[str]:
    uploads = {layer.name for layer in served.recipe.layers}
    for source in served.data.sources:
        origin = "bundled" if served.recipe.bundled else "upload" if source.name in uploads else "disk"
        yield locale.say(f"data.source.{origin}", name=source.name, date=source.date)


def found(facts: Facts, locale: Locale, among: frozenset[str] = frozenset()) -> Iterator[str]:
    """Every class, or those `among`, with its size and properties."""
    for kind in outline(facts, locale.language):
        if not among or kind.term.iri in among:
            line = locale.say("data.kind", name=kind.term.name, count=kind.size)
            names = ", ".join(term.name for term in kind.properties)
            yield f"{line}: {names}" if names else line


def hidden(facts: Facts, locale: Locale) -> Iterator[str]:
    for kind in outline(facts, locale.language):
        if kind.term.hidden:
            yield locale.say("data.hidden_kind", name=kind.term.name)
        elif names := [term.name for term in kind.properties if term.hidden]:
            yield f"{kind.term.name}: {', '.join(names)}"
    for column, things in withheld(facts, locale.language).items():
        yield locale.say("data.withheld", name=column, count=len(things), names=few(things))
    if questions := sorted(row.question for row in facts.hidden.written):
        yield locale.say("data.withheld_written", count=len(questions), names=few(questions))


def changed(old: Served, new: Served, locale: Locale) -> Iterator[str]:
    if names := [term.name for term in opened(old, new, locale.language)]:
        yield locale.say("data.change.opened", names=", ".join(names))
    if names := [term.name for term in newly_held(old, new, locale.language)]:
        yield locale.say("data.change.held", names=", ".join(names))
    for change in changes(old, new, locale.language):
        parts = [
            locale.say(f"data.change.{field}", count=len(names), names=few(names))
            for field in change._fields[1:]
            if (names := getattr(change, field))
        ]
        yield f"{change.name}: {'; '.join(parts)}"
    before, after = ({(row.question, row.answer) for row in facts.data.written} for facts in (old, new))
    if before != after:
        yield locale.say("data.change.written", added=len(after - before), removed=len(before - after))


def citation(outcome: Outcome, facts: Facts) -> str:
    """Where an answer comes from. The fictional university has no date worth telling."""
    if not isinstance(outcome, Answer) or (isinstance(facts, Served) and facts.recipe.bundled):
        return ""
    locale = Locale(outcome.language)
    cited = [locale.say("data.citation", name=s.name, date=s.date) for s in sources_of(outcome, facts)]
    return locale.say("data.cited", sources=few(cited, 200)) if cited else ""


def log_summary(facts: Facts) -> None:
    """It names lists and columns, never a value."""
    log.info("serving %s", ", ".join(source.name for source in facts.data.sources))
    log.info("staff-only: %s", ", ".join(hidden_names(facts)) or "nothing")
    if count := len(facts.hidden.values) + len(facts.hidden.written):
        log.info(
            "%d text(s) that seem to tell of a private person are withheld; kbqas check lists them", count
        )
    if facts.data.notes:
        log.warning("%d thing(s) in the data are worth a look; kbqas check lists them", len(facts.data.notes))


def note(each: Note, locale: Locale) -> str:
    return locale.say(f"data_notes.{each.kind}", source=each.source, **each.details)


def few(names: Sequence[str], longest: int = 60) -> str:
    return ", ".join([*(name[:longest] for name in names[:MOST_NAMES]), *["…"] * (len(names) > MOST_NAMES)])
