"""Reads the operator's ontologies and spreadsheets into one store. It never touches the network."""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from kb.sources import definitions, individuals, labels, leaves, limits, ontology, statements
from kb.sources.data import Data, Note, Progress, Source, Written
from kb.sources.faults import FileError
from kb.sources.retyping import retype

if TYPE_CHECKING:
    from kb.sources.sheets import Book

__all__ = [
    "Data",
    "Note",
    "Progress",
    "Source",
    "Written",
    "files_at",
    "is_spreadsheet",
    "read",
    "read_book",
    "read_files",
    "source_name",
]

SPREADSHEETS = (".xlsx", ".xlsm", ".csv", ".tsv")
SUFFIXES = (*ontology.SUFFIXES, *SPREADSHEETS)
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def read(path: Path, progress: Progress | None = None) -> Data:
    """Read a file, or every data file in a folder."""
    return read_files(files_at(path), progress)


def files_at(path: Path) -> dict[str, Path]:
    """The file, or the data files in the folder and below it, by source name."""
    if not path.exists():
        raise FileError(path, "missing")
    if not path.is_dir():
        return {source_name(path.name): path}
    found = {
        source_name(file.relative_to(path).as_posix()): file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in (*SUFFIXES, *_OTHER_SPREADSHEETS)
        and file.is_file()
        # Excel leaves lock files beside open workbooks, and Protégé a catalogue beside ontologies.
        and not any(part.startswith((".", "~$", "catalog-v")) for part in file.relative_to(path).parts)
    }
    if not found:
        raise FileError(path, "no_files", suffixes=", ".join(SUFFIXES))
    return found


def read_files(
    files: Mapping[str, "Path | Book"], progress: Progress | None = None, superseding: Collection[str] = ()
) -> Data:
    """Read files under the given source names, whose suffixes tell the format.

    The sheets of a `superseding` source take the place of the same sheets in the sources before it.
    """
    limits.enforce("KBQAS_ONTOLOGY", len(files), limits.FILES, "files")
    data, report = Data(), progress or _unreported
    try:
        for name, file in files.items():
            if isinstance(file, Path):
                _check(name, file)
        ontologies = {n: f for n, f in files.items() if isinstance(f, Path) and not is_spreadsheet(n)}
        _load_ontologies(data, ontologies, report, alone=len(files) == 1)
        books = {
            name: read_book(name, file, report) if isinstance(file, Path) else file
            for name, file in files.items()
            if name not in ontologies
        }
    except OSError as error:
        raise FileError(error.filename, "parser", cause=error.strerror or error) from error
    if books:
        from kb.sources import sheets

        sheets.load(data, books, report, superseding)
    return data


def read_book(name: str, path: Path, progress: Progress | None = None) -> "Book":
    """A spreadsheet by itself, to look at before it is given to `read_files` in place of its path."""
    from kb.sources import sheets  # slow to import, and an ontology does without

    _check(name, path)
    report = progress or _unreported
    report(name, 0, 1)
    return sheets.read_book(name, path, _suffix(name), report)


def is_spreadsheet(name: str) -> bool:
    return _suffix(name) in SPREADSHEETS


def source_name(file_name: str) -> str:
    """The same name whatever the locale, and on macOS, which decomposes letters."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _load_ontologies(data: Data, files: Mapping[str, Path], progress: Progress, alone: bool) -> None:
    imports: dict[str, str] = {}
    size, used = 0, Counter[str]()
    for done, (name, path) in enumerate(files.items()):
        progress(name, done, len(files))
        ontology.load(data.store, name, path, _suffix(name))
        written = ontology.take_written(data.store, name)
        before, size = size, len(data.store)
        data.written += written
        if size == before and not written:
            data.notes.append(Note("no_facts", name, {}))
        earlier, used = used, used if alone else ontology.uses(data.store)
        changed = date.fromtimestamp(path.stat().st_mtime)
        data.sources.append(Source(name, changed, size - before, len(written), frozenset(used - earlier)))
        imports = dict.fromkeys(ontology.imports(data.store), name) | imports
    data.notes += ontology.missing_imports(data.store, imports)
    _complete(data, ", ".join(files))


def _complete(data: Data, names: str) -> None:
    """State what the ontologies only imply."""
    individuals.adopt_aliases(data.store)
    definitions.unfold(data.store)
    individuals.infer_classes(data.store)
    data.notes += statements.flatten(data.store, names)
    statements.label_instants(data.store)
    labels.add_alternatives(data.store)
    data.notes += retype(data.store, names)
    definitions.classify(data.store)
    data.notes += leaves.make_members(data.store, names)
    individuals.name_blanks(data.store)


def _unreported(step: str, done: int, total: int) -> None:
    pass


def _suffix(name: str) -> str:
    return Path(name).suffix.lower()


def _check(name: str, path: Path) -> None:
    if _suffix(name) not in SUFFIXES:
        raise FileError(name, "wrong_kind", suffixes=", ".join(SUFFIXES))
    size = path.stat().st_size
    if not size:
        raise FileError(name, "empty")
    limit = limits.SPREADSHEET_MB if is_spreadsheet(name) else limits.ONTOLOGY_MB
    limits.enforce(name, size / limits.MEGABYTE, limit, "size")
