"""The list of erasures, by which `pigpoker restore` repeats those that a backup is older than.

An erasure is listed under a salted hash of what it erased, so the list holds no id or name. Its
number rises with time, and a database remembers the highest that it has had done to it. So
someone who was erased, came back and was then backed up is not erased again.

It is first a row of `metadata`, saved in the erasure's own transaction. `ErasureLog` then moves it
to a file in BACKUP_DIR, which outlasts the database. Nothing is ever taken out of that file, since
a backup of any age can be restored.
"""

import asyncio
import enum
import hashlib
import logging
import os
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import metadata
from .database import Database
from .sql import Connection, query

log = logging.getLogger(__name__)

_IS_ERASURE = "name GLOB 'erasure:*'"
_LINE = re.compile(r"(erasure:\d+:[0-9a-f]{32}) (\d+)\n")


class Extent(enum.StrEnum):
    """How much an erasure took. These words go into the hashes, so they must never change."""

    USER = "user"
    """One person, everywhere."""
    MEMBER = "member"
    """One person, in one server."""
    RECORDS = "records"
    """A server's records, but not its settings."""
    PLACE = "place"
    """All that was stored of a server or a DM."""


class Erasure(NamedTuple):
    """What was erased."""

    extent: Extent
    guild_id: int = 0
    user_id: int = 0

    def hashed(self, salt: int) -> str:
        """Return the name under which it is listed."""
        plain = f"{salt} {self.extent} {self.guild_id} {self.user_id}"
        return f"erasure:{salt}:{hashlib.sha256(plain.encode()).hexdigest()[:32]}"


class LoggedErasure(NamedTuple):
    """An erasure as it is listed."""

    name: str
    number: int

    @property
    def salt(self) -> int:
        """The salt that its name was made with. A new database chooses a new one."""
        return int(self.name.split(":")[1])


async def note(conn: Connection, erasure: Erasure, now: float) -> None:
    """List an erasure that this transaction makes."""
    salt = await metadata.read(conn, metadata.Key.ERASURE_SALT) or secrets.randbits(62)
    await metadata.write(conn, metadata.Key.ERASURE_SALT, salt)
    # A count would begin again in a new database, and the time does not.
    latest = await metadata.read(conn, metadata.Key.LATEST_ERASURE) or 0
    number = max(int(now * 1000), latest + 1)
    await metadata.write(conn, metadata.Key.LATEST_ERASURE, number)
    await hold(conn, [LoggedErasure(erasure.hashed(salt), number)])


async def hold(conn: Connection, entries: Iterable[LoggedErasure]) -> None:
    """Keep ``entries`` in the database until they are in the file."""
    await conn.executemany(
        """INSERT INTO metadata (name, value) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET value = max(value, excluded.value)""",
        entries,
    )


async def held(conn: Connection) -> list[LoggedErasure]:
    """Return the entries that are not yet in the file."""
    rows = await query(conn, f"SELECT name, value FROM metadata WHERE {_IS_ERASURE}")
    return [LoggedErasure(*row) for row in rows]


def file_in(folder: Path, database: Path) -> Path:
    """Return the file in ``folder`` that lists the erasures from ``database``."""
    return folder / f"{database.name.removesuffix('.db')}-erasures.log"


def read(file: Path) -> list[LoggedErasure]:
    """Return the entries in ``file``, if it exists. A line that a crash cut short is left out."""
    text = file.read_text("ascii", errors="replace") if file.exists() else ""
    return [LoggedErasure(name, int(number)) for name, number in _LINE.findall(text)]


class ErasureLog:
    """Moves entries from ``db`` to ``file``. With no file, they stay in the database."""

    def __init__(self, db: Database, file: Path | None) -> None:
        self._db = db
        self._file = file
        self._is_failing = False

    async def save(self) -> None:
        """Write to the file whatever it lacks. If that fails, a later call does it."""
        if self._file is None:
            return
        try:
            await self._skip_erasures_from_before(self._file)
            await self._move_entries(self._file)
        except OSError as error:
            if not self._is_failing:
                log.warning(
                    "Cannot keep the list of erasures in BACKUP_DIR (%s). The database holds them "
                    "until that is put right.", error,
                )  # fmt: skip
            self._is_failing = True
        else:
            self._is_failing = False

    async def _skip_erasures_from_before(self, file: Path) -> None:
        """A new database holds nothing that an earlier one's erasures were meant for."""
        async with self._db.transaction() as conn:
            if await metadata.read(conn, metadata.Key.LATEST_ERASURE) is not None:
                return
        entries = await asyncio.to_thread(read, file)
        async with self._db.transaction() as conn:
            await note_done(conn, entries)

    async def _move_entries(self, file: Path) -> None:
        async with self._db.transaction() as conn:
            entries = await held(conn)
        if entries:
            await asyncio.to_thread(_append, file, entries)
            async with self._db.transaction() as conn:
                await conn.executemany("DELETE FROM metadata WHERE name = ? AND value = ?", entries)


async def note_done(conn: Connection, entries: Iterable[LoggedErasure]) -> None:
    """Remember that none of ``entries`` is left to be done to this database."""
    latest = await metadata.read(conn, metadata.Key.LATEST_ERASURE) or 0
    latest = max([latest, *(entry.number for entry in entries)])
    await metadata.write(conn, metadata.Key.LATEST_ERASURE, latest)


def _append(file: Path, entries: Iterable[LoggedErasure]) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    with file.open("a", encoding="ascii") as opened:
        opened.writelines(f"{name} {number}\n" for name, number in entries)
        opened.flush()
        os.fsync(opened.fileno())
