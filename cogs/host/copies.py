"""Making one checked copy of the database, for a backup or a restore."""

import asyncio
import contextlib
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from ..core.db import files, sql
from ..core.errors import SetupError

log = logging.getLogger(__name__)

_PARTIAL = ".partial-"  # In the name of the folder that a copy is in until it is whole.
_PARTIAL_FILES = {"copy", "copy.lock", "copy-journal", "copy-wal", "copy-shm"}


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
        async with checked_copy(files.uri_of(path), beside=target) as copy:
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and not sql.is_outage(error):
            raise files.damaged(path, error) from None
        raise SetupError(
            f"Could not back up {path} to {target} ({error}). Check the permissions and free space."
        ) from None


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
async def checked_copy(uri: str, *, beside: Path) -> AsyncIterator[Path]:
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


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
