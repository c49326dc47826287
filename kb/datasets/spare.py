"""A copy of the files on disk as they last were readable, so that a bad file cannot keep the bot down."""

import hashlib
import logging
import shutil
from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from kb.datasets.recipe import DiskFile, Recipe, Served
from kb.sources import Progress

log = logging.getLogger(__name__)


def last_good_facts(path: Path | None, db: Path, progress: Progress | None = None) -> Served:
    """The current facts, or else those of the spare copy. The running bot then tells the admins."""
    try:
        facts = Served.read(Recipe.now(path, db), progress)
    except InputError as error:
        spare = path and next(_folder(db).glob(f"{_digest(path.resolve())}-*"), None)
        if not spare:
            raise
        facts = Served.read(replace(Recipe.now(spare, db), path=path), progress)
        log.error("the last readable data serves, as the files on disk cannot be read: %s", error)
    else:
        keep_spare(facts.recipe)
    return facts


def keep_spare(recipe: Recipe) -> None:
    """Copy the files of a recipe that has been read. The copy counts only once it is whole."""
    assert recipe.db
    folder = _folder(recipe.db)
    if recipe.path is None:
        shutil.rmtree(folder, ignore_errors=True)
        return
    spare, partial = folder / f"{_digest(recipe.path.resolve())}-{_digest(recipe.disk)}", folder / "partial"
    if spare.exists():
        return
    try:
        folder.mkdir(mode=0o700, exist_ok=True)  # it holds private facts
        shutil.rmtree(partial, ignore_errors=True)
        for name, file in recipe.disk.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file.path, partial / name)
            if DiskFile.at(file.path) != file:  # it is no longer what was read
                return
        partial.rename(spare)
        for outdated in set(folder.iterdir()) - {spare}:
            shutil.rmtree(outdated)
    except (OSError, UnicodeError) as error:
        log.warning("no spare copy of the data can be kept in %s: %s", folder, error)


def _folder(db: Path) -> Path:
    """Hidden, or it would be read as data where the database lies in the data's folder."""
    return db.with_name(f".{db.name}.spare")


def _digest(thing: object) -> str:
    return hashlib.sha256(ascii(thing).encode()).hexdigest()[:16]
