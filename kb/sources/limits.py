"""The most that is read. docs/data-formats.md states the same figures."""

from kb.sources.faults import FileError

MEGABYTE = 2**20
ONTOLOGY_MB = 500
SPREADSHEET_MB = 100
UNPACKED_MB = 500
FILES = 200
ROWS = 1_000_000
COLUMNS = 500
CELLS = 20_000_000
NESTING = 100
ENTITY_LENGTH = 500


def enforce(name: str, amount: float, limit: int, what: str, **place: object) -> None:
    if amount > limit:
        raise FileError(name, f"over_{what}", limit=limit, **place)
