"""`pigpoker status`: whether a bot is running and connected, found out with no network.

A running bot holds the database's lock. While it is connected it also touches a `.status` file
every second, so a missing file means "not connected" and an old one means "frozen".
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from ..core.db import files

_UPDATE_SECONDS = 1
_FROZEN_SECONDS = 10


def trouble(path: Path) -> str | None:
    """Say why no bot is running and connected on the database ``path``, or None if one is."""
    if not files.is_locked(path):
        return f"No bot is running on {path}."
    try:
        age = time.time() - _status_file(path).stat().st_mtime
    except OSError:
        return "The bot is running, but is not connected to Discord."
    if abs(age) > _FROZEN_SECONDS:
        return f"The bot is frozen: it has shown no sign of life for {abs(age):.0f} seconds."
    return None


async def keep_updating(path: Path, is_connected: Callable[[], bool]) -> None:
    """Keep the status file true to ``is_connected()``, until cancelled."""
    while True:
        await asyncio.to_thread(update, path, connected=is_connected())
        await asyncio.sleep(_UPDATE_SECONDS)


def update(path: Path, *, connected: bool) -> None:
    """Touch the status file if the bot is connected, and delete it if not."""
    with contextlib.suppress(OSError):  # A full disk must not stop the bot.
        if connected:
            _status_file(path).touch()
        else:
            _status_file(path).unlink()


def _status_file(path: Path) -> Path:
    return Path(f"{path}.status")
