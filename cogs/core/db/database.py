"""The open database: one writer that commits in groups, and a connection for each reader."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from ...model.game import G, Game, Step
from ...store import games
from ..errors import DatabaseUnavailableError
from . import files, schema, sql
from .batch import Batcher
from .sql import Connection, query

T = TypeVar("T")
Job = Callable[[Connection], Awaitable[T]]

log = logging.getLogger(__name__)

_LOCK_WAIT_MS = 1500  # Leaves half of Discord's 3 seconds for saying that it failed.
_SECONDS_BETWEEN_COMPLAINTS = 60
_PRAGMAS = (
    f"busy_timeout = {_LOCK_WAIT_MS}",
    "synchronous = FULL",
    "secure_delete = ON",
    "journal_size_limit = 16777216",
)
# An upgrade needs foreign keys off, and sorts more than should be held in memory.
_PRAGMAS_AFTER_UPGRADE = ("foreign_keys = ON", "temp_store = MEMORY", "journal_mode = WAL")


class Database:
    """Every write is atomic, and on disk by the time that its call returns.

    Waiting for the disk is the slow part, so writes that arrive together share one commit.
    """

    def __init__(self, path: Path, conn: Connection) -> None:
        self.failures = 0
        """How many commits have failed because the file could not be written."""
        self._path = path
        self._conn = conn
        self._writing = asyncio.Lock()
        self._jobs: Batcher[Job[object]] = Batcher(self._commit)
        self._changes: Batcher[games.Change] = Batcher(self._apply)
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
        """Finish the writes in hand, then close."""
        await self._changes.drain()
        await self._jobs.drain()
        await self._conn.close()

    async def run(self, job: Job[T]) -> T:
        """Run ``job`` with the database to itself and commit it, or undo it if it raises.

        Every move waits behind it, so a job is short and awaits nothing but its connection.
        """
        outcome: T = await self._jobs.submit(job)
        return outcome

    async def change(self, game_id: int, rule: Callable[[Game], Step[G]]) -> Step[G]:
        """Save and return what ``rule`` makes of a game. Raises `RefusedError` if it is gone.

        This is `run` for the usual move: changes that arrive together share their statements too.
        """
        step: Step[G] = await self._changes.submit(games.Change(game_id, rule))
        return step

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Lend a read-only connection that sees one moment in time and holds up no move.

        Keep it for a moment only: `scrub` waits for it, and later readers wait for `scrub`.
        """
        done = asyncio.Event()
        async with self._scrubbing:
            self._readers.add(done)
        try:
            with self._outages():
                async with sql.connect(self._path) as conn:
                    await query(conn, "PRAGMA query_only = ON")
                    await query(conn, "BEGIN")
                    yield conn
        finally:
            self._readers.remove(done)
            done.set()

    async def checkpoint(self) -> None:
        """Copy the write-ahead log into the file, so that the file alone holds every game."""
        async with self._writing:
            with self._outages():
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
                await self._empty_log()
            return not self._needs_scrub

    async def _empty_log(self) -> None:
        async with self._writing:
            await query(self._conn, "PRAGMA busy_timeout = 50")
            try:
                with self._outages():
                    blocked = await sql.value(self._conn, "PRAGMA wal_checkpoint(TRUNCATE)")
                self._needs_scrub = bool(blocked)
            finally:
                await query(self._conn, f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")

    async def _apply(self, changes: list[games.Change]) -> Sequence[object]:
        """Apply ``changes`` together. If one spoils their shared statements, it must fail alone."""
        try:
            return await self.run(lambda conn: games.apply(conn, changes))
        except DatabaseUnavailableError:
            raise
        except Exception as error:
            if len(changes) == 1:
                return [error]
        return [outcome for one in changes for outcome in await self._apply([one])]

    async def _commit(self, jobs: list[Job[object]]) -> list[object]:
        async with self._writing:
            with self._outages():
                try:
                    await query(self._conn, "BEGIN IMMEDIATE")
                    outcomes = [await sql.attempt(self._conn, job) for job in jobs]
                    await self._conn.commit()
                except BaseException as error:
                    self.failures += sql.is_outage(error)
                    await self._conn.rollback()
                    raise
        return outcomes

    @contextlib.contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if not sql.is_outage(error):
                raise
            if time.monotonic() >= self._quiet_until:
                log.error("The database is unavailable (%s). Play resumes once it is back.", error)
                self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS
            raise DatabaseUnavailableError(str(error)) from None
