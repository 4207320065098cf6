"""Small helpers over an aiosqlite connection. Each query is one trip to its thread."""

import contextlib
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import aiosqlite

Connection = aiosqlite.Connection
Parameters = Sequence[object] | Mapping[str, object]

_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


async def query(conn: Connection, sql: str, parameters: Parameters = ()) -> list[Any]:
    """Run one statement and return all its rows."""
    return list(await conn.execute_fetchall(sql, parameters))


async def value(conn: Connection, sql: str, parameters: Parameters = ()) -> Any:  # noqa: ANN401
    """Run one statement and return its first column, or None if it gave no row."""
    rows = await query(conn, sql, parameters)
    return rows[0][0] if rows else None


def error_code(error: BaseException) -> int:
    """Return SQLite's primary result code for ``error``, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_outage(error: BaseException) -> bool:
    """Whether ``error`` comes from the file or the disk, and not from the statement."""
    return error_code(error) in _OUTAGES


@contextlib.asynccontextmanager
async def connect(target: Path | str) -> AsyncIterator[Connection]:
    """Open a path or a ``file:`` URI for a while. Leaving early stops the running statement."""
    async with aiosqlite.connect(target, uri=isinstance(target, str), isolation_level=None) as conn:
        try:
            yield conn
        finally:
            await conn.interrupt()
