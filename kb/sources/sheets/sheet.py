"""A table as a class: which of its columns name and identify its rows."""

from collections import Counter
from dataclasses import dataclass, field

from kb.sources.data import Progress, Written
from kb.sources.sheets import naming
from kb.sources.sheets.column import Column
from kb.sources.sheets.headers import words
from kb.sources.sheets.layout import Table
from kb.sources.sheets.members import Members
from kb.sources.sheets.people import are_personal_names
from kb.sources.values import text_of
from kb.sources.words import entries, phrases, tokens

_MOSTLY = 0.8
_NAMESAKES = 0.6  # the least share of different names on a list of people
_LONGEST_NAME = 1000


@dataclass
class Link:
    """A column whose values are rows of a sheet, or members of an ontology's class."""

    target: "Sheet | Members"
    found: list[tuple[int | str, ...]]  # for each row, the target's rows, or the text that names none
    twins: list[Column] = field(default_factory=list)  # columns that say the same, as a name beside a code


def written_answers(table: Table) -> list[Written] | None:
    """The pairs of a question-and-answer table, or None if it is another kind."""
    question, answer = (
        next((at for at, header in table.headers.items() if words(kind).rest_of(header) is not None), None)
        for kind in ("question", "answer")
    )
    if question is None or answer is None:
        return None
    pairs, incomplete = [], []
    for row, asked, said in zip(table.rows, table.cells(question), table.cells(answer), strict=True):
        if asked == "" or said == "":
            incomplete.append((row, question if asked == "" else answer))
            continue
        lines = text_of(asked).splitlines()
        wordings = lines if all(line.endswith("?") for line in lines) else [" ".join(lines)]
        pairs += [Written(wording, text_of(said), table.grid.source) for wording in wordings]
    table.grid.note("half_a_pair", incomplete)
    return pairs


