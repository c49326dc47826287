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


def is_in_charge(headers: list[str]) -> bool:
    """Whether a column so headed names who looks after the row's subject."""
    return says("in_charge", headers) and not says("private_people", headers)


def heads_an_office(headers: list[str], sheet: Iterable[str]) -> bool:
    """Whether a column so headed, on a sheet so called, holds an office's head or contact."""
    return is_in_charge(headers) and _is_office(sheet)


def is_students_own(sheet: list[str], headers: Iterable[str]) -> bool:
    """Whether a sheet so called and headed lists where students live, or what they run or write."""
    if _is_office(sheet):
        return False
    called = [words("for_students").without(name) for name in sheet]
    return says("students_own", called) or says("private_people", called) or says("lodging", headers)


def _is_office(sheet: Iterable[str]) -> bool:
    """By the head noun of its first name: "Tòa nhà KTX" is, and "Khoa luan" is not."""
    name, offices = next(iter(sheet), ""), words("offices")
    heads = offices.rest_of(name) is not None or (name.isascii() and offices.ends(name))
    return heads and words("students_own").rest_of(name) is None
