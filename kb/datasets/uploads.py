"""Where an upload belongs among the sources, and when a file on disk contests it."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Store

from kb.cache import digest
from kb.datasets.recipe import Layer, Recipe, Served
from kb.sources import Progress, Source, is_spreadsheet, read_book
from kb.sources import vocabulary as v
from kb.sources.individuals import select, subjects
from kb.sources.sheets import naming, weekdays
from kb.sources.sheets.sheet import Sheet

ALIKE = 0.7  # of two nameless sheets' columns

Shapes = dict[str, set[str]]  # the classes that have members, the nameless ones with their columns


class Proposal(NamedTuple):
    facts: Served  # as they would be
    replaced: list[str]  # the sources that would go whole
    kept: list[str]


class Conflict(NamedTuple):
    layer: Layer
    name: str  # of the file on disk that has changed under it
    digest: str


def propose(
    served: Served, upload: Layer, replaced: Collection[str] | None, progress: Progress | None = None
) -> Proposal:
    """Lay the upload over the data in place of the `replaced` sources, or else of those that it renews."""
    now = Recipe.now(served.recipe.path, served.recipe.db)
    current = [] if served.recipe.bundled else served.data.sources
    book = data = None
    # Only the upload's classes tell what else it replaces; its namesake goes in any case.
    if replaced is None and (rivals := [each for each in current if each.name != upload.name]):
        if is_spreadsheet(upload.name):
            with now.file_of(upload) as file:
                book = read_book(upload.name, file, progress)
            shapes = {sheet.iri: _columns_if_nameless(sheet) for sheet in book.sheets}
        else:
            data = replace(now, disk={}, layers=(upload,)).read(progress)
            shapes = _shapes(data.store)
        replaced = [each.name for each in rivals if _renews(upload.name, shapes, each, served)]
    gone = {upload.name, *(replaced or ())}
    earlier = [layer for layer in now.layers if layer.name in gone]
    others = tuple(layer for layer in now.layers if layer.name not in gone)
    on_disk = gone.union(*(layer.replaces for layer in earlier)) & now.disk.keys()
    layer = replace(upload, replaces=sorted(on_disk))
    recipe = replace(now, layers=(*others, layer))
    if data is None or others or now.disk.keys() - on_disk:
        data = recipe.read(progress, book)
    seen = {name: digest([now.disk[name].path]) for name in _overruled(Served.of(recipe, data), layer)}
    facts = Served.of(replace(recipe, layers=(*others, replace(layer, seen=seen))), data)
    names = [source.name for source in current]
    return Proposal(facts, [name for name in names if name in gone], [n for n in names if n not in gone])


def conflicts(served: Served) -> list[Conflict]:
    """The files on disk that are not as they were when an upload overruled them."""
    return [
        Conflict(layer, name, content)
        for layer in served.recipe.layers
        for name in _overruled(served, layer)
        if (content := digest([served.recipe.disk[name].path])) != layer.seen.get(name)
    ]


def _overruled(served: Served, layer: Layer) -> list[str]:
    notes = served.data.notes
    partly = [
        note.source for note in notes if note.kind == "superseded" and note.details["newer"] == layer.name
    ]
    uploads = {other.name for other in served.recipe.layers}
    return sorted({layer.name, *layer.replaces, *(set(partly) - uploads)} & served.recipe.disk.keys())


def _renews(name: str, new: Shapes, source: Source, served: Served) -> bool:
    old = served.staff.ontology.schema
    classes = [cls for cls in old.sizes if cls in source.terms or len(served.data.sources) == 1]
    classes = [cls for cls in classes if cls in old.classes and cls != weekdays.CLASS.value]
    shapes = _shapes(served.data.store)
    found = [cls for cls in classes if cls in new or _has_look_alike(shapes.get(cls, set()), new)]
    if any(cls.startswith(v.SHEETS) for cls in classes):
        # Where only some sheets are renewed, the others stay in service.
        return len(found) == len(classes) or (not found and _subject(name) == _subject(source.name))
    return 2 * len(found) > len(classes) or _subject(name) == _subject(source.name)


def _shapes(store: Store) -> Shapes:
    nameless = set(subjects(store, v.UNNAMED))
    return {
        cls.value: {v.local_name(prop.value) for prop in subjects(store, v.DOMAIN, cls) if cls in nameless}
        for cls in select(store, "?member a ?x")
    }


def _columns_if_nameless(sheet: Sheet) -> set[str]:
    return set() if sheet.name else {v.slug(column.label) for column in sheet.columns}


def _has_look_alike(columns: set[str], new: Shapes) -> bool:
    """Next term's timetable has the same columns, whatever its sheet is called."""
    return bool(columns) and any(len(columns & each) >= ALIKE * len(columns | each) for each in new.values())


def _subject(file_name: str) -> str:
    """The same for "TKB_HK1.xlsx" and "Thời khóa biểu học kỳ 2 (1).csv"."""
    return naming.key(naming.without_term(re.sub(r" ?\(\d+\)$", "", Path(file_name).stem).replace("_", " ")))
