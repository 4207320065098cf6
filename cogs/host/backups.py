"""The copies in BACKUP_DIR: one a day and one before an upgrade, of which the newest 7 stay.

A copy is named for its UTC day by Discord's clock, as in ``pigpoker-2030-01-31.db``. One that has
a ``.keep`` file beside it is never deleted, and does not count among the 7.
"""

import asyncio
import contextlib
import logging
import re
import shutil
import sqlite3
from datetime import date
from pathlib import Path

from ..core.clock import Clock
from ..core.db import files
from ..core.errors import SetupError
from ..core.retry import retry_delay
from . import copies
from .settings import Settings

log = logging.getLogger(__name__)

LOOK_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 600
_COPIES_KEPT = 7
_MISDATED = "-misdated"  # Ends the name of a copy that was found with a day in the future.


async def back_up_daily(path: Path, folder: Path, clock: Clock) -> None:
    """Keep a copy of the database at ``path`` in ``folder`` for each UTC day, until cancelled."""
    failed = 0
    while True:
        try:
            await _back_up_once(path, folder, clock.utc_day())
            failed = 0
        except (SetupError, OSError) as error:
            log.error("The daily backup to BACKUP_DIR failed, and will be tried again. %s", error)
            failed += 1
            await asyncio.sleep(retry_delay(failed, _LONGEST_PAUSE_SECONDS))
        await asyncio.sleep(LOOK_SECONDS)


async def _back_up_once(path: Path, folder: Path, day: date) -> None:
    await asyncio.to_thread(_mark_misdated_copies, path, folder, day)
    target = folder / f"{_prefix(path)}-{day}.db"
    if await asyncio.to_thread(target.exists):
        return
    if obstacle := await asyncio.to_thread(_obstacle, path, folder):
        raise SetupError(obstacle)
    await copies.back_up(path, target)
    await asyncio.to_thread(_delete_old_copies, path, folder, day)
    log.info("Backed up to %s", target)


async def back_up_before_upgrade(settings: Settings, clock: Clock) -> None:
    """Copy the database as it is now. Raises `SetupError` if that fails, to stop the upgrade."""
    path, folder = settings.database_path, settings.backup_dir
    if folder is None:
        log.warning("BACKUP_DIR is off, so the database is upgraded with no copy taken first.")
        return
    target = folder / f"{_prefix(path)}-{clock.utc_day()}-before-upgrade.db"
    try:
        while _keep_file(target).exists():
            target = target.with_stem(f"{target.stem}-again")
        await copies.back_up(path, target, overwrite=True)
    except (SetupError, OSError) as error:
        raise SetupError(
            "The database needs an upgrade, which has not begun because the copy to BACKUP_DIR "
            f"failed. {error} Or set BACKUP_DIR to another folder."
        ) from None
    log.info("Backed up to %s", target)


async def keep_copy_of_lost_database(settings: Settings, clock: Clock) -> None:
    """If there are copies but no database, protect the newest good copy, and say so.

    Otherwise, copies of the new and empty database would replace them all within a week.
    """
    path, folder = settings.database_path, settings.backup_dir
    if folder is None or files.has_bytes(path):
        return
    try:
        if not (found := list(_copies_of(path, folder, clock.utc_day()))):
            return
        newest = await _first_with_games(found) or found[0]
        _keep_file(newest).touch()
    except OSError as error:
        raise SetupError(
            f"There is no database at {path}, and any copies in {folder} cannot be protected "
            f"({error.strerror}). Check the permissions and free space of BACKUP_DIR."
        ) from None
    log.warning(
        "The database is new, but BACKUP_DIR has copies of an earlier one. To get its games back, "
        "stop the bot and run `pigpoker restore %s`. That copy is kept until you delete it.",
        newest,
    )


def describe(settings: Settings, clock: Clock) -> tuple[str, bool]:
    """Say how the daily copies stand, and return with that whether all is well."""
    path, folder = settings.database_path, settings.backup_dir
    if folder is None:
        return "It is off, so no copies are made, daily or before an upgrade.", False
    try:
        found = _copies_of(path, folder, clock.utc_day())
        obstacle = _obstacle(path, folder)
        kept = [copy.name for copy in found if _keep_file(copy).exists()]
    except OSError as error:
        return f"{folder} cannot be read ({error.strerror}). Check its permissions.", False
    words = f"There is no copy{' with a believable date' if found else ''} in {folder} yet."
    if newest := next(iter(found.values()), None):
        days = (clock.utc_day() - newest).days
        age = {0: "from today", 1: "from yesterday"}.get(days, f"{days} days old")
        words = f"The newest copy in {folder} is {age}."
        if days > 1 and not obstacle:
            obstacle = "If the bot has run since, its log says why the backup failed."
    notes = [f"{name}, from a lost database, stays until you delete it." for name in kept]
    return " ".join(filter(None, [words, obstacle, *notes])), not obstacle


def _obstacle(path: Path, folder: Path) -> str | None:
    """Say why no copy should be made now. It must leave room: the database may share its disk."""
    if not files.can_write_in(folder):
        return f"No file can be made in {folder}: check the path and its permissions."
    free = shutil.disk_usage(files.nearest_existing(folder)).free
    needed = 2 * path.stat().st_size if path.is_file() else 0
    if free < needed:
        return (
            f"Its disk is too full for the next one, which needs {needed / 1e6:.1f} MB of free "
            f"space and has {free / 1e6:.1f} MB."
        )
    return None


def _copies_of(path: Path, folder: Path, day: date) -> dict[Path, date | None]:
    """Return the bot's copies of ``path``, newest first, each with its day if that can be true.

    A copy that a wrong clock named for a day after ``day`` counts as older than all others.
    """
    pattern = rf"{re.escape(_prefix(path))}-(\d{{4}}-\d\d-\d\d)(-before-upgrade.*|{_MISDATED})?\.db"
    found = {}
    for copy in sorted(folder.iterdir() if folder.is_dir() else [], reverse=True):
        if match := re.fullmatch(pattern, copy.name):
            with contextlib.suppress(ValueError):  # No such day, so it is none of ours.
                named = date.fromisoformat(match[1])
                found[copy] = None if named > day or _MISDATED in (match[2] or "") else named
    return dict(sorted(found.items(), key=lambda item: item[1] is None))


def _mark_misdated_copies(path: Path, folder: Path, day: date) -> None:
    """Rename them, so that none passes for a fresh copy when its day comes."""
    for copy, named in _copies_of(path, folder, day).items():
        if not (named or copy.stem.endswith(_MISDATED) or _keep_file(copy).exists()):
            copy.replace(copy.with_stem(copy.stem + _MISDATED))


def _delete_old_copies(path: Path, folder: Path, day: date) -> None:
    unprotected = [copy for copy in _copies_of(path, folder, day) if not _keep_file(copy).exists()]
    for old in unprotected[_COPIES_KEPT:]:
        old.unlink()


async def _first_with_games(candidates: list[Path]) -> Path | None:
    for copy in candidates:
        with contextlib.suppress(SetupError, sqlite3.Error):
            contents = await files.inspect(copy, files.uri_of(copy, "immutable=1"))
            if contents and contents.games:
                return copy
    return None


def _prefix(path: Path) -> str:
    """Return how the copies' names begin. dice.live and dice.test may share a folder."""
    return path.name.removesuffix(".db")


def _keep_file(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.keep")
