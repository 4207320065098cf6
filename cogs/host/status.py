"""Whether a bot is at work: while connected, it keeps touching a file beside its database."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from ..core.db import files

_BEAT_SECONDS = 1
_FROZEN_SECONDS = 10


def trouble(path: Path) -> str | None:
    """Say why no bot is running and connected on the database ``path``, or None if one is."""
    if not files.is_claimed(path):
        return f"No bot is running on {path}."
    try:
        age = time.time() - _beat_file(path).stat().st_mtime
    except OSError:
        return "The bot is running, but is not connected to Discord."
    if abs(age) > _FROZEN_SECONDS:
        return f"The bot is frozen: it has shown no sign of life for {abs(age):.0f} seconds."
    return None


async def keep_beating(path: Path, is_connected: Callable[[], bool]) -> None:
    """Keep `trouble` informed, until cancelled."""
    while True:
        await asyncio.to_thread(note, path, connected=is_connected())
        await asyncio.sleep(_BEAT_SECONDS)


def note(path: Path, *, connected: bool) -> None:
    """Record whether the bot is connected now."""
    with contextlib.suppress(OSError):  # A full disk must not stop the bot.
        if connected:
            _beat_file(path).touch()
        else:
            _beat_file(path).unlink()


def _beat_file(path: Path) -> Path:
    return Path(f"{path}.status")
