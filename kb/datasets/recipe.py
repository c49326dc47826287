"""What the served facts are made from, and making them."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, Self

from kb import sources
from kb.cache import NO_CACHE, Cache, digest
from kb.facts import Facts
from kb.privacy import STAFF, Memory, layout_of
from kb.privacy.memory import Layout
from ontologies import UNIVERSITY

if TYPE_CHECKING:
    from kb.sources.sheets import Book


class DiskFile(NamedTuple):
    path: Path
    size: int
    changed: int

    @classmethod
    def at(cls, path: Path) -> Self:
        status = path.stat()
        return cls(path, status.st_size, status.st_mtime_ns)


@dataclass(frozen=True)
class Layer:
    """An upload in service. Its sheets take the place of the same sheets in every source before it."""

    upload: int
    name: str
    sent_at: float
    replaces: list[str] = field(default_factory=list)  # files on disk that are left out whole
    seen: dict[str, str] = field(default_factory=dict)  # the digests of the files on disk that it overrules


@dataclass(frozen=True)
class Recipe:
    """Equal recipes give equal facts, so comparing two tells whether to read the data again."""

    path: Path | None
    db: Path | None
    disk: Mapping[str, DiskFile]
    edition: int = 0
    layers: tuple[Layer, ...] = ()
    overrides: Mapping[str, str] = field(default_factory=dict)
    # Serving the facts adds to it, which changes nothing for those same facts.
    memory: Memory = field(default_factory=Memory, compare=False)

    @classmethod
    def now(cls, path: Path | None, db: Path | None) -> Self:
        files = sources.files_at(path) if path else {}
        disk = {name: DiskFile.at(file) for name, file in files.items()}
        if db is None or not db.exists():
            return cls(path, db, disk)
        from kb.store import datasets  # brings asyncio, which a first question can do without

        edition, layers, overrides = datasets.choices(db)
        memory = Memory(**datasets.memory(db))
        return cls(path, db, disk, edition, tuple(Layer(**layer) for layer in layers), overrides, memory)

    @property
    def bundled(self) -> bool:
        """The fictional university serves only until there is any real data."""
        return self.path is None and not self.layers

    @property
    def version(self) -> str:
        """Short enough for a button. Layers that are only proposed do not change it."""
        return hashlib.sha256(ascii((self.disk, self.edition, self.overrides)).encode()).hexdigest()[:16]

    def cache(self) -> Cache:
        if self.db is None or self.bundled:
            return NO_CACHE
        try:
            content = digest(file.path for file in self.disk.values())
        except OSError:  # reading will name the file
            return NO_CACHE
        return Cache.beside(self.db).depending_on(self.disk, content, self.layers)

    def read(self, progress: sources.Progress | None = None, newest: "Book | None" = None) -> sources.Data:
        """`newest` is the last layer, if that has been read already."""
        if self.bundled:
            return sources.read(UNIVERSITY, progress)
        replaced = {name for layer in self.layers for name in (layer.name, *layer.replaces)}
        files: dict[str, Path | Book] = {
            name: file.path for name, file in self.disk.items() if name not in replaced
        }
        with ExitStack() as copies:
            for layer in self.layers:
                book = newest if layer is self.layers[-1] else None
                files[layer.name] = book or copies.enter_context(self.file_of(layer))
            return sources.read_files(files, progress, superseding=[layer.name for layer in self.layers])

    @contextmanager
    def file_of(self, layer: Layer) -> Iterator[Path]:
        from kb.store import datasets

        assert self.db
        with TemporaryDirectory(prefix="kbqas-") as folder:
            (copy := Path(folder, "upload")).write_bytes(datasets.content(self.db, layer.upload))
            os.utime(copy, (layer.sent_at, layer.sent_at))
            yield copy


class Served(Facts):
    """Facts that know what they were made from."""

    recipe: Recipe

    @classmethod
    def of(cls, recipe: Recipe, data: sources.Data, cache: Cache = NO_CACHE) -> Self:
        facts = cls(data, recipe.overrides, recipe.bundled, cache)
        facts.recipe = recipe
        return facts

    @classmethod
    def read(cls, recipe: Recipe, progress: sources.Progress | None = None) -> Self:
        """From the cache if the sources are as they were."""
        cache = recipe.cache()

        def read_anew() -> sources.Data:
            data = recipe.read(progress)
            cache.clear()  # facts that have left the sources must not stay behind in an index
            return data

        return cls.of(recipe, cache.get("data", read_anew), cache)

    @cached_property
    def held(self) -> set[str]:
        """What is staff-only because it may be something hidden under a new name."""
        memory = self.recipe.memory
        if self.recipe.bundled or not memory.layout:
            return set()
        return memory.to_hold(self._layout, self.recipe.overrides)

    @cached_property
    def memory(self) -> Memory:
        """As it is to be stored once these facts serve. The fictional university leaves no trace."""
        before = self.recipe.memory
        return before if self.recipe.bundled else before.after(self._layout, self.hidden, self.held)

    @property
    def overrides(self) -> Mapping[str, str]:
        return {**dict.fromkeys(self.held, STAFF), **self._chosen}

    @cached_property
    def _layout(self) -> Layout:
        return self._cache.get("layout", lambda: layout_of(self.data.store))


def current_facts(path: Path | None, db: Path | None, progress: sources.Progress | None = None) -> Served:
    """The facts that every command serves, for `KBQAS_ONTOLOGY` and `KBQAS_DB`. It creates no database."""
    return Served.read(Recipe.now(path, db), progress)
