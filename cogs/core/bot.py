"""The bot. It owns the parts that all features share, and lets interactions in."""

import asyncio
import contextlib
import logging
import random
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from dicecore import pig_solver, puzzles

from . import network, registration, timers
from .clock import Clock
from .dates import MINUTE
from .db import erasure
from .db.database import Database
from .db.games import GameStore
from .delivery.queue import ChannelQueue
from .delivery.sync import BoardSync
from .errors import DatabaseUnavailableError, RefusedError
from .model.request import Request
from .outages import Outages
from .reports import ReportQueue
from .servers import Servers
from .sweep import Sweep, Work
from .ui.dice_emoji import DiceEmoji
from .ui.languages import Translator
from .ui.permissions import channel_of
from .ui.renderer import GameRenderer
from .ui.replies import Replies
from .ui.router import Router

log = logging.getLogger(__name__)

PACKAGE = __name__.partition(".")[0]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)
EXTENSIONS = (
    "core.gateway_events",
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
_TIDYING_SECONDS = 10
# discord.py reads these of a thread in an option, though Discord does not promise to send them.
_THREAD_DEFAULTS = {"owner_id": 0, "member_count": 0, "message_count": 0}


class PigPoker(commands.AutoShardedBot):
    """The bot. Create it inside a running event loop. ``client_options`` go to discord.py."""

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
            tree_cls=_CommandTree,
            connector=network.connector(),
            **client_options,
        )
        self.database_path = database_path
        self.router = Router()
        self.registry: dict[str, GameRenderer[Any]] = {}
        """Every kind of game, by `Game.kind`. Each game's cog adds its own with `add_game`."""
        self.command_ids: dict[str, int] = {}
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
        self.clock = Clock()
        self.servers = await Servers.load(self.db)
        self.games = GameStore(self.db, lambda kind: self.registry[kind].game_class)
        self.outages = Outages(self.games, self.clock)
        self.reports = ReportQueue(self.db)
        self.dice_emoji = DiceEmoji(self, self.clock)
        self.replies = Replies(self, self.servers, self.clock, self.dice_emoji)
        self.queue = ChannelQueue()
        self.boards = BoardSync(
            self, self.games, self.registry, self.replies, self.queue, self.clock
        )

        steps = [self.servers.save, self._run_timers, self.boards.catch_up_all]
        self.sweep = Sweep(self.clock, steps, on_freeze=self.outages.note_freeze)
        self.sweep.repeat(self.db.checkpoint, seconds=_TIDYING_SECONDS)
        self.sweep.repeat(self._tidy_up, seconds=_TIDYING_SECONDS)
        self.sweep.repeat(self.dice_emoji.check, seconds=MINUTE)
        for step in (self.servers.save, self.boards.stop, self.queue.stop, self.sweep.stop):
            self._closing_steps.push_async_callback(step)  # They run in the opposite order.

        await asyncio.to_thread(_solve_games)
        await self.tree.set_translator(Translator())
        for name in EXTENSIONS:
            await self.load_extension(f"{PACKAGE}.{name}")
        await self.boards.start()

    def add_game(self, renderer: GameRenderer[Any]) -> None:
        """Add a kind of game to the registry, so that it can be loaded, drawn and ranked."""
        self.registry[renderer.game_class.kind] = renderer

    def before_closing(self, work: Work) -> None:
        """Have ``work`` awaited when the bot closes, while the database and the queue still run."""
        self._closing_steps.push_async_callback(work)

    async def register_commands(self, dev_guild_id: int | None = None) -> None:
        """Tell Discord the slash commands, and learn their ids."""
        self.command_ids = await registration.register(self.tree, self.db, dev_guild_id)

    def request_from(self, interaction: discord.Interaction) -> Request:
        """Return ``interaction`` in plain values. Raises `RefusedError` outside a server."""
        if interaction.guild_id is None or interaction.channel is None:
            raise RefusedError("I only work in a server. Try this in one of its channels.")
        return Request(
            id=interaction.id,
            guild_id=interaction.guild_id,
            channel=channel_of(interaction.channel),
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            now=self.clock.now(),
            message_id=interaction.message.id if interaction.message else None,
            is_repeat=self.router.is_repeat(interaction),
        )

    async def on_ready(self) -> None:
        """Log that every shard has connected."""
        log.info("Ready in %d server(s), on %s shard(s).", len(self.guilds), self.shard_count)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Hand a press to the router. Slash commands go through the command tree instead."""
        if interaction.type is discord.InteractionType.component and await self.admit(interaction):
            try:
                await self.router.route(interaction)
            except Exception as error:
                await self.replies.report_error(interaction, error)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Return whether an interaction is fresh enough to act on, and refuse it if not.

        One that is too old for a response would be a move that nobody sees. Any interaction also
        shows that its server can reach the bot, and `close` waits for its task.
        """
        if task := asyncio.current_task():
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)
        guild_id, locale = interaction.guild_id or 0, interaction.guild_locale
        self.servers.note_interaction(guild_id, locale and locale.value)
        self.outages.note_up(guild_id)
        # A shard that is resuming replays what it missed, and only then counts as up.
        if not self.clock.is_late(interaction.id, replayed=not self.outages.is_reachable(guild_id)):
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            too_late = RefusedError("That reached me too late, so nothing has changed. Try again.")
            if await self.replies.report_error(interaction, too_late):
                self.clock.forget_discords_time()  # Discord took that, so it was not late.
        return False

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
        await self.outages.update()
        await timers.fire_due(self.games, self.clock.now(), self.outages.is_reachable)

    async def _tidy_up(self) -> None:
        # Until Discord has listed the servers, one that seems gone may have the bot back.
        if self.is_ready():
            for guild_id in self.servers.due_for_erasure(self.clock.steady()):
                await erasure.remove_server(self.db, guild_id)
                self.servers.note_erased(guild_id)
                self.outages.note_up(guild_id)
                log.info("Erasing server %d, which removed the bot.", guild_id)
        await erasure.tidy_up(self.db, self.clock.now())


class Cog(commands.Cog):
    """The base of every cog here: it keeps the bot, and gives the router its buttons."""

    def __init__(self, bot: PigPoker) -> None:
        self.bot = bot
        bot.router.add_handlers(self)


class _CommandTree(app_commands.CommandTree[PigPoker]):
    """Gives slash commands the same check and the same error replies as presses."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        data: Any = interaction.data
        for channel in data.get("resolved", {}).get("channels", {}).values():
            channel.update(_THREAD_DEFAULTS | channel)
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause: Exception = error
        match error:
            case app_commands.CommandInvokeError():
                cause = error.original
            case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
                cause = RefusedError("That command is out of date. Restart Discord and try again.")
        await self.client.replies.report_error(interaction, cause)


def _solve_games() -> None:
    """Compute the solvers' tables now, so that no move waits for them."""
    pig_solver.par(1)
    puzzles.make_set(random.Random())  # It needs those of the duel and of poker, and its own.
