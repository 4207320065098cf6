"""The database's format version, and the migrations that raise it."""

import logging
import sqlite3
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from ..errors import SetupError
from .sql import Connection, is_outage, query, value

log = logging.getLogger(__name__)

_APPLICATION_ID = 0x50696750  # Set by the first migration.


def migrations() -> list[str]:
    """Return the SQL scripts in order. The one at index *n* turns format *n* into *n* + 1."""
    folder = resources.files(f"{__package__}.migrations")
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


async def version_of(conn: Connection, path: Path, latest: int) -> int:
    """Return the format version. Raises `SetupError` unless this program can use the file."""
    version: int = await value(conn, "PRAGMA user_version")
    if version > latest:
        raise SetupError(
            f"The database {path} is from a newer version of Pig & Poker (format {version}; this "
            f"one reads up to {latest}). Upgrade the bot, or restore an older backup."
        )
    used = version or await value(conn, "SELECT count(*) FROM sqlite_master")
    if used and await value(conn, "PRAGMA application_id") != _APPLICATION_ID:
        raise SetupError(
            f"{path} is another program's database. Set DATABASE_PATH to a different file."
        )
    return version


async def migrate(conn: Connection, path: Path, scripts: Sequence[str]) -> None:
    """Apply the ``scripts`` that the file lacks: all of them, or none.

    Foreign keys are off meanwhile, since dropping a table to rebuild it would otherwise delete
    every row that refers to it. They are checked before the commit.
    """
    version = await version_of(conn, path, len(scripts))
    if version == len(scripts):
        return
    if version:
        log.info(
            "Upgrading the database from format %d to %d. A large one takes a few minutes, and "
            "stopping meanwhile leaves it as it was.", version, len(scripts),
        )  # fmt: skip
    steps = "\n".join(scripts[version:])
    await query(conn, "PRAGMA foreign_keys = OFF")
    try:
        await conn.executescript(
            f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {len(scripts)};"
        )
        if table := await value(conn, "SELECT * FROM pragma_foreign_key_check LIMIT 1"):
            raise sqlite3.IntegrityError(f"a row of {table} refers to one that is missing")
        await conn.commit()
    except sqlite3.Error as error:
        await conn.rollback()
        if is_outage(error):
            raise
        raise SetupError(
            f"The database {path} could not be upgraded from format {version} ({error}). It is "
            "unchanged: go back to the previous version of the bot, and report this message."
        ) from None
