"""Writes linked sheets as triples. IRIs come from codes and names, never from a row's place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import date, datetime, time
from functools import cache
from itertools import islice
from typing import TypeVar

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store

from core.ontology.vocabulary import XSD
from kb.sources import vocabulary as v
from kb.sources.data import Progress
from kb.sources.sheets import naming, weekdays
from kb.sources.sheets.column import Column
from kb.sources.sheets.headers import words
from kb.sources.sheets.labels import nicknames, property_labels
from kb.sources.sheets.links import is_private
from kb.sources.sheets.people import are_personal_names, without_titles
from kb.sources.sheets.sheet import Sheet
from kb.sources.values import Value, text_of
from kb.sources.words import phrases

Item = TypeVar("Item", bound=Hashable)

_BATCH = 20_000  # triples
_LABEL_PARTS = 3
_LONGEST_PART = 80


def assign_iris(sheets: list[Sheet]) -> None:
    """Give each row its IRI. Equal rows share one, and a row with nothing to call it by gets none."""
    taken: Counter[str] = Counter()
    classes: set[str] = set()
    for sheet in sheets:
        base = sheet.iri
        if base in classes:
            sheet.grid.note("same_sheet", [(sheet.table.header_row, 0)])
        classes.add(base)
        own = [column for column in (sheet.code, sheet.name) if column]
        sheet.key_columns = own or _describing_columns(sheet)
        groups = defaultdict(list)
        for row, texts in enumerate(zip(*(column.texts for column in sheet.key_columns), strict=True)):
            groups[v.slug(next(filter(None, texts), "") if own else " ".join(texts))].append(row)
        if sheet.name:
            sheet.name.note("no_name", groups.pop("", []))
        sheet.iris = [""] * sheet.size
        ordering = sorted(sheet.columns, key=_is_personal)
        repeated: list[int] = []
        namesakes: list[int] = []
        for key, rows in groups.items():
            contents = {row: [column.texts[row] for column in ordering] for row in rows} if rows[1:] else {}
            previous = None
            for row in sorted(rows, key=contents.__getitem__) if contents else rows:
                if previous is not None and contents[row] == contents[previous]:
                    repeated.append(row)
                else:
                    taken[f"{base}/{key}"] += 1
                    namesakes += [row] if previous is not None and own else []
                sheet.iris[row] = v.numbered(f"{base}/{key}", taken[f"{base}/{key}"])
                previous = row
        for column in sheet.key_columns[:1]:
            column.note("repeated_row", sorted(repeated))
            column.note("clashing_names", sorted(namesakes))


def terms(sheet: Sheet) -> list[str]:
    return [sheet.iri, *(node.value for node in _properties(sheet).values())]


def _properties(sheet: Sheet) -> dict[Column, NamedNode]:
    return {
        column: NamedNode(f"{sheet.iri}#{v.slug(column.label) or column.index}")
        for column in sheet.columns
        if column not in sheet.twins and (column is not sheet.name or column.is_code)
    }


def write(store: Store, sheet: Sheet, sheets: list[Sheet], progress: Progress) -> None:
    kind = NamedNode(sheet.iri)
    properties = _properties(sheet)
    store.extend(_class(sheet, kind, sheets))
    for annotation, used in (
        (v.KEY_FROM, sheet.key_columns),
        (v.LABEL_FROM, [] if sheet.name else sheet.key_columns),
    ):
        store.extend(Quad(kind, annotation, properties[column]) for column in used if column in properties)
    labels = _row_labels(sheet)
    _fill(store, sheet, v.TYPE, [(kind,)] * sheet.size, str)
    _fill(store, sheet, v.LABEL, zip(labels), _text)
    if sheet.is_people and sheet.name:
        bare = cache(lambda label: {without_titles(label)} - {label})
        _fill(store, sheet, v.ALT_LABEL, map(bare, labels), _text)
    for done, (column, predicate) in enumerate(properties.items()):
        progress(f"{sheet.grid.source}: {sheet.table.name}", done, len(properties))
        store.add(Quad(predicate, v.DOMAIN, kind))
        store.extend(_labels(predicate, property_labels(sheet, column, sheets)))
        if _names_strangers(sheet, column):
            store.add(Quad(predicate, v.PEOPLE, Literal(True)))
        if any(column.index in hidden for hidden in sheet.grid.hidden_columns):
            store.add(Quad(predicate, v.VISIBILITY, Literal("staff")))
        facts = _references if column in sheet.links else _weekdays if column.is_weekday else _literals
        facts(store, sheet, column, predicate)


def _names_strangers(sheet: Sheet, column: Column) -> bool:
    """Whether the cells are people whom neither a title nor a public list makes known."""
    link = sheet.links.get(column)
    if link and not (link.target.is_people and is_private(link.target)):
        return False
    return column.datatype == "string" and are_personal_names(column.texts, titled=False)


def _fill(
    store: Store,
    sheet: Sheet,
    predicate: NamedNode,
    cells: Iterable[Iterable[Item]],
    term: Callable[[Item], str],
) -> None:
    """Give each row its values. The store parses N-Triples faster than Python makes a Quad for each."""
    verb, written = str(predicate), cache(term)
    lines = (
        f"<{row}> {verb} {value} .\n"
        for row, items in zip(sheet.iris, cells, strict=True)
        if row
        for item in items
        if (value := written(item))
    )
    while batch := "".join(islice(lines, _BATCH)):
        store.load(batch, RdfFormat.N_TRIPLES, lenient=True)


def _text(text: str) -> str:
    return str(Literal(text))


def _class(sheet: Sheet, kind: NamedNode, sheets: list[Sheet]) -> Iterator[Quad]:
    yield Quad(kind, v.TYPE, v.CLASS)
    labels = sheet.labels
    if not sheet.name:
        yield Quad(kind, v.UNNAMED, Literal(True))
    elif sheet.noun and not any(other.is_about(sheet.noun) for other in sheets):
        # The sheets "K65" and "K66" both list "sinh viên", as their headers tell.
        if any(other is not sheet and other.name and other.noun == sheet.noun for other in sheets):
            parent = NamedNode(naming.class_iri(sheet.noun))
            yield Quad(kind, v.SUBCLASS, parent)
            yield Quad(parent, v.TYPE, v.CLASS)
            yield Quad(parent, v.GROUPING, Literal(True))
            yield from _labels(parent, [sheet.noun])
        else:
            labels = naming.distinct([*labels, sheet.noun, *naming.synonyms(sheet.noun)])
    yield from _labels(kind, naming.distinct([*labels, *nicknames(sheet, sheets)]))
    if sheet.is_people or (sheet.name and sheet.noun in phrases("privacy", "private_people")):
        yield Quad(kind, v.PEOPLE, Literal(True))
    if sheet.table.title:
        yield Quad(kind, v.TITLE, Literal(sheet.table.title))


def _labels(node: NamedNode, labels: list[str]) -> Iterator[Quad]:
    for place, label in enumerate(labels):
        yield Quad(node, v.ALT_LABEL if place else v.LABEL, Literal(label))


def _literals(store: Store, sheet: Sheet, column: Column, predicate: NamedNode) -> None:
    datatype = NamedNode(XSD + column.datatype)
    store.extend([Quad(predicate, v.TYPE, v.DATATYPE_PROPERTY), Quad(predicate, v.RANGE, datatype)])
    if column.unit:
        store.add(Quad(predicate, v.COMMENT, Literal(column.unit)))
    for kind, places in column.faults:
        column.note(kind, places)

    def literal(value: Value) -> str:
        if isinstance(value, str | bool):
            return str(Literal(value))
        if isinstance(value, datetime) and column.datatype == "date":
            value = value.date()
        elif type(value) is date and column.datatype == "dateTime":
            value = datetime.combine(value, time.min)
        return str(Literal(text_of(value), datatype=datatype))

    _fill(store, sheet, predicate, column.values, literal)


def _weekdays(store: Store, sheet: Sheet, column: Column, predicate: NamedNode) -> None:
    store.extend(weekdays.quads(column.texts))
    store.extend([Quad(predicate, v.TYPE, v.OBJECT_PROPERTY), Quad(predicate, v.RANGE, weekdays.CLASS)])
    for kind, places in column.faults:
        column.note(kind, places)

    def day(value: Value) -> str:
        return str(weekdays.DAYS.get(str(value)) or _unlisted(store, weekdays.CLASS.value, str(value)))

    _fill(store, sheet, predicate, column.values, day)


def _references(store: Store, sheet: Sheet, column: Column, predicate: NamedNode) -> None:
    link = sheet.links[column]
    target = link.target.iri
    store.extend([Quad(predicate, v.TYPE, v.OBJECT_PROPERTY), Quad(predicate, v.RANGE, NamedNode(target))])

    def row(found: int | str) -> str:
        if isinstance(found, str):
            return str(_unlisted(store, naming.class_iri(link.target.label), found))
        return link.target.iris[found] and f"<{link.target.iris[found]}>"

    _fill(store, sheet, predicate, link.found, row)


def _unlisted(store: Store, kind: str, text: str) -> NamedNode:
    """It keeps its name but gets no class: it must not be counted among that class's members."""
    node = NamedNode(f"{kind}/unlisted/{v.slug(text)}")
    store.add(Quad(node, v.LABEL, Literal(text)))
    return node