class Sheet:
    def __init__(self, table: Table, progress: Progress) -> None:
        self.table, self.grid, self.size = table, table.grid, len(table.rows)
        self.columns: list[Column] = []
        for done, (index, header) in enumerate(table.headers.items()):
            progress(f"{self.grid.source}: {table.name}", done, len(table.headers))
            self.columns.append(Column(table, index, header, table.cells(index)))
        if any(table.sections):
            self.columns.append(Column(table, 0, entries("sheets")["section_header"], table.sections))
        self.is_people = self._join_name_parts()
        self.columns = [column for column in self.columns if any(column.texts)]
        self._tell_headers_apart()
        self.labels = naming.class_labels(table, "")
        self.name = self._name_column()
        self.code = self._code_column()
        self.noun = next(
            filter(None, (self._noun(column) for column in (self.name, self.code) if column)), ""
        )
        self.labels = naming.class_labels(table, self.noun)
        self.label = self.labels[0]
        self.iri = naming.class_iri(self.label)
        self.links: dict[Column, Link] = {}
        self.iris: list[str] = []
        self.key_columns: list[Column] = []

    @property
    def names(self) -> list[str]:
        return self.name.texts if self.name else []

    @property
    def codes(self) -> list[str]:
        return self.code.texts if self.code else []

    @property
    def twins(self) -> list[Column]:
        return [twin for link in self.links.values() for twin in link.twins]

    def is_about(self, noun: str) -> bool:
        return any(naming.same_noun(noun, label) for label in self.labels)

    def is_own(self, column: Column) -> bool:
        """Whether a name or code header speaks of these rows, as "Mã phòng" does on "Phòng học"."""
        noun, label = naming.noun_of(column.label), tokens(self.labels[0])
        initials = "".join(word[0] for word in label)
        return (
            self.is_about(noun)
            or (len(label) == 2 and noun == label[0])
            or (len(label) > 1 and tokens(column.label)[1:] == (initials,))
        )

    @property
    def owns_its_rows(self) -> bool:
        """Whether the rows are surely its own, and not mentions of another sheet's."""
        bare_name = self.name is not None and self.name.label in words("name") and not self.is_people
        return self.is_about(self.noun) or (bare_name and not self.noun)

    def _noun(self, column: Column) -> str:
        noun = naming.noun_of(column.label)
        if self.is_own(column) and tokens(noun)[:1] != tokens(self.labels[0])[:1] and not self.is_about(noun):
            return self.labels[0]  # initials, which stand for something else on other sheets
        return "" if column.label in words("too_vague") or len(tokens(noun)) > 4 else noun

    def _headed(self, kind: str) -> Column | None:
        return next(
            (c for c in self.columns if self.table.subheaders.get(c.index, c.label) in words(kind)), None
        )

    def _join_name_parts(self) -> bool:
        """Make one column of a name in parts. Tells whether the rows have personal names."""
        given, full = self._headed("given_name"), self._headed("full_name")
        family = self._headed("family_name")
        if given and full and not family and given.index == full.index + 1:
            repeated = all(
                a.endswith(b) and a != b for a, b in zip(full.texts, given.texts, strict=True) if b
            )
            family, full = (None, full) if repeated else (full, None)
        if given and family and not full:
            parts = list(filter(None, (family, self._headed("middle_name"), given)))
            if given.label in words("given_name_first") and given.index < family.index:
                parts.reverse()
            names = [" ".join(filter(None, row)) for row in zip(*(part.texts for part in parts), strict=True)]
            joined = Column(self.table, family.index, entries("sheets")["full_name"][0], list(names))
            self.columns = [
                joined if c is family else c for c in self.columns if c is family or c not in parts
            ]
        return any(words("full_name").rest_of(column.label) is not None for column in self.columns)

    def _tell_headers_apart(self) -> None:
        shared = Counter(tokens(column.label) for column in self.columns)
        seen: Counter[tuple[str, ...]] = Counter()
        for column in self.columns:
            if shared[tokens(column.label)] > 1:
                column.label = column.header
                seen[tokens(column.header)] += 1
                if (count := seen[tokens(column.header)]) > 1:
                    column.label = f"{column.header} {count}"
                    self.grid.note("repeated_header", [(self.table.header_row, column.index)], column.header)

    def _name_column(self) -> Column | None:
        texts = [
            c for c in self.columns if c.datatype == "string" and not c.is_weekday and self._could_name(c)
        ]
        plain = [c for c in texts if not c.is_code and not words("short_name").found_in(c.label)]
        headed = [c for c in plain if _is_name_header(c.label)]
        personal = [c for c in headed if words("full_name").rest_of(c.label) is not None]
        candidates = (
            [c for c in headed if self.is_own(c)]
            or [c for c in plain if self.is_about(c.label) and not personal]
            or [c for c in plain if self.is_own(c) and not headed and _is_unique(c)]
            or [c for c in personal if c.label in words("full_name")]
            or [c for c in headed if all(_is_minor(other) for other in self.columns[: self.columns.index(c)])]
            or [c for c in headed if not naming.noun_of(c.label)]
            or [c for c in headed if c not in personal and _is_unique(c) and not are_personal_names(c.texts)]
            or [c for c in texts if c.is_code and self.is_own(c) and _is_unique(c)]
            or [
                c
                for c in self.columns
                if not _is_minor(c) and c in plain and _is_unique(c) and self._leads(c)
            ]
        )
        if not candidates:
            return None
        column = candidates[0]
        self.is_people = column in personal or are_personal_names(column.texts)
        names = [text for text in column.texts if text]
        coded = any(c.is_code and _is_unique(c) for c in self.columns)
        if self.is_people and any(c.is_code for c in self.columns[: self.columns.index(column)]):
            return column if coded or self.is_about(self._person_noun()) else None
        if column in personal and self._is_of_people() and len(set(names)) >= _NAMESAKES * len(names):
            return column
        own = self.is_own(column) or not naming.noun_of(column.label)
        return column if len(set(names)) >= (_MOSTLY if own else 1) * len(names) or (own and coded) else None

    def _is_of_people(self) -> bool:
        return any(self.labels[0] in phrases("privacy", kind) for kind in ("private_people", "staff"))

    def _person_noun(self) -> str:
        return next(naming.noun_of(column.label) for column in self.columns if column.is_code)

    def _leads(self, column: Column) -> bool:
        before = self.columns[: self.columns.index(column)]
        return all(map(_is_minor, before)) and column.label not in words("enumerated")

    def _could_name(self, column: Column) -> bool:
        return column.texts.count("") <= self.size / 2 and max(map(len, column.texts)) <= _LONGEST_NAME

    def _code_column(self) -> Column | None:
        for column in self.columns:
            if not column.is_code or column.texts.count("") > self.size / 2:
                continue
            noun = naming.noun_of(column.label)
            own = not noun or self.is_own(column)
            beside_name = self.name is not None and (
                naming.same_noun(noun, naming.noun_of(self.name.label))
                or (column is self.columns[0] and not naming.noun_of(self.name.label))
                # "Mã tài sản" before "Tên thiết bị"
                or (
                    column.index + 1 == self.name.index
                    and naming.noun_of(self.name.label)
                    and _is_unique(column)
                )
            )
            if (own or beside_name) and (_is_unique(column) or (self.name and _is_unique(column, _MOSTLY))):
                return column
        return None


def _is_name_header(label: str) -> bool:
    starts = any(words(kind).rest_of(label) is not None for kind in ("full_name", "name"))
    return starts or (label.isascii() and " ".join(tokens(label)[-1:]) in words("name"))


def _is_minor(column: Column) -> bool:
    serial = words("number").rest_of(column.label) is not None  # "Số phiếu"
    return column.is_code or column.datatype != "string" or serial


def _is_unique(column: Column, share: float = 1) -> bool:
    texts = [text for text in column.texts if text]
    return len(set(texts)) >= share * len(texts)
