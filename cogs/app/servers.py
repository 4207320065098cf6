"""What the bot knows of each server: its language, and whether it can be played in."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from ..core.db.database import Database
from ..model.act import DAY
from ..store import servers
from ..store.servers import Server

REMOVAL_DAYS = 7


class Shard(NamedTuple):
    """One of the bot's connections to Discord, as opposed to a server's id."""

    number: int


class Servers:
    """Events change this at once, and the sweep saves it, so a locked database loses none."""

    def __init__(self, db: Database, stored: Iterable[Server]) -> None:
        self._db = db
        self._records = {server.guild_id: server for server in stored}
        self._unsaved: set[int] = set()
        self.locales: dict[int, str] = {}
        """Each server's Discord language, as its latest interaction gave it."""
        self.down_since: dict[int | Shard, float] = {}
        """The servers and shards that cannot reach the bot."""
        self.shards_seen: set[Shard] = set()
        """The shards that have connected since the start."""
        self.removed_at = {
            guild_id: server.removed_at
            for guild_id, server in self._records.items()
            if server.removed_at is not None
        }
        self.down_since.update(self.removed_at.items())

    @classmethod
    async def load(cls, db: Database) -> Self:
        """Read them from ``db``."""
        return cls(db, await db.run(servers.load))

    async def save(self) -> None:
        """Write what has changed."""
        if self._unsaved:
            changed = [self._records[guild_id] for guild_id in self._unsaved]
            await self._db.run(lambda conn: servers.save(conn, changed))
            self._unsaved -= {one.guild_id for one in changed if one is self._record(one.guild_id)}

    def language(self, guild_id: int) -> str | None:
        """Return the language that a moderator chose, if one did."""
        server = self._records.get(guild_id)
        return server.language if server else None

    async def set_language(self, guild_id: int, language: str | None) -> None:
        """Choose a language, or None for the server's own. Nothing changes unless it is saved."""
        chosen = self._record(guild_id)._replace(language=language)
        await self._db.run(lambda conn: servers.save(conn, [chosen]))
        self._change(self._record(guild_id)._replace(language=language))

    def with_bot(self) -> list[int]:
        """Return the servers that were last seen with the bot as a member."""
        return [guild_id for guild_id, server in self._records.items() if server.has_bot]

    def note_present(self, guild_id: int) -> None:
        """Note that a server is available, with the bot as a member."""
        self.down_since.pop(guild_id, None)
        self._change(self._record(guild_id)._replace(has_bot=True, removed_at=None))

    def note_interaction(self, guild_id: int, locale: str | None) -> None:
        """Note an interaction. Commands can outlive the bot's membership."""
        self.down_since.pop(guild_id, None)
        if locale:
            self.locales[guild_id] = locale
        if guild_id in self.removed_at:
            self._change(self._record(guild_id)._replace(removed_at=None))

    def note_removed(self, guild_id: int, now: float) -> None:
        """Note that a server has removed the bot."""
        self.down_since.setdefault(guild_id, now)
        self._change(self._record(guild_id)._replace(has_bot=False, removed_at=now))

    def to_erase(self, now: float) -> list[int]:
        """Return the servers that removed the bot long enough ago."""
        return [one for one, at in self.removed_at.items() if now - at >= REMOVAL_DAYS * DAY]

    def note_erased(self, guild_id: int) -> None:
        """Drop a server whose records have been erased."""
        self._unsaved.discard(guild_id)
        for known in (self._records, self.removed_at, self.locales):
            known.pop(guild_id, None)
        self.down_since.pop(guild_id, None)

    def _record(self, guild_id: int) -> Server:
        return self._records.get(guild_id) or Server(guild_id)

    def _change(self, server: Server) -> None:
        if server != self._record(server.guild_id):
            self._records[server.guild_id] = server
            self._unsaved.add(server.guild_id)
        if server.removed_at is None:
            self.removed_at.pop(server.guild_id, None)
        else:
            self.removed_at[server.guild_id] = server.removed_at
