"""The bot. It owns the parts that all features share, and lets interactions in."""

import asyncio
import contextlib
import logging
import random
from pathlib import Path
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from dicecore import pig_solver, puzzles

from . import registration
from .clock import Clock
from .db.database import Database
from .db.erasure_log import ErasureLog
from .db.games import GameStore
from .delivery.boards import Boards
from .delivery.queue import ChannelQueue
from .delivery.sender import Sender
from .errors import DatabaseUnavailableError, RefusedError
from .network import Api
from .outages import Outages
from .reports import ReportQueue
from .servers import Servers
from .sweep import Sweep
from .timers import Timers
from .ui.context import Context
from .ui.dice_emoji import DiceEmoji
from .ui.error_replies import report_error
from .ui.languages import Translator
from .ui.renderer import GameRenderer
from .ui.router import Router
from .ui.writers import Writers

log = logging.getLogger(__name__)

PACKAGE = __name__.partition(".")[0]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)
EXTENSIONS = (
    "core.gateway_events",
    "core.housekeeping",
    "games.cog",
    "pig.cog",
    "poker.cog",
    "puzzles.cog",
    "standings.cog",
    "daily_post.cog",
    "stats.cog",
    "moderation.cog",
    "menu.cog",
)

_HANG_UP_SECONDS = 0.5
_FINISH_SECONDS = 2.5
# discord.py reads these of a thread in an option, though Discord does not promise to send them.
_THREAD_DEFAULTS = {"owner_id": 0, "member_count": 0, "message_count": 0}


