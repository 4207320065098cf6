"""One copy of the database: making it for `pigpoker backup`, and putting it back for `restore`."""

import asyncio
import contextlib
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from ..core.db import files, sql
from ..core.errors import SetupError

log = logging.getLogger(__name__)

_PARTIAL = ".partial-"  # In the name of the folder that a copy is in until it is whole.
_PARTIAL_FILES = {"copy", "copy.lock", "copy-journal", "copy-wal", "copy-shm"}
_FIRST_FORMAT_WITH_METADATA = 3  # Before it, that table was called `notes`.


async def back_up(path: Path, target: Path, *, overwrite: bool = False) -> None:
    """Copy one moment of the database at ``path`` to the file ``target``, and check the copy.

    The bot may be running. Raises `SetupError`, and leaves no file, if anything fails.
    """
    try:
        if not files.has_bytes(path):
            raise SetupError(
                f"There is no database at {path}. Run this in the bot's working directory, or set "
                "DATABASE_PATH."
            )
        if not overwrite and await asyncio.to_thread(target.exists):
            raise SetupError(f"{target} already exists. Name a new file for the backup.")
        async with _checked_copy(files.uri_of(path), beside=target) as copy:
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and not sql.is_outage(error):
            raise files.damaged(path, error) from None
        raise SetupError(
            f"Could not back up {path} to {target} ({error}). Check the permissions and free space."
        ) from None


async def restore(path: Path, source: Path) -> Path | None:
    """Replace the database at ``path`` with a copy of the backup ``source``.

    Returns where the old database is kept, if there was one. Raises `SetupError`, having changed
    nothing, if the bot is running or the backup is unusable.
    """
    with files.locked(path):
        try:
            path, uri = _restorable(path, source)
            contents = await files.inspect(source, uri)
            if contents is None:
                raise SetupError(f"{source} is an empty database, not a backup.")
            async with _checked_copy(uri, beside=path) as copy:
                await _mark_as_restored(copy, contents.version)
                _take_owner(copy, path)
                kept = _set_aside(path)
                copy.rename(path)
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and not sql.is_outage(error):
                raise SetupError(
                    f"{source} is damaged, or is not a database ({error}). Nothing has been "
                    "changed. Try another backup."
                ) from None
            raise SetupError(
                f"Could not restore {source} to {path} ({error}). Check the permissions and free "
                "space."
            ) from None
    return kept


def delete_partial_copies(folder: Path) -> None:
    """Delete what a killed backup or restore left in ``folder``, since no erasure reaches it.

    A copy that is still being made holds a lock, and is left alone.
    """
    for partial in folder.glob(f"*{_PARTIAL}*"):
        try:
            is_ours = partial.is_dir() and {one.name for one in partial.iterdir()} <= _PARTIAL_FILES
            if is_ours and not files.is_locked(partial / "copy"):
                shutil.rmtree(partial)
                log.info("Deleted %s, a copy that was never finished.", partial)
        except (OSError, SetupError) as error:
            log.warning("Please delete %s, a copy that was never finished. %s", partial, error)


@contextlib.asynccontextmanager
async def _checked_copy(uri: str, *, beside: Path) -> AsyncIterator[Path]:
    """Copy the database at ``uri`` into a temporary folder, check the copy, and yield its path.

    The caller renames it into place. So a file with a backup's name is always a whole backup.
    """
    beside.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    await asyncio.to_thread(delete_partial_copies, beside.parent)
    with tempfile.TemporaryDirectory(prefix=beside.name + _PARTIAL, dir=beside.parent) as folder:
        copy = Path(folder, "copy")
        with files.locked(copy):
            files.create(copy)
            async with sql.connect(uri) as conn:
                await sql.query(conn, "VACUUM INTO ?", (str(copy),))
            await asyncio.to_thread(_flush, copy)
            async with sql.connect(files.uri_of(copy)) as conn:
                if await sql.value(conn, "PRAGMA quick_check(1)") != "ok":
                    raise sqlite3.DatabaseError("its copy fails SQLite's integrity check")
            yield copy


async def _mark_as_restored(copy: Path, version: int) -> None:
    """Tell the next start to redraw every live board: they show moves that the copy undoes."""
    table = "metadata" if version >= _FIRST_FORMAT_WITH_METADATA else "notes"
    async with sql.connect(copy) as conn:
        await sql.query(conn, f"REPLACE INTO {table} (name, value) VALUES ('restored', 1)")


def _restorable(path: Path, source: Path) -> tuple[Path, str]:
    """Return the file that ``path`` leads to, and a URI for reading ``source``."""
    if not files.has_bytes(source):
        raise SetupError(f"There is no backup at {source}: the file is missing or empty.")
    if path.exists() and path.samefile(source):
        raise SetupError(
            f"{source} is the database itself. Name the backup that should replace it."
        )
    # Immutable, it can be read in a folder where SQLite may not make its -shm file.
    return path.resolve(), files.uri_of(
        source, "mode=ro" if files.has_wal(source) else "immutable=1"
    )


def _set_aside(path: Path) -> Path | None:
    """Rename the database and SQLite's files beside it, so that they still open together."""
    present = [end for end in ("", "-wal", "-shm", "-journal") if Path(f"{path}{end}").exists()]
    if not present:
        return None
    stem = f"{path.stem}-replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    kept = path.with_stem(stem)
    for end in present:
        Path(f"{path}{end}").rename(f"{kept}{end}")
    return kept


def _take_owner(copy: Path, path: Path) -> None:
    """Let the bot's user write a file that root has restored."""
    if hasattr(os, "chown") and os.geteuid() == 0:
        owner = (path if path.exists() else path.parent).stat()
        os.chown(copy, owner.st_uid, owner.st_gid)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
