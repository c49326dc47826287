"""Finds the columns whose values name rows of a sheet or members of a class, by name or by code."""

import re
from collections import defaultdict
from functools import cache

from kb.sources.sheets import naming
from kb.sources.sheets.column import Column
from kb.sources.sheets.headers import words
from kb.sources.sheets.members import Members
from kb.sources.sheets.people import without_titles
from kb.sources.sheets.sheet import Link, Sheet
from kb.sources.words import Phrases, entries, spelling
from kb.sources.words.privacy import heads_an_office, kind_of, says

_WORDS = entries("sheets")
_MARKS = re.compile(r"\s*[;\n|]\s*")
_COMMAS = re.compile(
    rf"\s*,\s*|(?<=\d{{3}})[/+&](?=\w)| (?:{'|'.join(map(re.escape, _WORDS['conjunctions']))}) "
)
_NAME_AND_CODE = re.compile(r"(.+?) ?\((.+)\)|(.+?) [-–] (.+)")
_SAMPLE = 300
_ENOUGH = 0.7  # of a column's different values must be found
_ENOUGH_IF_EXPECTED = 0.5  # where its header says that they are people
_ENOUGH_IF_HEADED = 0.3  # where its header names the sheet too

Mention = tuple[str, tuple[int, ...]]  # a text, and the rows that it may mean


