"""Searching for puzzles without holding up anyone's move."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """Runs searches in a thread, one at a time.

    Python runs only one thread at once. So several searches together would finish no sooner, and
    would crowd out the thread that answers moves.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, search: Callable[[], T]) -> T:
        """Return what ``search`` finds. Do not call this inside a transaction."""
        async with self._lock:
            return await asyncio.to_thread(search)
