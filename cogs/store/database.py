"""The open database: one writer that commits in groups, and a connection for each report."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from ..errors import DatabaseUnavailableError
from . import files, games, schema, sql
from .batch import Batcher
from .game import Game
from .sql import Connection, query

T = TypeVar("T")
Job = Callable[[Connection], Awaitable[T]]

log = logging.getLogger(__name__)

_LOCK_WAIT_MS = 1500  # Leaves half of Discord's 3 seconds for saying that it failed.
_REPORTS_AT_ONCE = 3
_PRAGMAS = (
    f"busy_timeout = {_LOCK_WAIT_MS}",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "journal_size_limit = 16777216",
)


class Database:
    """Every write is atomic, and on disk by the time that its call returns.

    Waiting for the disk is the slow part, so writes that arrive together share one commit.
    """

    def __init__(self, path: Path, conn: Connection) -> None:
        self._path = path
        self._conn = conn
        self._lock = asyncio.Lock()
        self._jobs: Batcher[Job[object]] = Batcher(self._commit)
        self._changes: Batcher[games.Change] = Batcher(
            lambda changes: self.run(lambda conn: games.apply(conn, changes))
        )
        self._reports = asyncio.Semaphore(_REPORTS_AT_ONCE)
        # An earlier run may have died between an erasure and its scrub.
        self.needs_scrub = True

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
                await query(conn, "PRAGMA journal_mode = WAL")
            except BaseException:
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

    async def change(self, game_id: int, rule: Callable[[Game], Game]) -> Game:
        """Save and return what ``rule`` makes of a game. Raises `RefusedError` if it is gone.

        This is `run` for the usual move: changes that arrive together share their statements too.
        """
        game: Game = await self._changes.submit(games.Change(game_id, rule))
        return game

    @contextlib.asynccontextmanager
    async def report(self) -> AsyncIterator[Connection]:
        """Lend a read-only connection that sees one moment in time and holds up no move."""
        with _outages():
            async with self._reports, sql.connect(self._path) as conn:
                await query(conn, "PRAGMA query_only = ON")
                await query(conn, "BEGIN")
                yield conn

    async def scrub(self) -> None:
        """If `needs_scrub`, empty the write-ahead log, which keeps old copies of erased rows.

        A reader in the way leaves `needs_scrub` set, for the next call.
        """
        if not self.needs_scrub:
            return
        async with self._lock:
            await query(self._conn, "PRAGMA busy_timeout = 50")
            try:
                with _outages():
                    blocked = await sql.value(self._conn, "PRAGMA wal_checkpoint(TRUNCATE)")
                self.needs_scrub = bool(blocked)
            finally:
                await query(self._conn, f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")

    async def _commit(self, jobs: list[Job[object]]) -> list[object]:
        async with self._lock:
            with _outages():
                try:
                    await query(self._conn, "BEGIN IMMEDIATE")
                    outcomes = [await sql.attempt(self._conn, job) for job in jobs]
                    await self._conn.commit()
                except BaseException:
                    await self._conn.rollback()
                    raise
        return outcomes


@contextlib.contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not sql.is_outage(error):
            raise
        log.error("The database is unavailable (%s). Play resumes once that is put right.", error)
        raise DatabaseUnavailableError(str(error)) from None