class _Index:
    def __init__(self, target: Sheet | Members) -> None:
        self.target = target
        leading = (*target.labels, target.noun, *_WORDS["company_prefixes"])
        self._prefixes = [spelling(word) + " " for word in leading if word]
        self._codes = set(target.codes)
        self._rows: dict[str, list[int]] = defaultdict(list)
        self.keys = _key_columns(target) if isinstance(target, Sheet) else []
        cells = (cell for column in self.keys for cell in enumerate(column.texts))
        key_of = cache(self._key)
        for row, text in target.keys if isinstance(target, Members) else cells:
            if text and row not in self._rows[key_of(text)][-1:]:
                self._rows[key_of(text)].append(row)

    def _key(self, text: str) -> str:
        key = spelling(without_titles(text))
        for prefix in self._prefixes:  # "Khoa Toán" is "Toán" on the sheet of faculties
            key = key.removeprefix(prefix)
        return key.lstrip("0") if key.isdigit() else key

    def _find(self, text: str) -> tuple[int, ...]:
        rows = self._rows.get(self._key(text), [])
        if not rows and (both := _NAME_AND_CODE.fullmatch(text)):
            first, second = (set(self._rows.get(self._key(part), ())) for part in both.groups() if part)
            rows = sorted(first & second)
        return tuple(rows[:_SAMPLE])

    def mentions(self, text: str) -> list[Mention]:
        """The whole cell if it names a row, else its parts."""
        if not text or text.lower() in _WORDS["nothing"]:
            return []
        if rows := self._find(text):
            return [(text, rows)]
        for separator in (_MARKS, _COMMAS):
            if len(parts := separator.split(text)) > 1:
                found = [mention for part in parts for mention in self.mentions(part)]
                if separator is _MARKS or any(rows for _, rows in found):
                    return found
        return [(text, ())]

    def named_in(self, column: Column) -> set[str]:
        """The members of an ontology's class that the column names."""
        found = (rows for text in set(column.texts) for _, rows in self.mentions(text))
        return {self.target.iris[row] for rows in found for row in rows}

    def fit(self, column: Column) -> float:
        """How surely the column refers to the target: 0 if it does not, over 1 if its header says so."""
        sheet = self.target
        names = Phrases([*sheet.labels, sheet.noun, *naming.synonyms(sheet.noun)])
        headed = names.found_in(naming.spelt_out(column.label)) or any(
            naming.key(column.label) == naming.key(key.label) and naming.noun_of(key.label)
            for key in self.keys
        )
        # "Người quản lý" says that its cells are people, though not which sheet lists them.
        expected = sheet.is_people and words("doers").rest_of(naming.spelt_out(column.label)) is not None
        if column.datatype != "string" and not (
            column.datatype == "integer" and (expected or sheet.is_about(column.label))
        ):
            return 0
        sample = sorted(set(column.texts))
        found = dict(m for text in sample[:: len(sample) // _SAMPLE + 1] for m in self.mentions(text))
        # Small numbers and a few short codes match by chance.
        shortest = 1 if len(found) > 2 else 2
        telling = [
            text
            for text, rows in found.items()
            if rows
            if headed
            or (expected and not re.fullmatch(r"\d\d?", text))
            or len(text) > (4 if text.isdigit() else shortest)
            or (re.fullmatch(r"0\d{3}", text) and text in self._codes)
        ]
        share = len(telling) / max(1, len(found))
        enough = _ENOUGH_IF_HEADED if headed else _ENOUGH_IF_EXPECTED if expected else _ENOUGH
        return share + headed if share >= enough else 0


def _key_columns(sheet: Sheet) -> list[Column]:
    short = [column for column in sheet.columns if words("short_name").found_in(column.label)]
    return list(dict.fromkeys(filter(None, (sheet.code, sheet.name, *short))))


def link(sheets: list[Sheet], classes: list[Members]) -> None:
    """Set every sheet's links. Of sheets that list the same things, the fullest owns them."""
    indexes = list(map(_Index, classes))
    ranked = sorted(
        sheets, key=lambda s: (_is_secret(s), not s.owns_its_rows, -s.size, -len(s.columns), s.label)
    )
    for sheet in ranked:
        if sheet.code and sheet.name and not sheet.is_own(sheet.code):
            noun, named = naming.noun_of(sheet.code.label), naming.noun_of(sheet.name.label)
            unlike = sheet.owns_its_rows or (named and not naming.same_noun(noun, named))
            if unlike and any(other.is_about(noun) for other in sheets):
                sheet.code = None  # "Mã GV" before "Tên lớp" is no class's code
        identifier = sheet.code or sheet.name
        if identifier and not sheet.owns_its_rows and _best(sheet, identifier, indexes):
            sheet.name = sheet.code = None
        elif (
            sheet.name
            and not sheet.owns_its_rows
            and not sheet.is_people
            and _best(sheet, sheet.name, indexes)
        ):
            sheet.name = None
        if sheet.name or sheet.code:
            indexes.append(_Index(sheet))
    for sheet in sheets:
        mentioned = {}
        for column in sheet.columns:
            others = [index for index in indexes if column not in index.keys]
            if column not in (sheet.name, sheet.code) and (index := _best(sheet, column, others)):
                rows = list(map(cache(index.mentions), column.texts))
                if index.target is not sheet or not _names_own_rows(rows):
                    mentioned[column] = (index.target, rows)
        _settle(sheet, mentioned)


def is_private(target: Sheet | Members) -> bool:
    """Whether its name shows that it starts staff-only."""
    return _is_secret(target) or "private_people" in map(kind_of, target.labels)


def _is_secret(target: Sheet | Members) -> bool:
    return says("secret_lists", target.labels) and "institutions" not in map(kind_of, target.labels)


def _may_refer(sheet: Sheet, column: Column, target: Sheet | Members) -> bool:
    """Who is on a private list must not decide how a public column is read. A lecturer may have a
    student's name, and being in debt does not make a club's chair a row of the list of debts."""
    if not is_private(target) or _is_secret(sheet):
        return True
    headers = sheet.labels if column in (sheet.name, sheet.code) else [naming.spelt_out(column.label)]
    if "staff" in map(kind_of, headers) and not says("open_roles", headers):
        return False
    if heads_an_office(headers, sheet.labels):
        return False
    return not _is_secret(target) or target.is_about(column.label) or says("identifiers", [column.label])


def _best(sheet: Sheet, column: Column, indexes: list[_Index]) -> _Index | None:
    """One that the header names comes first, then a public one, then a sheet, then the closest fit."""
    ranks = {
        index: (fit > 1, not is_private(index.target), isinstance(index.target, Sheet), fit)
        for index in indexes
        if _may_refer(sheet, column, index.target) and (fit := index.fit(column))
    }
    top = max(ranks.values(), default=None)
    best = [index for index, rank in ranks.items() if rank == top]
    if not best or isinstance(best[0].target, Sheet):
        return best[0] if best else None
    # A class fits as well as those above it. Rivals of another kind leave it unclear what is meant.
    if len({frozenset(index.named_in(column)) for index in best}) > 1:
        column.note("ambiguous_class", [next(at for at, text in enumerate(column.texts) if text)])
        return None
    return min(best, key=lambda index: len(index.target.iris))


def _names_own_rows(rows: list[list[Mention]]) -> bool:
    own = [place in found for place, mentions in enumerate(rows) for _, found in mentions]
    return sum(own) > _ENOUGH * len(own)


def _settle(sheet: Sheet, mentioned: dict[Column, tuple[Sheet | Members, list[list[Mention]]]]) -> None:
    """Codes go first: a name beside one adds nothing, and may be shared by two people."""
    for column, (target, rows) in sorted(mentioned.items(), key=lambda item: not item[0].is_code):
        twin = next(
            (
                known
                for other, known in sheet.links.items()
                if other.is_code and not column.is_code and known.target is target
                if abs(other.index - column.index) <= 2
                if len(_clashes(known, rows)) <= (1 - _ENOUGH) * len(rows)
            ),
            None,
        )
        found = [tuple(each[0] if len(each) == 1 else text for text, each in mentions) for mentions in rows]
        if twin:
            column.note("name_differs", _clashes(twin, rows))
            twin.twins.append(column)
            twin.found = [
                by_code if any(isinstance(row, int) for row in by_code) else by_name or by_code
                for by_code, by_name in zip(twin.found, found, strict=True)
            ]
            continue
        sheet.links[column] = Link(target, found)
        column.note("unknown_reference", [at for at, row in enumerate(rows) if any(not r for _, r in row)])
        column.note("ambiguous_reference", [at for at, row in enumerate(rows) if any(r[1:] for _, r in row)])


def _clashes(by_code: Link, by_name: list[list[Mention]]) -> list[int]:
    return [
        place
        for place, (coded, named) in enumerate(zip(by_code.found, by_name, strict=True))
        if named and any(isinstance(row, int) and all(row not in rows for _, rows in named) for row in coded)
    ]
