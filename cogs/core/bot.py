"""The Discord client: it owns the database and the other parts, and lets interactions in."""

import asyncio
import contextlib
import logging
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from dicecore import duel_solver, pig_solver, poker_solver

from ..app.clock import Clock
from ..app.looks import Looks
from ..app.painter import Painter
from ..app.replies import Interaction, apologise
from ..app.router import Router
from ..app.servers import Servers, Shard
from ..app.translator import Translator
from ..model.refusal import RefusedError, Why
from ..reports.desk import Desk
from . import network, registration
from .db.database import Database

log = logging.getLogger(__name__)

PACKAGE = __name__.partition(".")[0]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)

_COGS = ("games", "pig", "poker", "standings", "stats", "moderation", "help", "presence", "sweep")
_HANG_UP_SECONDS = 0.5
_FINISH_SECONDS = 2.5
# discord.py reads these of a thread in an option, though Discord does not promise to send them.
_THREAD_DEFAULTS = {"owner_id": 0, "member_count": 0, "message_count": 0}


class PigPoker(commands.AutoShardedBot):
    """The bot. Create it inside a running event loop."""

    db: Database
    clock: Clock
    servers: Servers
    looks: Looks
    painter: Painter
    desk: Desk

    def __init__(self, database_path: Path, **client_options: Any) -> None:  # noqa: ANN401
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=_Tree,
            connector=network.connector(),
            **client_options,
        )
        self.database_path = database_path
        self.router = Router()
        self.command_ids: dict[str, int] = {}
        self._unfinished: set[asyncio.Task[object]] = set()

    @property
    def user_id(self) -> int:
        """The bot's own id, by which members name the computer."""
        assert self.user is not None, "known from login on"
        return self.user.id

    async def setup_hook(self) -> None:
        """Get ready. This runs after login, so a bad token leaves the database untouched."""
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        await self.before_database_opens()
        self.db = await Database.open(self.database_path)
        self.clock = Clock()
        self.servers = await Servers.load(self.db)
        self.looks = Looks(self, self.servers, self.clock)
        self.painter = Painter(self, self.db, self.looks, self.clock)
        self.desk = Desk(self.db)
        await asyncio.to_thread(_solve_games)
        await self.tree.set_translator(Translator())
        for name in _COGS:
            await self.load_extension(f".{name}", package=PACKAGE)

    async def before_database_opens(self) -> None:
        """Give a subclass its last chance to refuse the start with the file untouched."""

    async def register_commands(self, dev_guild_id: int | None = None) -> None:
        """Tell Discord the commands, and learn their ids."""
        self.command_ids = await registration.register(self.tree, self.db, dev_guild_id)

    async def on_ready(self) -> None:
        """Say so."""
        log.info("Ready in %d server(s), on %s shard(s).", len(self.guilds), self.shard_count)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a press. Commands go through the tree."""
        is_press = interaction.type is discord.InteractionType.component
        if is_press and interaction.data and await self.admit(interaction):
            try:
                await self.router.route(interaction, str(interaction.data.get("custom_id")))
            except Exception as error:
                await apologise(interaction, error)

    async def admit(self, interaction: Interaction) -> bool:
        """Take note of an interaction, and return whether it is fresh enough to act on."""
        if task := asyncio.current_task():
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)
        guild_id, locale = interaction.guild_id or 0, interaction.guild_locale
        self.servers.note_interaction(guild_id, locale and locale.value)
        replayed = self.shard_of(guild_id) in self.servers.down_since
        if not self.clock.is_late(interaction.id, replayed=replayed):
            return True
        if await apologise(interaction, RefusedError(Why.ARRIVED_LATE)):
            self.clock.start_afresh()
        return False

    def shard_of(self, guild_id: int) -> Shard:
        """Return the connection on which a server's events arrive."""
        return Shard((guild_id >> 22) % (self.shard_count or 1))

    def sweep_soon(self) -> None:
        """Wake the sweep, after changing games whose boards no answer will show."""
        self.dispatch("sweep_wanted")

    async def close(self) -> None:
        """Stop listening, finish the moves in hand, and close the database. Safe to repeat."""
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HANG_UP_SECONDS):
                    await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_FINISH_SECONDS):
                    await asyncio.gather(*self._unfinished, return_exceptions=True)
            await super().close()
        finally:
            if hasattr(self, "db"):
                await self.db.close()


class Cog(commands.Cog):
    """A cog that knows its bot."""

    def __init__(self, bot: PigPoker) -> None:
        self.bot = bot


class _Tree(app_commands.CommandTree[PigPoker]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        data: Any = interaction.data
        for channel in data.get("resolved", {}).get("channels", {}).values():
            channel.update(_THREAD_DEFAULTS | channel)
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause: Exception = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = RefusedError(Why.OUTDATED_COMMAND)
        await apologise(interaction, cause)


def _solve_games() -> None:
    """Compute the solvers' tables now, so that no move waits for them."""
    pig_solver.par(1)
    duel_solver.win_chance(1, 0, 0)
    poker_solver.chance_before_deal()
