"""Taking reports in turn, so that no member or server can crowd out another."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from weakref import WeakValueDictionary

import discord

from .db import members, servers
from .db.database import Database
from .db.sql import Connection
from .errors import DatabaseUnavailableError
from .model.request import Channel, Request, is_dm

_PAUSE_SECONDS = 0.002


class ReportQueue:
    """A member's reports in a server come one after another, and so do a server's reads.

    A report is any message that is added up from many rows: a leaderboard, a profile, `/stats`.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._locks: WeakValueDictionary[tuple[int, ...], asyncio.Lock] = WeakValueDictionary()
        self._pausing = asyncio.Lock()
        self._unsent: dict[asyncio.Event, int] = {}

    @contextlib.asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        """Wait for the member's earlier reports. Stay within this until Discord has the message."""
        async with self._lock(request.guild_id, request.user_id):
            with self.unsent(request.guild_id):
                yield

    @contextlib.contextmanager
    def unsent(self, guild_id: int) -> Iterator[None]:
        """Mark the time in which names from a server's records are on their way to Discord."""
        sent = asyncio.Event()
        self._unsent[sent] = guild_id
        try:
            yield
        finally:
            del self._unsent[sent]
            sent.set()

    async def until_sent(self, guild_ids: Collection[int]) -> None:
        """Wait for the reports now under way, which may hold a name that has just been erased."""
        for sent, guild_id in list(self._unsent.items()):
            if guild_id in guild_ids:
                await sent.wait()

    @contextlib.asynccontextmanager
    async def reading(self, guild_id: int) -> AsyncIterator[Connection]:
        """Lend a read-only connection, once the server's earlier reads are done."""
        async with self._lock(guild_id), self._db.reading() as conn:
            yield conn

    async def yield_to_moves(self) -> None:
        """Leave the processor to moves for a moment. Long reports, however many, take turns."""
        async with self._pausing:
            await asyncio.sleep(_PAUSE_SECONDS)

    async def refresh_names(
        self,
        guild_id: int,
        people: Sequence[discord.abc.User | None],
        channels: Sequence[Channel] = (),
    ) -> None:
        """Store today's names of ``channels``, and of those of ``people`` who are on record."""
        with contextlib.suppress(DatabaseUnavailableError):  # A report only needs to read.
            async with self._db.transaction() as conn:
                for member in filter(None, people):
                    # In a server, someone who has left it comes without their name there.
                    has_name_here = is_dm(guild_id) or isinstance(member, discord.Member)
                    if has_name_here and (player := await members.find(conn, guild_id, member.id)):
                        await members.rename(conn, player._replace(name=member.display_name))
                await servers.note_channels(conn, guild_id, channels)

    def _lock(self, *ids: int) -> asyncio.Lock:
        return self._locks.setdefault(ids, asyncio.Lock())
