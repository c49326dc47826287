"""Where an upload belongs among the sources, and when a file on disk contests it."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import NamedNode, Store

from kb.datasets.recipe import Layer, Recipe, Served
from kb.sources import Progress, Source
from kb.sources import vocabulary as v
from kb.sources.individuals import subjects
from kb.sources.sheets import naming, weekdays

ALIKE = 0.7  # of two nameless sheets' columns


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
    data = None
    if replaced is None:
        replaced = []
        # Reading it alone only tells what else it replaces; its namesake goes in any case.
        if rivals := [each for each in current if each.name != upload.name]:
            data = replace(now, disk={}, layers=(upload,)).read(progress)
            replaced = [each.name for each in rivals if _renews(upload.name, data.store, each, served)]
    gone = {upload.name, *replaced}
    earlier = [layer for layer in now.layers if layer.name in gone]
    others = tuple(layer for layer in now.layers if layer.name not in gone)
    on_disk = gone.union(*(layer.replaces for layer in earlier)) & now.disk.keys()
    layer = replace(upload, replaces=sorted(on_disk))
    recipe = replace(now, layers=(*others, layer))
    if data is None or others or now.disk.keys() - on_disk:
        data = recipe.read(progress)
    seen = {name: _digest(now.disk[name].path) for name in _overruled(Served.of(recipe, data), layer)}
    facts = Served.of(replace(recipe, layers=(*others, replace(layer, seen=seen))), data)
    names = [source.name for source in current]
    return Proposal(facts, [name for name in names if name in gone], [n for n in names if n not in gone])


def conflicts(served: Served) -> list[Conflict]:
    """The files on disk that are not as they were when an upload overruled them."""
    return [
        Conflict(layer, name, digest)
        for layer in served.recipe.layers
        for name in _overruled(served, layer)
        if (digest := _digest(served.recipe.disk[name].path)) != layer.seen.get(name)
    ]


def _overruled(served: Served, layer: Layer) -> list[str]:
    notes = served.data.notes
    partly = [
        note.source for note in notes if note.kind == "superseded" and note.details["newer"] == layer.name
    ]
    uploads = {other.name for other in served.recipe.layers}
    return sorted({layer.name, *layer.replaces, *(set(partly) - uploads)} & served.recipe.disk.keys())


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _renews(name: str, new: Store, source: Source, served: Served) -> bool:
    old = served.staff.ontology.schema
    classes = [cls for cls in old.sizes if cls in source.terms or len(served.data.sources) == 1]
    classes = [cls for cls in classes if cls in old.classes and cls != weekdays.CLASS.value]
    found = [
        cls
        for cls in classes
        if any(subjects(new, v.TYPE, NamedNode(cls)))
        or _has_look_alike(NamedNode(cls), served.data.store, new)
    ]
    if any(cls.startswith(v.SHEETS) for cls in classes):
        # Where only some sheets are renewed, the others stay in service.
        return len(found) == len(classes) or (not found and _subject(name) == _subject(source.name))
    return 2 * len(found) > len(classes) or _subject(name) == _subject(source.name)


def _has_look_alike(cls: NamedNode, old: Store, new: Store) -> bool:
    """Next term's timetable has the same columns, whatever its sheet is called."""

    def columns(store: Store, kind: NamedNode) -> set[str]:
        return {v.local_name(prop.value) for prop in subjects(store, v.DOMAIN, kind)}

    own = columns(old, cls)
    others = (columns(new, other) for other in subjects(new, v.UNNAMED))
    return cls in subjects(old, v.UNNAMED) and any(
        len(own & each) >= ALIKE * len(own | each) for each in others
    )


def _subject(file_name: str) -> str:
    """The same for "TKB_HK1.xlsx" and "Thời khóa biểu học kỳ 2 (1).csv"."""
    return naming.key(naming.without_term(re.sub(r" ?\(\d+\)$", "", Path(file_name).stem).replace("_", " ")))
