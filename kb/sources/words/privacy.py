"""What the name of a class, a sheet or a column says of whom it is about."""

from collections.abc import Iterable

from kb.sources.words import Phrases, phrases, tokens

KINDS = ("private_people", "staff", "people", "institutions", "public_figures")


def words(name: str) -> Phrases:
    return phrases("privacy", name)


def says(kind: str, texts: Iterable[str]) -> bool:
    return any(words(kind).found_in(words("harmless").without(text)) for text in texts)


def kind_of(label: str) -> str | None:
    """The kind of a label's head noun: the first in Vietnamese, the last in English."""
    label = words("harmless").without(label)
    found = [(start, end, kind) for kind in KINDS for start, end in words(kind).spans(label)]
    last = [span for span in found if label.isascii() and span[1] == len(tokens(label))]
    return min(last or found, key=lambda span: (span[0], -span[1]))[2] if found else None
