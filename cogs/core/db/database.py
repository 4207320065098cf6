"""The open database: one connection that writes, and another for each reader."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from ..errors import DatabaseUnavailableError
from . import files, schema, sql
from .sql import Connection, query

log = logging.getLogger(__name__)

T = TypeVar("T")

_BUSY_TIMEOUT_MS = 1500  # Leaves half of Discord's 3 seconds for saying that it failed.
_SECONDS_BETWEEN_COMPLAINTS = 60
_PRAGMAS = (
    f"busy_timeout = {_BUSY_TIMEOUT_MS}",
    "synchronous = FULL",
    "secure_delete = ON",
    "journal_size_limit = 16777216",
)
# An upgrade needs foreign keys off, and sorts more than should be held in memory.
_PRAGMAS_AFTER_UPGRADE = ("foreign_keys = ON", "temp_store = MEMORY", "journal_mode = WAL")


class Database:
    """Every change is made in a `transaction`, and is on disk by the time that it ends.

    Waiting for the disk is the slow part, so this makes a group commit: blocks that arrive together
    are SAVEPOINTs within one BEGIN IMMEDIATE. Each still succeeds or is rolled back alone.
    """

    def __init__(self, path: Path, conn: Connection) -> None:
        self.failures = 0
        """How often the file could not be written."""
        self._path = path
        self._conn = conn
        self._lock = asyncio.Lock()
        self._committed: asyncio.Future[bool] | None = None
        """While SQLite's transaction is open: it will tell whether that was committed."""
        self._committer: asyncio.Task[None] | None = None
        self._readers: set[asyncio.Event] = set()
        self._scrubbing = asyncio.Lock()
        self._needs_scrub = True  # An earlier run may have died between an erasure and its scrub.
        self._quiet_until = 0.0

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open ``path``, creating and migrating it as needed. Raises `SetupError`."""
        with files.explained(path):
            files.create(path)
            conn = await aiosqlite.connect(path, isolation_level=None)
            try:
                for pragma in _PRAGMAS:
                    await query(conn, f"PRAGMA {pragma}")
                await schema.migrate(conn, path, schema.migrations())
                for pragma in _PRAGMAS_AFTER_UPGRADE:
                    await query(conn, f"PRAGMA {pragma}")
            except BaseException:
                await conn.interrupt()
                await conn.close()
                raise
        return cls(path, conn)

    async def close(self) -> None:
        """Finish the transactions in hand, then close."""
        async with self._between_transactions():
            await self._conn.close()

    @contextlib.asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Yield the writing connection. Commits when the block ends, or rolls back if it raises.

        Every move waits behind the block, so keep it short, and never await Discord in it.
        It serves for quick reads too, since `reading` has to open a connection.
        Raises `DatabaseUnavailableError` if the file is locked, full or unwritable.
        """
        failures = self.failures
        async with self._lock:
            if self.failures != failures:  # Waiting out one more time-out would take too long.
                raise DatabaseUnavailableError("an earlier write has just failed")
            try:
                committed = self._committed or await self._begin()
                await query(self._conn, "SAVEPOINT one")  # The commit releases it.
                try:
                    yield self._conn
                except BaseException as error:
                    if not sql.is_outage(error):
                        await query(self._conn, "ROLLBACK TO one")
                    raise
            except sqlite3.Error as error:
                if sql.is_outage(error):
                    await self._roll_back(error)
                    raise DatabaseUnavailableError(str(error)) from None
                raise
        if not await asyncio.shield(committed):
            raise DatabaseUnavailableError("the commit failed")

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Yield a read-only connection, which has one snapshot and holds up no move.

        Keep it for a moment only: `scrub` waits for it, and later readers wait for `scrub`.
        """
        done = asyncio.Event()
        async with self._scrubbing:
            self._readers.add(done)
        try:
            with self._reporting_outages():
                async with sql.connect(self._path) as conn:
                    await query(conn, "PRAGMA query_only = ON")
                    await query(conn, "BEGIN")
                    yield conn
        finally:
            self._readers.remove(done)
            done.set()

    async def checkpoint(self) -> None:
        """Copy the write-ahead log into the file, so that the file alone holds every game."""
        async with self._between_transactions():
            await query(self._conn, "PRAGMA wal_checkpoint(PASSIVE)")

    async def scrub(self, *, erased: bool) -> bool:
        """If anything was ``erased``, empty the write-ahead log, which keeps old copies of rows.

        Returns False if another program is reading it. A later call then does the work.
        """
        self._needs_scrub |= erased
        async with self._scrubbing:
            if self._needs_scrub:
                for reader in list(self._readers):
                    await reader.wait()
                await self._truncate_wal()
            return not self._needs_scrub

    async def _truncate_wal(self) -> None:
        async with self._between_transactions():
            await query(self._conn, "PRAGMA busy_timeout = 50")
            try:
                blocked = await sql.value(self._conn, "PRAGMA wal_checkpoint(TRUNCATE)")
                self._needs_scrub = bool(blocked)
            finally:
                await query(self._conn, f"PRAGMA busy_timeout = {_BUSY_TIMEOUT_MS}")

    async def _begin(self) -> asyncio.Future[bool]:
        """Open SQLite's transaction, and queue its commit behind all who wait for the lock now."""
        committed = self._committed = asyncio.get_running_loop().create_future()
        self._committer = asyncio.create_task(self._commit_in_turn())
        await query(self._conn, "BEGIN IMMEDIATE")
        return committed

    async def _commit_in_turn(self) -> None:
        async with self._between_transactions():
            pass

    @contextlib.asynccontextmanager
    async def _between_transactions(self) -> AsyncIterator[None]:
        """Take the lock, and commit whatever is open."""
        async with self._lock:
            if self._committed:
                try:
                    await self._conn.commit()
                except sqlite3.Error as error:
                    await self._roll_back(error)
                else:
                    self._committed.set_result(True)
                    self._committed = None
            with self._reporting_outages():
                yield

    async def _roll_back(self, error: sqlite3.Error) -> None:
        """Undo all that shares the open transaction, since the file cannot be written."""
        self.failures += 1
        self._log_outage(error)
        if self._committed:
            self._committed.set_result(False)
            self._committed = None
        await self._conn.rollback()

    @contextlib.contextmanager
    def _reporting_outages(self) -> Iterator[None]:
        """Turn trouble with the file or the disk into `DatabaseUnavailableError`."""
        try:
            yield
        except sqlite3.Error as error:
            if not sql.is_outage(error):
                raise
            self._log_outage(error)
            raise DatabaseUnavailableError(str(error)) from None

    def _log_outage(self, error: sqlite3.Error) -> None:
        if time.monotonic() >= self._quiet_until:
            log.error("The database is unavailable (%s). Play resumes once it is back.", error)
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS


async def until_available(work: Callable[[], Awaitable[T]]) -> T:
    """Await ``work``, and again every second for as long as the database is unavailable."""
    while True:
        with contextlib.suppress(DatabaseUnavailableError):
            return await work()
        await asyncio.sleep(1)
