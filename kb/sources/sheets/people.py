"""Personal names in cells."""

import re
from itertools import islice

from kb.sources.words import entries

_WORDS = entries("sheets")
_TITLES = re.compile(rf"^(?:(?:{'|'.join(map(re.escape, _WORDS['titles']))})(?:\. ?| ))+", re.IGNORECASE)
_SAMPLE = 200


def without_titles(name: str) -> str:
    rest = _TITLES.sub("", name)
    return rest if " " in rest else name


def is_personal_name(text: str) -> bool:
    parts = without_titles(text).split()
    capitalised = all(part[0].isupper() and part.isalpha() for part in parts)
    return 2 <= len(parts) <= 5 and capitalised and parts[0].title() in _WORDS["surnames"]


def are_personal_names(texts: list[str], titled: bool = True) -> bool:
    """Whether most are. Without `titled`, "TS. Lê Hòa" does not count."""
    sample = list(islice(filter(None, texts), _SAMPLE))
    names = [text for text in sample if is_personal_name(text) and (titled or without_titles(text) == text)]
    return len(names) > len(sample) / 2
