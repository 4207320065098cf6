"""The database as a file: locking it, checking it, and saying what is wrong with it."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import filelock

from ..errors import SetupError
from . import schema, sql

_HANDOVER_SECONDS = 2  # A bot that is stopping may hold the lock for a moment longer.
_OLDEST_SQLITE = (3, 35)  # For RETURNING.
_WAL_MODE_AT, _WAL_MODE = 18, b"\2"  # In the file's header.


@dataclass(frozen=True)
class Contents:
    """A database's format version, and how many games it holds."""

    version: int
    games: int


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
        raise (_unwritable if sql.is_outage(error) else damaged)(path, error) from None


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock file beside ``path``, so that no other bot or restore uses that database.

    Raises `SetupError` if another process has it. The operating system releases the lock however
    this process ends, so a crash never leaves a stale one.
    """
    lock = _lock(path)
    with explained(path):
        _refuse_a_folder(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=_HANDOVER_SECONDS)
        except filelock.Timeout:
            raise SetupError(
                f"Another Pig & Poker is already running on the database {path}. Stop it first, "
                "or set DATABASE_PATH to another file."
            ) from None
    try:
        yield
    finally:
        lock.release()


def is_locked(path: Path) -> bool:
    """Whether a live process holds the lock on ``path``."""
    lock = _lock(path)
    with explained(path), contextlib.suppress(filelock.Timeout):
        if Path(lock.lock_file).exists():  # Trying it would create it.
            lock.acquire(timeout=0)
            lock.release()
        return False
    return True


def create(path: Path) -> None:
    """Create an empty file at ``path`` if there is none.

    Only its owner may read it, because the seeds of live games foretell their dice.
    """
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def can_write_in(folder: Path) -> bool:
    """Whether files could be made in ``folder``, which need not exist yet."""
    nearest = nearest_existing(folder)
    return os.access(nearest, os.W_OK | os.X_OK) and nearest.is_dir()


def nearest_existing(path: Path) -> Path:
    """Return ``path`` if it exists, or else the closest of its parents that does."""
    places = (path, *path.parents)
    return next((place for place in places if os.path.lexists(place)), places[-1])


async def check(path: Path) -> Contents | None:
    """Return what ``path`` holds, or None if it is new, without changing it. Raises `SetupError`.

    Never call this on a database that this process has open: it would drop SQLite's locks.
    """
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later. Upgrade the system's SQLite, or use a "
            "Python that brings its own."
        )
    with explained(path):
        _refuse_a_folder(path)
        if not can_write_in(path.parent):
            raise _unwritable(path, "no file can be made in its folder")
        header = _header(path)
        if not header:
            return None
        # A backup is not in WAL mode. SQLite would mix the WAL into it, at times with no error.
        if has_wal(path) and header[_WAL_MODE_AT:] != _WAL_MODE:
            raise damaged(path, "the -wal file beside it belongs to another copy")
        return await inspect(path, uri_of(path))


def describe(path: Path, contents: Contents | None) -> str:
    """Say what `check` found, as in "pigpoker.db holds 3 games"."""
    if contents is None:
        return f"{path} is new"
    return f"{path} holds {contents.games} game{'' if contents.games == 1 else 's'}"


async def inspect(path: Path, uri: str) -> Contents | None:
    """Run SQLite's integrity check on ``uri``, and return what it holds, or None if it is empty.

    ``path`` is its name in messages. Raises `sqlite3.Error` if it is damaged, and `SetupError` if
    it belongs to another program or a newer version.
    """
    async with sql.connect(uri) as conn:
        version = await schema.version_of(conn, path, len(schema.migrations()))
        if await sql.value(conn, "PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        if version == 0:
            return None
        return Contents(version, await sql.value(conn, "SELECT count(started_at) FROM games"))


def has_bytes(path: Path) -> bool:
    """Whether ``path`` is a file that is not empty."""
    return path.is_file() and path.stat().st_size > 0


def has_wal(path: Path) -> bool:
    """Whether part of the database is in a write-ahead log beside it."""
    return has_bytes(_wal_of(path))


def uri_of(path: Path, options: str = "") -> str:
    """Return a URI for ``path``. With no ``options``, using it leaves the folder as it is.

    On closing, a writable connection would fold an existing WAL into the file, and a read-only
    one would leave a new WAL behind.
    """
    options = options or ("mode=ro" if _wal_of(path).exists() else "mode=rw")
    # Slashes are quoted too: in a URI, two at the start would make the first folder a host name.
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def damaged(path: Path, reason: object) -> SetupError:
    """Return the error for a database that SQLite cannot make sense of."""
    if has_wal(path):
        return SetupError(
            f"The database {path} cannot be used ({reason}). It has not been changed. If a backup "
            f"was copied over it, {path.name}-wal and {path.name}-shm are left over from the old "
            "one; if not, it is damaged. Either way, run `pigpoker restore FILE` with a backup, "
            "which deals with those files."
        )
    return SetupError(
        f"The database {path} is damaged ({reason}). It has not been changed. Run `pigpoker "
        "restore FILE` with a backup, or move the file away to start afresh."
    )


def _lock(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{path}.lock")


def _refuse_a_folder(path: Path) -> None:
    if path.is_dir():
        raise _unwritable(path, "it is a folder, not a file")


def _header(path: Path) -> bytes:
    """Return the file's first bytes. Raises if it is read-only, which SQLite would open anyway."""
    try:
        with path.open("r+b") as file:
            return file.read(_WAL_MODE_AT + 1)
    except FileNotFoundError:
        return b""


def _wal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def _unwritable(path: Path, reason: object) -> SetupError:
    return SetupError(
        f"Cannot write the database {path} ({reason}). Check the permissions and free space of "
        "the file and its folder, or set DATABASE_PATH to a local disk (not a network share)."
    )
