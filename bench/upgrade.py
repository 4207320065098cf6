"""The first start after an upgrade, on a million games."""

import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from . import archive
from .figure import Figure
from .loopback import Loopback
from .process import running

# Format 2 may add a row with no key to `members`.
_KEPT = ("games", "results", "seats", "members WHERE key NOTNULL")


async def upgrade(discord: Loopback) -> AsyncIterator[Figure]:
    """A million games in format 1."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pigpoker.db")
        archive.build_format_1(path)
        before = {rows: archive.count(path, rows) for rows in _KEPT}
        yield Figure("games", before["games"])
        yield Figure("file before", archive.megabytes(path), "MB")
        began = time.perf_counter()
        async with running(discord, Path(folder)) as bot:
            yield Figure("until connected", time.perf_counter() - began, "s")
            yield Figure("peak memory", bot.megabytes(peak=True), "MB", at_most=120)
            await bot.stop()
        yield Figure("file after", archive.megabytes(path), "MB")
        notices = bot.log.count("Upgrading the database")
        yield Figure("log lines saying that it is under way", notices, at_least=1)
        changed = sum(abs(archive.count(path, rows) - before[rows]) for rows in _KEPT)
        yield Figure("rows lost or gained", changed, at_most=0)
