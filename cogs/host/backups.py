"""The copies in BACKUP_DIR: one a day and one before an upgrade, of which the newest 7 stay.

A copy is named for its UTC day, as in ``pigpoker-2030-01-31.db``. One that has a ``.keep`` file
beside it is never deleted, and does not count among the 7.
"""

import asyncio
import contextlib
import logging
import re
import shutil
import sqlite3
from datetime import UTC, date, datetime
from pathlib import Path

from ..core.db import files
from ..core.errors import SetupError
from . import copies
from .settings import Settings

log = logging.getLogger(__name__)

LOOK_SECONDS = 10
_RETRY_SECONDS = 600
_COPIES_KEPT = 7


async def back_up_daily(path: Path, folder: Path) -> None:
    """Keep a copy of the database at ``path`` in ``folder`` for each UTC day, until cancelled."""
    while True:
        target = folder / f"{_prefix(path)}-{_today()}.db"
        try:
            if not await asyncio.to_thread(target.exists):
                await copies.back_up(path, target)
                await asyncio.to_thread(_delete_old_copies, path, target)
                log.info("Backed up to %s", target)
        except (SetupError, OSError) as error:
            log.error("The daily backup to BACKUP_DIR failed, and will be tried again. %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)


async def back_up_before_upgrade(settings: Settings) -> None:
    """Copy the database as it is now. Raises `SetupError` if that fails, to stop the upgrade."""
    path, folder = settings.database_path, settings.backup_dir
    if folder is None:
        log.warning("BACKUP_DIR is off, so the database is upgraded with no copy taken first.")
        return
    target = folder / f"{_prefix(path)}-{_today()}-before-upgrade.db"
    try:
        while _keep_file(target).exists():
            target = target.with_stem(f"{target.stem}-again")
        await copies.back_up(path, target, overwrite=True)
    except (SetupError, OSError) as error:
        raise SetupError(
            "The database needs an upgrade, which has not begun because the copy to BACKUP_DIR "
            f"failed. {error}"
        ) from None
    log.info("Backed up to %s", target)


async def keep_copy_of_lost_database(settings: Settings) -> None:
    """If there are copies but no database, protect the newest good copy, and say so.

    Otherwise, copies of the new and empty database would replace them all within a week.
    """
    path, folder = settings.database_path, settings.backup_dir
    if folder is None or files.has_bytes(path):
        return
    try:
        if not (found := list(_copies_in(folder, path))):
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


def describe(settings: Settings) -> tuple[str, bool]:
    """Say how the daily copies stand, and return with that whether all is well."""
    path, folder = settings.database_path, settings.backup_dir
    if folder is None:
        return "It is off, so no copies are made, daily or before an upgrade.", False
    try:
        found = _copies_in(folder, path)
        obstacle = _obstacle(path, folder)
        kept = [copy.name for copy in found if _keep_file(copy).exists()]
    except OSError as error:
        return f"{folder} cannot be read ({error.strerror}). Check its permissions.", False
    sentences = [f"There is no copy in {folder} yet."]
    if found:
        days = (_today() - max(found.values())).days
        age = {0: "from today", 1: "from yesterday"}.get(days, f"{days} days old")
        sentences = [f"The newest copy in {folder} is {age}."]
        if days > 1 and not obstacle:
            obstacle = "If the bot has run since, its log says why the backup failed."
    if obstacle:
        sentences.append(obstacle)
    sentences += [f"{name}, from a lost database, stays until you delete it." for name in kept]
    return " ".join(sentences), not obstacle


def _obstacle(path: Path, folder: Path) -> str | None:
    """Say why the next copy would fail, if that can be seen without making it."""
    if not files.can_write_in(folder):
        return "No file can be made there: check the path and its permissions."
    free = shutil.disk_usage(files.nearest_existing(folder)).free
    needed = path.stat().st_size if path.is_file() else 0
    if free < needed:
        return (
            f"Its disk is too full for the next one, which needs up to {needed / 1e6:.1f} MB of "
            f"free space and has {free / 1e6:.1f} MB."
        )
    return None


def _copies_in(folder: Path, path: Path) -> dict[Path, date]:
    """Return the copies that the bot has made of ``path``, newest first, each with its day."""
    pattern = re.compile(rf"{re.escape(_prefix(path))}-(\d{{4}}-\d\d-\d\d)(-before-upgrade.*)?\.db")
    found = {}
    for entry in sorted(folder.iterdir() if folder.is_dir() else [], reverse=True):
        if match := pattern.fullmatch(entry.name):
            with contextlib.suppress(ValueError):  # No such day, so it is none of ours.
                found[entry] = date.fromisoformat(match[1])
    return found


async def _first_with_games(candidates: list[Path]) -> Path | None:
    for copy in candidates:
        with contextlib.suppress(SetupError, sqlite3.Error):
            contents = await files.inspect(copy, files.uri_of(copy, "immutable=1"))
            if contents and contents.games:
                return copy
    return None


def _delete_old_copies(path: Path, latest: Path) -> None:
    """Leave ``latest`` and the newest of the rest. Files of other names are not touched."""
    rest = [one for one in _copies_in(latest.parent, path) if one != latest]
    for old in [one for one in rest if not _keep_file(one).exists()][_COPIES_KEPT - 1 :]:
        old.unlink()


def _prefix(path: Path) -> str:
    """Return how the copies' names begin. dice.live and dice.test may share a folder."""
    return path.name.removesuffix(".db")


def _keep_file(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.keep")


def _today() -> date:
    return datetime.now(UTC).date()
