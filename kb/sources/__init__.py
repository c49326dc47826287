"""Reads the operator's ontologies and spreadsheets into one store. It never touches the network."""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path

from core.errors import InputError
from kb.sources import definitions, individuals, labels, leaves, limits, ontology, statements
from kb.sources.data import Data, Note, Progress, Source, Written
from kb.sources.retyping import retype

__all__ = ["Data", "Note", "Progress", "Source", "Written", "files_at", "read", "read_files", "source_name"]

SPREADSHEETS = (".xlsx", ".xlsm", ".csv", ".tsv")
SUFFIXES = (*ontology.SUFFIXES, *SPREADSHEETS)
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def read(path: Path, progress: Progress | None = None) -> Data:
    """Read a file, or every data file in a folder."""
    return read_files(files_at(path), progress)


def files_at(path: Path) -> dict[str, Path]:
    """The file, or the data files in the folder and below it, by source name."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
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
        raise InputError(f"{path}: the folder has no data file ({', '.join(SUFFIXES)})")
    return found


def read_files(
    files: Mapping[str, Path], progress: Progress | None = None, superseding: Collection[str] = ()
) -> Data:
    """Read files under the given source names. A name's suffix tells the format, or else the path's.

    The sheets of a `superseding` source take the place of the same sheets in the sources before it.
    """
    limits.enforce("the data", len(files), limits.FILES, "files")
    report = progress or (lambda *_: None)
    data = Data()
    imports: dict[str, str] = {}
    try:
        checked = {name: (path, _checked_suffix(name, path)) for name, path in files.items()}
        spreadsheets = {name: file for name, file in checked.items() if file[1] in SPREADSHEETS}
        size, used = 0, Counter[str]()
        for done, (name, (path, suffix)) in enumerate(checked.items()):
            if name not in spreadsheets:
                report(name, done, len(files))
                ontology.load(data.store, name, path, suffix)
                written = ontology.take_written(data.store, name)
                before, size = size, len(data.store)
                changed = date.fromtimestamp(path.stat().st_mtime)
                data.written += written
                if size == before and not written:
                    data.notes.append(Note("no_facts", name, {}))
                earlier, used = used, ontology.uses(data.store) if len(files) > 1 else used
                terms = frozenset(used - earlier)
                data.sources.append(Source(name, changed, size - before, written=len(written), terms=terms))
                imports = dict.fromkeys(ontology.imports(data.store), name) | imports
        data.notes += ontology.missing_imports(data.store, imports)
        individuals.adopt_aliases(data.store)
        names = ", ".join(source.name for source in data.sources)
        definitions.unfold(data.store)
        individuals.infer_classes(data.store)
        data.notes += statements.flatten(data.store, names)
        statements.label_instants(data.store)
        labels.add_alternatives(data.store)
        data.notes += retype(data.store, names)
        definitions.classify(data.store)
        data.notes += leaves.make_members(data.store, names)
        individuals.name_blanks(data.store)
        if spreadsheets:
            from kb.sources import sheets

            sheets.load(data, spreadsheets, report, superseding)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror or error}") from error
    return data


def source_name(file_name: str) -> str:
    """The same name whatever the locale, and on macOS, which decomposes letters."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _checked_suffix(name: str, path: Path) -> str:
    suffix = next((s for s in (Path(name).suffix.lower(), path.suffix.lower()) if s in SUFFIXES), None)
    if suffix is None:
        raise InputError(f"{name}: this kind of file is not read; save it as one of {', '.join(SUFFIXES)}")
    size = path.stat().st_size
    if not size:
        raise InputError(f"{name}: the file is empty")
    limit = limits.SPREADSHEET_MB if suffix in SPREADSHEETS else limits.ONTOLOGY_MB
    limits.enforce(name, size / limits.MEGABYTE, limit, "MB")
    return suffix
