"""Opening and migrating the database, transactions, and commits shared among concurrent writers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from itertools import chain, groupby, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from core.errors import InputError

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


class StoreError(InputError):
    """The disk is full, or the file is locked or damaged. Nothing was written."""


class Statement(NamedTuple):
    sql: str
    values: Sequence[object] = ()


class Reader:
    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with explained(self.path):
            return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(await self.rows(sql, *values)), None)


class Transaction(Reader):
    """Sees its own writes. `row("INSERT ... RETURNING id")` gives a new row's id."""

    async def write(self, *statements: Statement) -> None:
        """A run of like statements is one call to SQLite's thread, and each call waits for its turn."""
        with explained(self.path):
            for sql, run in groupby(statements, attrgetter("sql")):
                await self._connection.executemany(sql, [values for _, values in run])


class Database(Reader):
    """Reads have a connection of their own, so they never wait for a commit or see half of one."""

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        super().__init__(path, reader)
        self._writer = writer
        self._writing = asyncio.Lock()
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._watchers: list[asyncio.Event] = []
        self.trouble: StoreError | None = None  # why the last commit failed, if it did

    def watch(self) -> asyncio.Event:
        """An event that each commit of this process sets."""
        self._watchers.append(asyncio.Event())
        return self._watchers[-1]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. Every other writer waits, so do slow work first, and write only through it."""
        async with self._writing:
            try:
                with explained(self.path):
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield Transaction(self.path, self._writer)
                    await self._writer.commit()
            except BaseException as error:
                if isinstance(error, StoreError):
                    self.trouble = error
                await self._writer.rollback()
                raise
        self.trouble = None
        for watcher in self._watchers:
            watcher.set()

    async def write(self, *statements: Statement) -> None:
        """Commit the statements, all or none. Concurrent callers share one sync to disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await asyncio.shield(done)

    async def settle(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Sequence[Statement], asyncio.Future[None]]]) -> None:
        try:
            async with self.transaction() as transaction:
                await transaction.write(*_merged([statements for statements, _ in batch]))
        except Exception as error:
            for write in batch:
                if len(batch) == 1 or isinstance(error, StoreError):
                    write[1].set_exception(error)
                else:  # one caller's bad statement must not fail the others
                    await self._commit([write])
        else:
            for _, done in batch:
                done.set_result(None)


def _merged(writes: list[Sequence[Statement]]) -> Iterator[Statement]:
    """With like statements together, as far as that keeps each caller's order."""
    runs = [[list(run) for _, run in groupby(statements, attrgetter("sql"))] for statements in writes]
    for step in zip_longest(*runs, fillvalue=()):
        yield from sorted(chain(*step), key=attrgetter("sql"))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault of the file into a `StoreError`; a fault in our own SQL stays the bug that it is."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        bugs = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in bugs:
            raise
        raise StoreError(f"cannot use the database {path}: {error}") from None


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the file as needed."""
    await asyncio.to_thread(migrate, path)
    async with AsyncExitStack() as stack:
        reader, writer = [
            await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None)) for _ in range(2)
        ]
        reader.row_factory = writer.row_factory = sqlite3.Row
        await writer.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON; PRAGMA synchronous=FULL")
        database = Database(path, reader, writer)
        stack.push_async_callback(database.settle)
        yield database


def migrate(path: Path) -> None:
    _create(path)
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = _version(connection, path)
        connection.execute("PRAGMA journal_mode=WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            try:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script.read_text('utf-8')}\n; PRAGMA user_version={number}; COMMIT"
                )
            except sqlite3.OperationalError:
                connection.rollback()
                if _version(connection, path) < number:  # otherwise another process has just applied it
                    raise


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise InputError(f"the database {path} comes from a newer release of kbqas; upgrade kbqas to use it")
    if tables and not version:
        raise InputError(f"{path} is another program's database; set KBQAS_DB to a new file")
    return int(version)


def _create(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"cannot create the database {path}: {error.strerror}") from None


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep out a second bot, or a restore. SQLite's lock is portable, and ends with the process."""
    _create(path)
    lock = Path(f"{path.resolve()}.lock")
    with explained(lock):
        connection = sqlite3.connect(lock, timeout=0, isolation_level=None)
    with closing(connection):
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(f"another kbqas is running on the database {path}; stop it first") from None
        yield