def _is_personal(column: Column) -> bool:
    return any(phrases("privacy", kind).found_in(column.label) for kind in ("identity", "personal"))


def _describing_columns(sheet: Sheet) -> list[Column]:
    """The first few columns that say what a nameless row is about; amounts come last."""
    usable = [c for c in sheet.columns if c not in sheet.twins and max(map(len, c.texts)) <= _LONGEST_PART]
    telling = [
        column
        for column in usable
        if column in sheet.links
        or (sheet.is_own(column) and column is sheet.columns[0])
        or column.label in words("enumerated")
        or column.datatype in ("string", "date")
        if not _is_personal(column) and not words("remarks").found_in(column.label)
    ]
    return (telling or usable or sheet.columns)[:_LABEL_PARTS]


def _row_labels(sheet: Sheet) -> list[str]:
    if sheet.name:
        codes = (sheet.code or sheet.name).texts
        return [" ".join((name or code).split()) for name, code in zip(sheet.name.texts, codes, strict=True)]
    parts = [_shown(sheet, column) for column in sheet.key_columns]
    return [v.LABEL_JOINER.join(filter(None, row)) or sheet.label for row in zip(*parts, strict=True)]


def _shown(sheet: Sheet, column: Column) -> list[str]:
    link = sheet.links.get(column)
    if link and (names := link.target.names):
        return [
            ", ".join(each if isinstance(each, str) else names[each] for each in row) for row in link.found
        ]

    @cache
    def shown(value: Value) -> str:
        if isinstance(value, date):
            return f"{value:%d/%m/%Y}"
        return value if isinstance(value, str) else f"{column.label} {text_of(value)}"

    return [", ".join(map(shown, values)) for values in column.values]
