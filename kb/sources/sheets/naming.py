"""What a sheet's rows and columns are called."""

import re
from pathlib import Path

from kb.sources import vocabulary as v
from kb.sources.sheets.headers import words
from kb.sources.sheets.layout import Table
from kb.sources.words import Phrases, entries, spelling, tokens, unaccented

_WORDS = entries("sheets")
_SHORT_FORMS: dict[str, str] = _WORDS["abbreviations"]
_SHORT_FORM = re.compile(rf"\b(?:{'|'.join(sorted(_SHORT_FORMS, key=len, reverse=True))})\b")
_PAIRED = re.compile(r" [-–&] |\s*/\s*")  # "Kho - Phòng đọc" lists both
_TERM = re.compile(_WORDS["term_pattern"], re.IGNORECASE)


def class_labels(table: Table, noun: str) -> list[str]:
    """The label of the table's class, then its other forms. `noun` is what the headers call a row."""
    name = next(
        (
            text
            for text in (table.name, table.title, noun, Path(table.grid.source).stem)
            if re.search(r"[^\W\d]", words("default_names").without(text))
        ),
        table.name,
    )
    name = readable(name)
    label = without_term(name)
    if label in words("default_names"):
        label = name
    # A file named sinh_vien.csv has lost its diacritics; the title or a header may still have them.
    for other in (_without_prefix(readable(table.title)), noun):
        if label.isascii() and not other.isascii() and key(other) == key(label):
            label = other
    parts = [part for part in _PAIRED.split(label) if part.replace(" ", "").isalpha()]
    return distinct([label, name, spelt_out(label), *synonyms(spelt_out(label)), *parts * (len(parts) > 1)])


def without_term(name: str) -> str:
    return _TERM.sub("", _without_prefix(name)) or name


def class_iri(label: str) -> str:
    return v.SHEETS + (with_marks(label) or unaccented(v.slug(label)).strip("-") or v.slug(label))


def with_marks(label: str) -> str | None:
    """The label, if it would be another word without its diacritics."""
    return next((word for word in _WORDS["keep_marks"] if spelling(word) == spelling(label)), None)


def synonyms(noun: str) -> list[str]:
    return [word for group in _WORDS["synonyms"].values() if noun in Phrases(group) for word in group]


def noun_of(header: str) -> str:
    """What a name or code header says that its rows are: "Mã SV" gives "sinh viên"."""
    text = spelt_out(header.partition("/")[0])
    for kind in ("full_name", "name", "code", "number", "subject"):
        text = words(kind).without(text)
    return text


def same_noun(one: str, other: str) -> bool:
    return bool(one and other) and key(one) in map(key, [other, *synonyms(other)])


def key(text: str) -> str:
    return unaccented("".join(tokens(spelt_out(text)))).removesuffix("s")


def spelt_out(text: str) -> str:
    return _SHORT_FORM.sub(lambda found: _SHORT_FORMS[found[0]], " ".join(tokens(text)))


def distinct(labels: list[str]) -> list[str]:
    found: dict[tuple[str, ...], str] = {}
    for label in filter(None, labels):
        found.setdefault(tokens(label), label)
    return list(found.values())


def readable(name: str) -> str:
    name = name.replace("_", " ").strip()
    if name.replace("-", "").isalpha() and len(tokens(name)) > 1 and min(map(len, tokens(name))) > 1:
        return " ".join(tokens(name))
    return name.capitalize() if name.isupper() and " " in name and not name.isascii() else name


def _without_prefix(name: str) -> str:
    name = re.sub(r"^\d{1,2}[.)-] ?(?=\D)|^DS(?=[A-Z]{2})", "", name)
    parts = name.split()
    ends = [end for end in range(1, len(parts)) if " ".join(parts[:end]) in words("list_prefixes")]
    return " ".join(parts[max(ends, default=0) :]).lstrip("-–: ")
