"""What is slow to make from the data, kept on disk so that a restart is quick.

Each thing has one file, which the next version replaces whole, so the cache cannot grow and two processes
cannot mix their writes. A file that is stale, damaged or unwritable only costs the time to make the thing.
"""

import gc
import hashlib
import io
import logging
import os
import pickle
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

import pyoxigraph
from pyoxigraph import DefaultGraph, RdfFormat, Store

import core

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cache:
    folder: Path | None = None  # None: nothing is kept
    key: str = ""  # of all that the kept things depend on

    @classmethod
    def beside(cls, db: Path) -> Self:
        return cls(db.with_name(f"{db.name}.cache"))

    def depending_on(self, *inputs: object) -> Self:
        return replace(self, key=hashlib.sha256(repr((self.key, inputs)).encode()).hexdigest())

    def get(self, name: str, make: Callable[[], T], shared: Mapping[str, object] | None = None) -> T:
        """The thing that was kept, or else a new one. `shared` objects are referred to, not copied."""
        with without_collection():
            if self.folder is None:
                return make()
            path, stamp = self.folder / name, self.depending_on(_code_version()).key.encode()
            if (content := _read(path, stamp)) is not None:
                thing: T = _Unpickler(content, shared or {}).load()
                return thing
            thing = make()
            try:
                _write(path, stamp, _Pickler.dumps(thing, shared or {}))
            except OSError as error:
                log.warning(
                    "the next start will be slower, as %s cannot be written: %s", path, error.strerror
                )
            return thing

    def clear(self) -> None:
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)


NO_CACHE = Cache()


def digest(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


@cache
def _code_version() -> str:
    """Any change to the code or the word lists may change what is made."""
    packages = Path(core.__file__).parent, Path(__file__).parent
    files = [path for package in packages for kind in ("*.py", "*.toml") for path in package.rglob(kind)]
    return f"{sys.version} {pyoxigraph.__version__} {digest(sorted(files))}"


@contextmanager
def without_collection() -> Iterator[None]:
    """An index is millions of lasting objects, which the collector would walk again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # with the next line, this moves them to the oldest generation unwalked
        gc.unfreeze()
        gc.enable()


def _read(path: Path, stamp: bytes) -> bytes | None:
    try:
        with path.open("rb") as file:
            # Unpickling runs code, so a file that someone else could have written is not read.
            status = os.fstat(file.fileno())
            if os.name == "posix" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
                return None
            if file.read(len(stamp)) != stamp:
                return None
            checksum, content = file.read(4), file.read()
    except OSError:
        return None
    return content if checksum == _checksum(content) else None


def _write(path: Path, stamp: bytes, content: bytes) -> None:
    """The file holds private facts, so only its owner may read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for outdated in path.parent.glob(f"{path.name}*"):  # and whatever a killed process left half written
        outdated.unlink(missing_ok=True)
    handle, name = tempfile.mkstemp(prefix=path.name, dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines((stamp, _checksum(content), content))
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


class _Pickler(pickle.Pickler):
    """Writes a shared object as its name, and any other store as Turtle."""

    names: dict[int, str]

    @classmethod
    def dumps(cls, thing: object, shared: Mapping[str, object]) -> bytes:
        pickler = cls(output := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.names = {id(each): name for name, each in shared.items()}
        pickler.dump(thing)
        return output.getvalue()

    def reducer_override(self, thing: Any) -> Any:
        if id(thing) in self.names:
            return _shared, (self.names[id(thing)],)
        if isinstance(thing, Store):
            return _store, (_turtle(thing),)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, shared: Mapping[str, object]) -> None:
        super().__init__(io.BytesIO(content))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._shared.__getitem__ if found is _shared else found


def _shared(name: str) -> object:
    raise pickle.UnpicklingError(f"{name} is not in the file")  # `_Unpickler` stands in for this


def _turtle(store: Store) -> bytes:
    """With prefixes for the namespaces in use, which halve its size."""
    classes = store.query("SELECT DISTINCT ?class { ?thing a ?class } LIMIT 200")
    iris = [str(row[0])[1:-1] for row in classes if isinstance(row[0], pyoxigraph.NamedNode)]  # type: ignore
    spaces = sorted({iri[: max(map(iri.rfind, "#/:")) + 1] for iri in iris if iri.count("/") > 2})
    prefixes = {f"n{number}": space for number, space in enumerate(spaces)}
    return store.dump(format=RdfFormat.TURTLE, from_graph=DefaultGraph(), prefixes=prefixes) or b""


def _store(turtle: bytes) -> Store:
    store = Store()
    store.load(turtle, RdfFormat.TURTLE, lenient=True)
    return store
