"""Noticing which servers can reach the bot, and which have removed it. The sweep acts on it."""

import logging

import discord

from .app.servers import REMOVAL_DAYS, Shard
from .core.bot import Cog, PigPoker
from .core.network import DELIVERY_ERRORS

log = logging.getLogger(__name__)


class Presence(Cog):
    """Turns gateway events into what `Servers` knows."""

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A session has begun. Each of the shard's servers is down until its own event comes."""
        bot, shard = self.bot, Shard(shard_id)
        since = bot.servers.down_since.get(shard, bot.clock.steady())
        is_first = shard not in bot.servers.shards_seen
        for guild in bot.guilds:
            if bot.shard_of(guild.id) == shard and (is_first or _is_only_listed(guild)):
                bot.servers.note_present(guild.id)
        for guild_id in self._with_bot(shard):
            bot.servers.down_since.setdefault(guild_id, since)
        bot.servers.shards_seen.add(shard)
        await self.on_shard_resumed(shard_id)
        bot.sweep_soon()

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A server whose event never came may have removed the bot while it was offline."""
        for guild_id in self._with_bot(Shard(shard_id)):
            guild = self.bot.get_guild(guild_id)
            if guild is None:
                self._removed(guild_id)
            elif guild_id in self.bot.servers.down_since and not guild.unavailable:
                await self._ask_discord(guild_id)

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        """The shard is back."""
        self.bot.servers.down_since.pop(Shard(shard_id), None)

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """The shard is down."""
        self.bot.servers.down_since.setdefault(Shard(shard_id), self.bot.clock.steady())

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_here(self, guild: discord.Guild) -> None:
        """The server is up, and has the bot."""
        self.bot.servers.note_present(guild.id)

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        """The server is down, which is no removal."""
        self.bot.servers.down_since.setdefault(guild.id, self.bot.clock.steady())

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The server has removed the bot."""
        self._removed(guild.id)

    def _with_bot(self, shard: Shard) -> list[int]:
        return [one for one in self.bot.servers.with_bot() if self.bot.shard_of(one) == shard]

    async def _ask_discord(self, guild_id: int) -> None:
        """Tell a server left over from an earlier session from one whose event was only late."""
        try:
            await self.bot.fetch_guild(guild_id, with_counts=False)
        except (discord.Forbidden, discord.NotFound):
            self._removed(guild_id)
            return
        except DELIVERY_ERRORS as error:
            log.warning("Could not ask whether server %d still has the bot: %r", guild_id, error)
        self.bot.servers.note_present(guild_id)

    def _removed(self, guild_id: int) -> None:
        log.info("Removed from server %d: it is erased in %d days.", guild_id, REMOVAL_DAYS)
        self.bot.servers.note_removed(guild_id, self.bot.clock.steady())
        self.bot.sweep_soon()


def _is_only_listed(guild: discord.Guild) -> bool:
    """Whether a new session has just named a server.

    discord.py also keeps those of earlier sessions, which are not unavailable, and makes one up,
    with a member, for an interaction from a server that has only the commands.
    """
    return guild.unavailable and not guild.members


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Presence(bot))
