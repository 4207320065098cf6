"""The Discord client: it owns the database, and routes every press and every error."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from dicecore import pig_solver, poker_solver

from ..boards.message import parse_custom_id
from ..errors import RefusedError
from ..store.database import Database
from . import network, registration
from .replies import apologise
from .settings import Settings

log = logging.getLogger(__name__)

PACKAGE = __name__.partition(".")[0]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)

_COGS = ("pig", "poker", "standings", "stats", "moderation", "help", "expiry")
_HANG_UP_SECONDS = 0.5
_FINISH_SECONDS = 2.5

Interaction: TypeAlias = "discord.Interaction[PigPoker]"


class PigPoker(commands.AutoShardedBot):
    """The bot. Create it inside a running event loop."""

    db: Database

    def __init__(self, settings: Settings) -> None:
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
            **network.client_options(settings.proxy),
        )
        self.settings = settings
        self.buttons: dict[str, Callable[..., Awaitable[None]]] = {}
        """For each `Action`, a handler that takes the interaction and the button's numbers."""
        self.command_ids: dict[str, int] = {}
        self._in_hand: set[asyncio.Task[object]] = set()

    @property
    def user_id(self) -> int:
        """The bot's own id, which boards use to name the computer."""
        assert self.user is not None, "known from login on"
        return self.user.id

    async def setup_hook(self) -> None:
        """Get ready. This runs after login, so a bad token leaves the database untouched."""
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        self.db = await Database.open(self.settings.database_path)
        await asyncio.to_thread(_solve_games)
        for name in _COGS:
            await self.load_extension(f".{name}", package=PACKAGE)
        await self.register_commands()

    async def register_commands(self) -> None:
        """Tell Discord the commands, and learn their ids."""
        self.command_ids = await registration.register(
            self.tree, self.db, self.settings.dev_guild_id
        )

    async def on_ready(self) -> None:
        """Say so."""
        log.info("Ready in %d server(s), on %s shard(s).", len(self.guilds), self.shard_count)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Hand a press to its handler.

        discord.py's own dispatch drops a press, unanswered, if its handler raises or if the
        message no longer has that button, as after a double click.
        """
        if interaction.type is not discord.InteractionType.component or not interaction.data:
            return
        self.take_in_hand()
        try:
            action, numbers = parse_custom_id(str(interaction.data.get("custom_id")))
            if action not in self.buttons:
                raise RefusedError("I do not know that button. See `/help` for how to play.")
            await self.buttons[action](interaction, *numbers)
        except Exception as error:
            await apologise(interaction, error)

    def take_in_hand(self) -> None:
        """Have `close` wait for the current task."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def close(self) -> None:
        """Stop listening, finish the moves in hand, and close the database. Safe to repeat."""
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HANG_UP_SECONDS):
                    await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_FINISH_SECONDS):
                    await asyncio.gather(*self._in_hand, return_exceptions=True)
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
        self.client.take_in_hand()
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause: Exception = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = RefusedError("That command is out of date. Restart Discord and try again.")
        await apologise(interaction, cause)


def _solve_games() -> None:
    """Compute the solvers' tables now, so that no move waits for them."""
    pig_solver.par(1)
    poker_solver.chance_before_deal()
