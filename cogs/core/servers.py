"""What the bot knows of each server, kept in memory because every message needs its language."""

from collections.abc import Iterable
from typing import Self
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from .dates import DAY, HOUR
from .db import servers
from .db.database import Database
from .db.servers import Server
from .model.request import Request

REMOVAL_DAYS = 7
"""How long a server's records outlast the bot's removal, since admins often invite it again."""
UNUSED_DAYS = 365
"""How long a place without the bot is kept unused. Discord does not say when one is gone."""

_NOTE_USE_SECONDS = HOUR


class Servers:
    """The `servers` table, in memory.

    A moderator's choice is saved before it applies. What gateway events tell applies at once,
    and the sweep saves it, because an event cannot be asked for again if the database is locked.
    DMs are too many to keep, so only those in use are here, and only their language.
    """

    def __init__(self, db: Database, stored: Iterable[Server]) -> None:
        self._db = db
        self._servers = {server.guild_id: server for server in stored}
        self._unsaved: set[int] = set()
        self._locales: LRUCache[int, str] = LRUCache(10_000)
        self._use_noted_at: LRUCache[int, float] = LRUCache(10_000)

    @classmethod
    async def load(cls, db: Database, now: float) -> Self:
        """Read every server from ``db``."""
        async with db.transaction() as conn:
            return cls(db, await servers.load(conn, now))

    def get(self, guild_id: int) -> Server:
        """Return a server, with the default settings if it is not on record."""
        return self._servers.get(guild_id) or Server(guild_id)

    def all(self) -> list[Server]:
        """Return every server that is on record."""
        return list(self._servers.values())

    def locale_of(self, guild_id: int) -> str | None:
        """Return the locale of a server's public messages, if it has been set or seen."""
        return self.get(guild_id).language or self._locales.get(guild_id)

    async def set_language(self, guild_id: int, language: str | None) -> None:
        """Choose the language of public messages, or None for the server's Discord language."""
        async with self._db.transaction() as conn:
            await servers.save(conn, [self.get(guild_id)._replace(language=language)])
        # An event may have changed the server meanwhile, so start again from what is known now.
        self._note(self.get(guild_id)._replace(language=language))

    async def set_timezone(self, guild_id: int, zone: ZoneInfo, now: float) -> None:
        """Choose when the server's days turn. Today stays, and ends no sooner than it would."""
        async with self._db.transaction() as conn:
            changed = self.get(guild_id).in_zone(zone, now)
            await servers.save(conn, [changed])
            await servers.follow_new_zone(conn, guild_id, changed.calendar)
        self._note(self.get(guild_id).in_zone(zone, now))

    def note_present(self, guild_id: int) -> None:
        """Note that a server has the bot as a member."""
        self._note(self.get(guild_id)._replace(has_bot=True, removed_at=None))

    def note_removed(self, guild_id: int, now: float) -> None:
        """Note that a server has removed the bot."""
        self._note(self.get(guild_id)._replace(has_bot=False, removed_at=now))

    async def note_interaction(
        self, request: Request, guild_locale: str | None, members_locale: str
    ) -> None:
        """Note that a place is in use. A DM has no ``guild_locale``, and takes its first user's."""
        place, guild_id, now = request.place, request.guild_id, request.now
        if guild_locale:
            self._locales[guild_id] = guild_locale
        if place.has_app and self.get(guild_id).removed_at is not None:
            self._note(self.get(guild_id)._replace(removed_at=None))
        is_noted = now - self._use_noted_at.get(guild_id, 0) < _NOTE_USE_SECONDS
        if not place.has_bot and not (is_noted and guild_id in self._locales):
            async with self._db.transaction() as conn:
                first = await servers.note_use(conn, guild_id, guild_locale or members_locale, now)
            self._locales[guild_id], self._use_noted_at[guild_id] = guild_locale or first, now

    async def due_for_erasure(self, now: float) -> list[int]:
        """Return servers that removed the bot, and places without it, whose time has run out."""
        await self.save()
        async with self._db.transaction() as conn:
            then = now - UNUSED_DAYS * DAY - _NOTE_USE_SECONDS
            unused = await servers.unused_since(conn, then, now)
        latest = now - REMOVAL_DAYS * DAY
        removed = [one for one in self.all() if one.removed_at and one.removed_at <= latest]
        # One that was last used without the bot, and has had it since, gets its days too.
        unused = [guild_id for guild_id in unused if self.get(guild_id).removed_at is None]
        return [*unused, *(one.guild_id for one in removed)]

    def note_erased(self, guild_id: int) -> None:
        """Drop a server whose records have been erased."""
        self._unsaved.discard(guild_id)
        self._servers.pop(guild_id, None)
        self._locales.pop(guild_id, None)

    async def save(self) -> None:
        """Write what events have changed."""
        if self._unsaved:
            async with self._db.transaction() as conn:
                changed = [self._servers[guild_id] for guild_id in self._unsaved]
                await servers.save(conn, changed)
            self._unsaved -= {one.guild_id for one in changed if one is self.get(one.guild_id)}

    def _note(self, server: Server) -> None:
        if server != self.get(server.guild_id):
            self._servers[server.guild_id] = server
            self._unsaved.add(server.guild_id)