class PigPoker(commands.AutoShardedBot):
    """The bot. Create it inside a running event loop. ``client_options`` go to discord.py."""

    def __init__(
        self,
        database_path: Path,
        clock: Clock | None = None,
        erasure_log_path: Path | None = None,
        **client_options: Any,  # noqa: ANN401
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self.database_path = database_path
        self._erasure_log_path = erasure_log_path
        self.clock = clock or Clock()
        self.api = Api(self.clock)
        self.outages = Outages(self.clock, self.api)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            tree_cls=_CommandTree,
            **self.api.client_options(),
            **client_options,
        )
        self.router = Router()
        self.registry: dict[str, GameRenderer[Any]] = {}
        """Every kind of game, by `Game.kind`. Each game's cog lists its own in `Cog.games`."""
        self.command_ids: dict[str, int] = {}
        self._recent_interactions: FIFOCache[int, None] = FIFOCache(10_000)
        self._unfinished: set[asyncio.Task[object]] = set()
        self._closing_steps = contextlib.AsyncExitStack()

    @property
    def user_id(self) -> int:
        """The bot's own id, by which members name the computer."""
        assert self.user is not None, "known from login on"
        return self.user.id

    async def setup_hook(self) -> None:
        """Open the database and load the cogs. discord.py calls this once the token is accepted."""
        self.db = await Database.open(self.database_path)
        self._closing_steps.push_async_callback(self.db.close)
        self.erasure_log = ErasureLog(self.db, self._erasure_log_path)
        self.servers = await Servers.load(self.db, self.clock.now())
        self.games = GameStore(self.db, lambda kind: self.registry[kind].game_class, self.clock.now)
        self.reports = ReportQueue(self.db)
        self.dice_emoji = DiceEmoji(self, self.clock)
        self.writers = Writers(self, self.servers, self.dice_emoji)
        self.queue = ChannelQueue()
        self.sender = Sender(self, self.api, self.queue, self.clock)
        self.boards = Boards(
            self.games, self.registry, self.servers, self.writers, self.sender, self.clock
        )
        self.timers = Timers(self.games, self.outages, self.clock)
        steps = [self.servers.save, self._run_timers, self.boards.catch_up_all]
        self.sweep = Sweep(self.clock, steps, on_stall=self.timers.note_stall)
        for step in (self.servers.save, self.boards.stop, self.queue.stop, self._unload_cogs):
            self._closing_steps.push_async_callback(step)  # They run in the opposite order.

        await asyncio.to_thread(solve_games)
        await self.tree.set_translator(Translator())
        for name in EXTENSIONS:
            await self.load_extension(f"{PACKAGE}.{name}")
        await self.boards.start()

    async def register_commands(self, dev_guild_id: int | None = None) -> None:
        """Tell Discord the slash commands, and learn their ids."""
        assert self.application is not None, "known from login on"
        registration.allow_installs(self.tree, self.application)
        self.command_ids = await registration.register(self.tree, self.db, dev_guild_id)

    async def on_ready(self) -> None:
        """Log that every shard has connected."""
        log.info("Ready in %d server(s), on %s shard(s).", len(self.guilds), self.shard_count)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Hand a press to the router. Slash commands go through the command tree instead."""
        if interaction.type is not discord.InteractionType.component:
            return
        if ctx := await self.admit(interaction):
            try:
                await self.router.route(ctx)
            except Exception as error:
                await report_error(ctx, error)

    async def admit(self, interaction: discord.Interaction) -> Context | None:
        """Let an interaction in, and return its `Context`, or None if it may not act.

        One that Discord has delivered before does nothing. Nor does one that is too old for a
        response, since that would be a move that nobody sees.
        """
        if interaction.id in self._recent_interactions:
            return None
        self._recent_interactions[interaction.id] = None
        if task := asyncio.current_task():  # `close` waits for it.
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)

        ctx = Context(interaction, self.servers, self.writers, self.clock.now())
        self.outages.note_up(ctx.guild_id)
        created_at = interaction.created_at.timestamp()
        # A shard that is resuming replays what it missed, and only then counts as up.
        if self.clock.is_late(created_at, is_replayed=not self.outages.is_reachable(ctx.guild_id)):
            self.outages.note_late(ctx.guild_id, created_at)
            too_late = RefusedError("That reached me too late, so nothing has changed. Try again.")
            is_autocomplete = interaction.type is discord.InteractionType.autocomplete
            if not is_autocomplete and await report_error(ctx, too_late):
                self.clock.set_from_interaction(created_at)  # The reply worked, so we were wrong.
            return None
        self.outages.note_heard(self.outages.shard_of(ctx.guild_id))
        ctx.now = self.clock.now()  # The interaction may have set the clock.
        guild_locale = interaction.guild_locale and interaction.guild_locale.value
        try:
            if not ctx.channel.id:
                raise RefusedError("Discord did not tell me which channel this is. Try again.")
            await self.servers.note_interaction(ctx, guild_locale, interaction.locale.value)
        except (RefusedError, DatabaseUnavailableError) as error:
            await report_error(ctx, error)
            return None
        return ctx

    async def close(self) -> None:
        """Stop listening, finish the moves in hand, and close the database. Safe to repeat."""
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HANG_UP_SECONDS):
                    await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_FINISH_SECONDS):
                    await asyncio.gather(*self._unfinished, return_exceptions=True)
        finally:
            with contextlib.suppress(DatabaseUnavailableError):
                await self._closing_steps.aclose()
            await super().close()

    async def _run_timers(self) -> None:
        self.outages.note_latencies(self.latencies)
        await self.timers.run()

    async def _unload_cogs(self) -> None:
        """Unload them while the database and the queue still run, which discord.py would not."""
        await self.sweep.stop()
        for name in list(self.extensions):
            await self.unload_extension(name)


class _CommandTree(app_commands.CommandTree[PigPoker]):
    """Gives slash commands the same check and the same error replies as presses."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        data: Any = interaction.data
        for channel in data.get("resolved", {}).get("channels", {}).values():
            channel.update(_THREAD_DEFAULTS | channel)
        interaction.extras["context"] = await self.client.admit(interaction)
        return interaction.extras["context"] is not None

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause: Exception = error
        match error:
            case app_commands.CommandInvokeError():
                cause = error.original
            case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
                cause = RefusedError("That command is out of date. Restart Discord and try again.")
        await report_error(interaction.extras["context"], cause)


def solve_games() -> None:
    """Compute the solvers' tables now, so that no move waits for them."""
    pig_solver.par(1)
    puzzles.make_set(random.Random())  # It needs those of the duel and of poker, and its own.
