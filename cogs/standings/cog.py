"""`/leaderboard`, `/profile`, and the `Standings` button of a finished table."""

from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands

from dicecore.pig import DEFAULT_GOAL, MAX_GOAL, MIN_GOAL

from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.dates import HOUR
from ..core.db.sql import Connection
from ..core.errors import RefusedError, UnknownButtonError
from ..core.model.game import Game
from ..core.text import translatable
from ..core.ui.context import Context, with_context
from ..core.ui.message import Message
from ..core.ui.router import on_press
from ..core.ui.writer import Writer
from ..games import play
from ..pig.actions import TableStandings
from ..pig.table.game import Table
from .actions import SwitchLeaderboard
from .careers import load_profile
from .leaderboard import GAME_NIGHT_HOURS, game_night, leaderboard
from .model import By, DailySets, LeaderboardKey, Period, Span
from .profile import profile
from .ranking import rank


def _choices(words: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(word), value=str(word)) for word in words]


class Standings(Cog):
    """How members compare, within one server or DM."""

    async def cog_load(self) -> None:
        """Offer each game in the registry. The games' cogs are loaded before this one."""
        await super().cog_load()
        app_commands.choices(game=_choices(self._games))(self.show_leaderboard)

    @property
    def _games(self) -> dict[str, type[Game] | type[DailySets]]:
        """Everything that has a leaderboard, by kind."""
        games = {kind: renderer.game_class for kind, renderer in self.bot.registry.items()}
        return {**games, DailySets.kind: DailySets}

    @app_commands.command(
        name="leaderboard",
        description=translatable("Show the top ten here, by results or by skill"),
    )
    @app_commands.describe(
        game=translatable("Which game"),
        goal=translatable("For solo Pig by results: the goal (default: 20)"),
        by=translatable("What happened, or who chooses best (default: results)"),
        period=translatable("When the games ended (default: all, or this week for the daily)"),
        private=translatable("Show it to you alone"),
    )
    @app_commands.choices(by=_choices(By), period=_choices(Period))
    @with_context
    async def show_leaderboard(
        self,
        ctx: Context,
        game: str,
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
        by: str = By.RESULTS.value,
        period: str | None = None,
        private: bool = False,
    ) -> None:
        key = self._key(game, By(by), goal)
        period = period or (Period.THIS_WEEK if key.game is DailySets else Period.ALL)
        await ctx.interaction.response.defer(thinking=True, ephemeral=private)
        await self._send_leaderboard(ctx, key, Period(period), ephemeral=private)

    @app_commands.command(
        name="profile",
        description=translatable("Show a member's games, accuracy and ranks here"),
    )
    @app_commands.describe(
        member=translatable("Whose profile (default: yours)"),
        private=translatable("Show it to you alone"),
    )
    @with_context
    async def show_profile(
        self, ctx: Context, member: discord.User | None = None, private: bool = False
    ) -> None:
        user = member or ctx.interaction.user
        if user.bot:
            raise RefusedError(
                "Bots have no profile. Yours shows your record against the computer."
            )
        today = self.bot.servers.get(ctx.guild_id).calendar.day_at(int(ctx.now))

        async def read(conn: Connection, writer: Writer) -> Message:
            played = await load_profile(
                conn, self.bot.registry, ctx.guild_id, user.id, ctx.user_id, today
            )
            return profile(played, user.display_name, ctx.name, writer)

        await ctx.interaction.response.defer(thinking=True, ephemeral=private)
        await self._send_report(ctx, read, ephemeral=private, about=member)

    @on_press(SwitchLeaderboard)
    async def _switch_pressed(self, ctx: Context, button: SwitchLeaderboard) -> None:
        """Switch the leaderboard in place for its caller, and in a private copy for anyone else."""
        if button.kind not in self._games or not MIN_GOAL <= button.goal <= MAX_GOAL:
            raise UnknownButtonError
        key = self._key(button.kind, button.by, button.goal)
        is_private = ctx.is_on_ephemeral
        if is_private or button.caller_id == ctx.user_id:
            await ctx.interaction.response.defer()
        else:
            await ctx.interaction.response.defer(thinking=True, ephemeral=True)
            is_private = True
        await self._send_leaderboard(ctx, key, button.period, ephemeral=is_private)

    @on_press(TableStandings)
    async def _standings_pressed(self, ctx: Context, button: TableStandings) -> None:
        table = await play.read(self.bot.games, ctx, Table, button.game_id)
        ended_at = table.ended_at or int(ctx.now)
        night = Span(start=ended_at - GAME_NIGHT_HOURS * HOUR, end=ended_at + 1)

        async def read(conn: Connection, writer: Writer) -> Message:
            board = await rank(conn, ctx.guild_id, LeaderboardKey(Table), night, table.channel_id)
            return game_night(board, writer)

        await ctx.interaction.response.defer(thinking=True, ephemeral=True)
        await self._send_report(ctx, read, ephemeral=True)

    def _key(self, kind: str, by: By, goal: int) -> LeaderboardKey:
        """Return the leaderboard that is meant. Raises `RefusedError` if there is no such one."""
        game = self._games[kind]
        if by is By.SKILL and game.ranking.skill_from_goal is None:
            raise RefusedError(
                "`{game}` has no leaderboard by skill. Leave out `by` to see its results.",
                game=kind,
            )
        return LeaderboardKey(game, by, goal)

    async def _send_leaderboard(
        self, ctx: Context, key: LeaderboardKey, period: Period, *, ephemeral: bool
    ) -> None:
        span = period.span(self.bot.servers.get(ctx.guild_id).calendar, int(ctx.now))

        async def read(conn: Connection, writer: Writer) -> Message:
            board = await rank(conn, ctx.guild_id, key, span)
            return leaderboard(board, period, ctx, writer)

        await self._send_report(ctx, read, ephemeral=ephemeral)

    async def _send_report(
        self,
        ctx: Context,
        read: Callable[[Connection, Writer], Awaitable[Message]],
        *,
        ephemeral: bool,
        about: discord.User | None = None,
    ) -> None:
        """Wait for the member's turn, and fill in a deferred answer with what ``read`` returns."""
        reports = self.bot.reports
        await reports.refresh_names(ctx.guild_id, [ctx.interaction.user, about])
        async with reports.turn(ctx):
            async with reports.reading(ctx.guild_id) as conn:
                message = await read(conn, ctx.writer if ephemeral else ctx.public_writer)
            await ctx.edit_response(message)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Standings(bot))
