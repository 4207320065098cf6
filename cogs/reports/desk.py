"""Taking reports in turn, so that no member or server can crowd out another."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Collection
from weakref import WeakValueDictionary

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act

_PAUSE_SECONDS = 0.002


class Desk:
    """A member's reports in a server come one after another, and so do a server's reads."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._locks: WeakValueDictionary[tuple[int, ...], asyncio.Lock] = WeakValueDictionary()
        self._pausing = asyncio.Lock()
        self._unsent: dict[asyncio.Event, int] = {}

    @contextlib.asynccontextmanager
    async def report(self, act: Act) -> AsyncIterator[None]:
        """Wait for the member's earlier reports. Stay within this until Discord has the message."""
        async with self._lock(act.guild_id, act.user_id):
            sent = asyncio.Event()
            self._unsent[sent] = act.guild_id
            try:
                yield
            finally:
                del self._unsent[sent]
                sent.set()

    @contextlib.asynccontextmanager
    async def reading(self, guild_id: int) -> AsyncIterator[Connection]:
        """Lend a connection, once the server's earlier reads are done."""
        async with self._lock(guild_id), self._db.reading() as conn:
            yield conn

    async def make_way(self) -> None:
        """Leave the processor to moves for a moment. Long reports, however many, take turns."""
        async with self._pausing:
            await asyncio.sleep(_PAUSE_SECONDS)

    async def until_sent(self, guild_ids: Collection[int]) -> None:
        """Wait for the reports now under way, which may hold a name that has just been erased."""
        for sent, guild_id in list(self._unsent.items()):
            if guild_id in guild_ids:
                await sent.wait()

    def _lock(self, *ids: int) -> asyncio.Lock:
        return self._locks.setdefault(ids, asyncio.Lock())
