"""Listening to the gateway for servers that go down, come back, or remove the bot."""

import logging

import discord

from .bot import PigPoker
from .cog import Cog
from .network import DELIVERY_ERRORS
from .outages import Shard
from .servers import REMOVAL_DAYS

log = logging.getLogger(__name__)


class GatewayEvents(Cog):
    """Passes gateway events on to `Outages`, `Servers` and `Boards`."""

    async def cog_load(self) -> None:
        """Keep the timers stopped in servers that removed the bot before this start."""
        await super().cog_load()
        for server in self.bot.servers.all():
            if server.removed_at is not None:
                self.bot.outages.note_down(server.guild_id, server.removed_at)

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A session has begun. Each of the shard's servers is down until its own event comes."""
        bot, outages, shard = self.bot, self.bot.outages, Shard(shard_id)
        is_first_session = not outages.has_had_a_session(shard)
        outages.shard_count = bot.shard_count or 1
        for other in outages.shards:
            if not outages.has_had_a_session(other):
                outages.note_down(other)
        for guild in bot.guilds:
            if outages.shard_of(guild.id) == shard and (is_first_session or _is_only_listed(guild)):
                bot.servers.note_present(guild.id)
        for guild_id in self._servers_on(shard):
            outages.note_down(guild_id, outages.down_since(shard))
        outages.note_up(shard)
        bot.sweep.start()  # Not before: a start that cannot connect should change no game.

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A server whose event never came may have removed the bot while it was offline."""
        for guild_id in self._servers_on(Shard(shard_id)):
            guild = self.bot.get_guild(guild_id)
            if guild is None:
                self._note_removed(guild_id)
            elif self.bot.outages.down_since(guild_id) and not guild.unavailable:
                await self._ask_whether_removed(guild)

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        """The shard is back, with its old session."""
        self.bot.outages.note_up(Shard(shard_id))

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """The shard is down."""
        self.bot.outages.note_disconnect(Shard(shard_id))

    @Cog.listener()
    async def on_socket_event_type(self, _event: str) -> None:
        """The gateway is alive. discord.py does not say on which shard, so this needs only one."""
        if self.bot.shard_count == 1 and self.bot.outages.is_connected():
            self.bot.outages.note_heard(Shard(0))

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """The server is up, and has the bot."""
        self.bot.servers.note_present(guild.id)
        self.bot.outages.note_up(guild.id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Dispatch `on_bot_added`, unless this is only a known server that came back late."""
        if not self.bot.servers.get(guild.id).has_bot:
            self.bot.dispatch("bot_added", guild)
        await self.on_guild_available(guild)

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        """The server is down, which is no removal."""
        self.bot.outages.note_down(guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The server has removed the bot."""
        self._note_removed(guild.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """The channel's games, and its threads', end with no result."""
        await self.bot.boards.channel_deleted(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """The thread's games end with no result. The raw event also comes for archived threads."""
        await self.bot.boards.channel_deleted(event.guild_id, event.thread_id)

    def _servers_on(self, shard: Shard) -> list[int]:
        """Return the shard's servers that were last seen with the bot as a member."""
        with_bot = (server.guild_id for server in self.bot.servers.all() if server.has_bot)
        return [guild_id for guild_id in with_bot if self.bot.outages.shard_of(guild_id) == shard]

    async def _ask_whether_removed(self, guild: discord.Guild) -> None:
        """Tell a server left over from an earlier session from one whose event was only late."""
        try:
            await self.bot.fetch_guild(guild.id, with_counts=False)
        except (discord.Forbidden, discord.NotFound):
            self._note_removed(guild.id)
            return
        except DELIVERY_ERRORS as error:
            log.warning("Could not ask whether server %d still has the bot: %r", guild.id, error)
        await self.on_guild_available(guild)

    def _note_removed(self, guild_id: int) -> None:
        log.info("Removed from server %d: it is erased in %d days.", guild_id, REMOVAL_DAYS)
        self.bot.servers.note_removed(guild_id, self.bot.clock.now())
        self.bot.outages.note_down(guild_id)


def _is_only_listed(guild: discord.Guild) -> bool:
    """Whether a new session has just named a server.

    discord.py also keeps those of earlier sessions, which are not unavailable, and makes one up,
    with a member, for an interaction from a server that has only the commands.
    """
    return guild.unavailable and not guild.members


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(GatewayEvents(bot))
