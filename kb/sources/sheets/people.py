"""Personal names in cells."""

import re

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


def are_personal_names(texts: list[str]) -> bool:
    sample = [text for text in texts if text][:_SAMPLE]
    return sum(map(is_personal_name, sample)) > len(sample) / 2
