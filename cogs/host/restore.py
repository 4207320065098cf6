"""`pigpoker restore`: putting a backup in the database's place."""

import os
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from ..core.db import erasure_log, files, sql
from ..core.errors import DatabaseUnavailableError, SetupError
from . import copies, since_backup

_FIRST_FORMAT_TO_LIST_ERASURES = 4


async def restore(path: Path, source: Path, backup_dir: Path | None) -> str:
    """Replace the database at ``path`` with a copy of the backup ``source``, and say what was done.

    Raises `SetupError`, having changed nothing, if the bot is running or the backup is unusable.
    """
    # The folder that the backup is in may be an earlier BACKUP_DIR, as on another machine.
    logs = [erasure_log.file_in(folder, path) for folder in (backup_dir, source.parent) if folder]
    with files.locked(path):
        try:
            target, uri = _restorable(path, source)
            contents = await files.inspect(source, uri)
            if contents is None:
                raise SetupError(f"{source} is an empty database, not a backup.")
            logged = {entry for log in logs for entry in erasure_log.read(log)}
            async with copies.checked_copy(uri, beside=target) as copy:
                changes = await since_backup.catch_up(copy, target, logged)
                _take_owner(copy, target)
                kept = _set_aside(target)
                copy.rename(target)
        except (OSError, sqlite3.Error, DatabaseUnavailableError) as error:
            if isinstance(error, sqlite3.Error) and not sql.is_outage(error):
                raise SetupError(
                    f"{source} is damaged, or is not a database ({error}). Nothing has been "
                    "changed. Try another backup."
                ) from None
            raise SetupError(
                f"Could not restore {source} to {path} ({error}). Check the permissions and free "
                "space."
            ) from None
    lines = [
        f"Restored {source} to {path}",
        f"Live games and challenges ended with no result: {changes.games_ended}",
        f"Erasures since the backup that were repeated: {changes.erasures_repeated}",
        *_what_may_be_missed(contents.version, backup_dir, logs),
    ]
    if kept:
        lines.append(f"What it replaced is kept as {kept}; delete that once all is well.")
    return "\n".join(lines)


def _what_may_be_missed(version: int, backup_dir: Path | None, logs: list[Path]) -> Iterator[str]:
    """Say which erasures could not have been repeated."""
    if backup_dir is None:
        yield (
            "BACKUP_DIR is off, so erasures are listed only in the database itself. If that was "
            "lost or damaged, whoever was erased since the backup is back."
        )
    elif not any(log.exists() for log in logs):
        yield (
            f"There is no list of erasures at {logs[0]}. The first erasure makes one, so all is "
            "well unless BACKUP_DIR was lost or changed. If it was, whoever was erased since the "
            "backup is back."
        )
    if version < _FIRST_FORMAT_TO_LIST_ERASURES:
        yield (
            "The backup is from an earlier version of the bot, which kept no list of erasures. "
            "Whoever was erased between the backup and the upgrade is back."
        )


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
