"""The database as a file: checking it, claiming it and copying it."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import filelock

from ..errors import SetupError
from . import schema, sql

_HANDOVER_SECONDS = 2  # A bot that is stopping may hold the claim for a moment longer.
_OLDEST_SQLITE = (3, 35)  # For RETURNING.


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use the database at ``path`` into a `SetupError`."""
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    except sqlite3.Error as error:
        if sql.error_code(error) == sqlite3.SQLITE_BUSY:
            raise SetupError(
                f"The database {path} is locked by another program. Close that and try again."
            ) from None
        raise (_unwritable if sql.is_outage(error) else _damaged)(path, error) from None


@contextlib.contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other bots off ``path``. The system lifts the claim however this process ends."""
    lock = filelock.FileLock(f"{path}.lock", timeout=_HANDOVER_SECONDS)
    with explained(path):
        if path.is_dir():
            raise _unwritable(path, "it is a folder, not a file")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise SetupError(
                f"Another Pig & Poker is already running on the database {path}. Stop it first, "
                "or give this one its own DATABASE_PATH."
            ) from None
    try:
        yield
    finally:
        lock.release()


def create(path: Path) -> None:
    """Create an empty file at ``path`` if there is none. Only its owner can read the seeds."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


async def check(path: Path) -> None:
    """Raise `SetupError` if a file at ``path`` is unusable, without changing it."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later. Upgrade the system's SQLite, or use a "
            "Python that brings its own."
        )
    with explained(path):
        if not _writable_file(path):
            return
        async with sql.connect(_uri(path)) as conn:
            await schema.version_of(conn, path, len(schema.migrations()))
            if await sql.value(conn, "PRAGMA quick_check(1)") != "ok":
                raise _damaged(path, "it fails SQLite's integrity check")


def back_up(path: Path, target: Path) -> None:
    """Copy one moment of the database at ``path`` to the new file ``target``."""
    try:
        if not path.is_file():
            raise SetupError(
                f"There is no database at {path}. Run this in the bot's working directory, or set "
                "DATABASE_PATH."
            )
        if target.exists():
            raise SetupError(f"{target} already exists. Name a new file for the backup.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # The copy gets its name only once whole, so a file of that name can always be trusted.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "partial")
            create(partial)
            with contextlib.closing(sqlite3.connect(_uri(path), uri=True)) as conn:
                conn.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and not sql.is_outage(error):
            raise _damaged(path, error) from None
        raise SetupError(
            f"Could not back up {path} to {target} ({error}). Check the permissions and free space."
        ) from None


def _writable_file(path: Path) -> bool:
    """Whether ``path`` exists. Raises if it is read-only, which SQLite would open regardless."""
    try:
        path.open("r+b").close()
    except FileNotFoundError:
        return False
    return True


def _uri(path: Path) -> str:
    """Return a URI for ``path`` that leaves the folder as it is.

    On closing, a writable connection would fold an existing log into the file, and a read-only
    one would leave a new log behind.
    """
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return f"file:{quote(os.fsencode(path.as_posix()))}?mode={mode}"


def _unwritable(path: Path, reason: object) -> SetupError:
    return SetupError(
        f"Cannot write the database {path} ({reason}). Check the permissions and free space of "
        "the file and its folder, or set DATABASE_PATH to somewhere writable."
    )


def _damaged(path: Path, reason: object) -> SetupError:
    return SetupError(
        f"The database {path} is damaged ({reason}). It has not been changed. Restore a backup, "
        "or move the file away to start afresh."
    )
