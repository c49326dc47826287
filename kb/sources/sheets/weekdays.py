"""Days of the week as things that every sheet shares, however a cell writes them."""

import re
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad

from kb.sources import vocabulary as v
from kb.sources.words import entries, unaccented

_WORDS = entries("sheets")["weekdays"]
CLASS = NamedNode(v.SHEETS + "calendar/weekday")
DAYS = {day["name"]: NamedNode(f"{CLASS.value}/{v.slug(day['english'])}") for day in _WORDS["days"]}
_SEPARATOR = re.compile(_WORDS["separator"])
_DASH = re.compile(r"\s*[-–]\s*")


def _key(text: str) -> str:
    return unaccented(text.lower()).replace(" ", "")


_PLAIN = {_key(form): day["name"] for day in _WORDS["days"] for form in (day["name"], *day["also"])}
_ANY = _PLAIN | {_key(form): day["name"] for day in _WORDS["days"] for form in day["short"]}


def days_in(text: str, headed: bool) -> tuple[str, ...]:
    """The days that a cell lists, or none. A bare "2" is a day only under such a header or after a day."""
    runs = [_DASH.split(part) for part in _SEPARATOR.split(text.lower())]
    if any(len(run) == 2 for run in runs):  # "2-6" is two days or five, whereas "2-4-6" is three
        return ()
    keys = [_key(item) for run in runs for item in run]
    if (headed or keys[0] in _PLAIN) and all(key in _ANY for key in keys):
        return tuple(_ANY[key] for key in keys)
    return ()


def quads(cells: Iterable[str]) -> Iterator[Quad]:
    """A day is shown as the cells write it, or else with a number if they write the others so."""
    written = sorted({part for cell in set(cells) for part in _SEPARATOR.split(cell) if _key(part) in _PLAIN})
    as_written = {_PLAIN[_key(part)]: part for part in written if part[0].isupper() and " " in part}
    numbered = any(part[-1].isdigit() for part in written)
    yield Quad(CLASS, v.TYPE, v.CLASS)
    for node, day in zip((CLASS, *DAYS.values()), (_WORDS["class"], *_WORDS["days"]), strict=True):
        if node != CLASS:
            yield Quad(node, v.TYPE, CLASS)
        forms = [day["name"], *day["also"]][:: -1 if numbered and node != CLASS else 1]
        name = as_written.get(day["name"], forms[0])
        yield Quad(node, v.LABEL, Literal(day["english"], language="en"))
        yield Quad(node, v.LABEL, Literal(name))
        yield from (Quad(node, v.ALT_LABEL, Literal(other)) for other in forms if other != name)
