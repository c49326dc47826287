"""A backup is a zip file: the database, the data files and the settings that are not secret."""

import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from core.errors import InputError
from kb.store.database import explained, migrate, sole_use

DATABASE = "kbqas.sqlite3"
SETTINGS = "settings.env"
DATA = "data"


def save(db: Path, data: Path | None, settings: str, target: Path) -> None:
    """Safe while the bot runs. The target appears only when it is whole."""
    if not db.is_file():
        raise InputError(f"there is no database at {db}")
    if target.exists():
        raise InputError(f"{target} already exists; name a new file")
    with _workspace(target, f"cannot write the backup {target}") as folder:
        _copy(db, folder / DATABASE)
        with closing(sqlite3.connect(folder / DATABASE)) as copy:
            # A restored bot must not send last week's replies again.
            copy.executescript("PRAGMA secure_delete=ON; DELETE FROM outbox; UPDATE inbox SET event = NULL")
        partial = folder / "backup.zip"
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(folder / DATABASE, DATABASE)
            archive.writestr(SETTINGS, settings)
            for file, name in _data_files(data, db) if data else ():
                if folder.resolve() not in file.parents:
                    archive.write(file, Path(DATA, name))
        partial.replace(target)


def restore(source: Path, db: Path) -> Path:
    """Returns a new folder with the backup's data and settings, and the database that was replaced."""
    with sole_use(db), _workspace(db, f"cannot restore {source}") as folder:
        with zipfile.ZipFile(source) as archive:
            if DATABASE not in archive.namelist():
                raise InputError(f"{source} is not a kbqas backup")
            archive.extractall(folder)
        migrate(folder / DATABASE)
        kept = Path(mkdtemp(prefix="restored-", dir=db.parent))
        for suffix in ("", "-wal", "-shm"):  # moved, not opened: it may be damaged
            if (old := Path(f"{db}{suffix}")).exists():
                old.replace(kept / f"replaced.sqlite3{suffix}")
        (folder / DATABASE).chmod(0o600)
        (folder / DATABASE).replace(db)
        for name in (DATA, SETTINGS):
            if (folder / name).exists():
                (folder / name).replace(kept / name)
        return kept


def folder_beside(db: Path) -> Path:
    return db.with_name(f"{db.name}.backups")


def _data_files(data: Path, db: Path) -> Iterator[tuple[Path, Path]]:
    data = data.resolve()
    if not data.is_dir():
        yield data, Path(data.name)
        return
    for file in sorted(data.rglob("*")):
        name = file.relative_to(data)
        # The data folder may also hold .env, the database and its backups.
        ours = str(file).startswith(str(db.resolve()))
        if file.is_file() and not ours and not any(part.startswith(".") for part in name.parts):
            yield file, name


def _copy(source: Path, target: Path) -> None:
    with (
        explained(source),
        closing(sqlite3.connect(source)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)


@contextmanager
def _workspace(beside: Path, failure: str) -> Iterator[Path]:
    try:
        beside.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=beside.parent) as folder:
            yield Path(folder)
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{failure}: {error}") from None
