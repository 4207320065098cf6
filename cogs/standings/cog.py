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
from .model import By, Contest, Daily, Period, Span
from .profile import profile
from .ranking import rank

_KINDS = ("pig", "duel", "poker", "table", Daily.kind)


def _choices(words: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(word), value=str(word)) for word in words]


class Standings(Cog):
    """How members compare, within one server."""

    @app_commands.command(
        name="leaderboard",
        description=translatable("Show this server's top ten, by results or by skill"),
    )
    @app_commands.describe(
        game=translatable("Which game"),
        goal=translatable("For solo Pig by results: the goal (default: 20)"),
        by=translatable("What happened, or who chooses best (default: results)"),
        period=translatable("When the games ended (default: all)"),
        private=translatable("Show it to you alone"),
    )
    @app_commands.choices(game=_choices(_KINDS), by=_choices(By), period=_choices(Period))
    @with_context
    async def show_leaderboard(
        self,
        ctx: Context,
        game: str,
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
        by: str = By.RESULTS.value,
        period: str = Period.ALL.value,
        private: bool = False,
    ) -> None:
        contest = self._contest(game, By(by), goal)
        await ctx.interaction.response.defer(thinking=True, ephemeral=private)
        await self._send_leaderboard(ctx, contest, Period(period), ephemeral=private)

    @app_commands.command(
        name="profile",
        description=translatable("Show a member's games, accuracy and ranks in this server"),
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
        if button.kind not in _KINDS or not MIN_GOAL <= button.goal <= MAX_GOAL:
            raise UnknownButtonError
        contest = self._contest(button.kind, button.by, button.goal)
        is_private = ctx.is_on_ephemeral
        if is_private or button.caller_id == ctx.user_id:
            await ctx.interaction.response.defer()
        else:
            await ctx.interaction.response.defer(thinking=True, ephemeral=True)
            is_private = True
        await self._send_leaderboard(ctx, contest, button.period, ephemeral=is_private)

    @on_press(TableStandings)
    async def _standings_pressed(self, ctx: Context, button: TableStandings) -> None:
        async with self.bot.db.transaction() as conn:
            table = await play.load(self.bot.games, conn, ctx, Table, button.game_id)
        # After a backup is restored, a board can show a table as finished that is live again.
        ended_at = table.ended_at or int(ctx.now)
        night = Span(start=ended_at - GAME_NIGHT_HOURS * HOUR, end=ended_at + 1)

        async def read(conn: Connection, writer: Writer) -> Message:
            board = await rank(conn, ctx.guild_id, Contest(Table), night)
            return game_night(board, ctx, writer)

        await ctx.interaction.response.defer(thinking=True, ephemeral=True)
        await self._send_report(ctx, read, ephemeral=True)

    def _contest(self, kind: str, by: By, goal: int) -> Contest:
        """Return the leaderboard that is meant. Raises `RefusedError` if there is no such one."""
        game = Daily if kind == Daily.kind else self.bot.registry[kind].game_class
        if by is By.SKILL and game.ranking.skill_from_goal is None:
            raise RefusedError(
                "`{game}` has no leaderboard by skill. Leave out `by` to see its results.",
                game=kind,
            )
        return Contest(game, by, goal)

    async def _send_leaderboard(
        self, ctx: Context, contest: Contest, period: Period, *, ephemeral: bool
    ) -> None:
        span = period.span(self.bot.servers.get(ctx.guild_id).calendar, int(ctx.now))

        async def read(conn: Connection, writer: Writer) -> Message:
            board = await rank(conn, ctx.guild_id, contest, span)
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
