"""`/leaderboard`, `/profile`, and the `Standings` button of a finished table."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import discord
from discord import Interaction, app_commands

from dicecore.pig import DEFAULT_GOAL, MAX_GOAL, MIN_GOAL

from ..core.bot import Cog, PigPoker
from ..core.dates import HOUR
from ..core.db.sql import Connection
from ..core.errors import RefusedError, UnknownButtonError
from ..core.text import translatable
from ..core.ui.message import Draw
from ..core.ui.replies import is_on_ephemeral_message
from ..core.ui.router import on_press
from ..games import play
from ..pig.actions import TableStandings
from ..pig.table.game import Table
from .actions import ShowLeaderboard, SwitchLeaderboard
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
    async def show_leaderboard(
        self,
        interaction: Interaction,
        game: str,
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
        by: str = By.RESULTS.value,
        period: str = Period.ALL.value,
        private: bool = False,
    ) -> None:
        self.bot.request_from(interaction)  # Outside a server, refuse before deferring.
        contest = self._contest(game, By(by), goal)
        await interaction.response.defer(thinking=True, ephemeral=private)
        await self._send_leaderboard(interaction, contest, Period(period), ephemeral=private)

    @app_commands.command(
        name="profile",
        description=translatable("Show a member's games, accuracy and ranks in this server"),
    )
    @app_commands.describe(
        member=translatable("Whose profile (default: yours)"),
        private=translatable("Show it to you alone"),
    )
    async def show_profile(
        self, interaction: Interaction, member: discord.User | None = None, private: bool = False
    ) -> None:
        request = self.bot.request_from(interaction)
        user = member or interaction.user
        if user.bot:
            raise RefusedError(
                "Bots have no profile. Yours shows your record against the computer."
            )
        today = self.bot.servers.get(request.guild_id).calendar.day_at(request.now.date)

        async def read(conn: Connection) -> Draw:
            played = await load_profile(
                conn, self.bot.registry, request.guild_id, user.id, request.user_id, today
            )
            return partial(profile, played, user.display_name, request.name)

        await interaction.response.defer(thinking=True, ephemeral=private)
        await self._send_report(interaction, read, ephemeral=private, about=member)

    @on_press(ShowLeaderboard, SwitchLeaderboard)
    async def _switch_pressed(self, interaction: Interaction, button: ShowLeaderboard) -> None:
        """Switch the leaderboard in place for its caller, and in a private copy for anyone else."""
        if button.kind not in _KINDS or not MIN_GOAL <= button.goal <= MAX_GOAL:
            raise UnknownButtonError
        contest = self._contest(button.kind, button.by, button.goal)
        is_private = is_on_ephemeral_message(interaction)
        is_caller = (
            isinstance(button, SwitchLeaderboard) and button.caller_id == interaction.user.id
        )
        if is_private or is_caller:
            await interaction.response.defer()
        else:
            await interaction.response.defer(thinking=True, ephemeral=True)
            is_private = True
        await self._send_leaderboard(interaction, contest, button.period, ephemeral=is_private)

    @on_press(TableStandings)
    async def _standings_pressed(self, interaction: Interaction, button: TableStandings) -> None:
        request = self.bot.request_from(interaction)
        async with self.bot.db.transaction() as conn:
            table = await play.load(self.bot.games, conn, request, Table, button.game_id)
        # After a backup is restored, a board can show a table as finished that is live again.
        ended_at = table.ended_at or request.now.date
        night = Span(start=ended_at - GAME_NIGHT_HOURS * HOUR, end=ended_at + 1)

        async def read(conn: Connection) -> Draw:
            board = await rank(conn, request.guild_id, Contest(Table), night)
            return partial(game_night, board, request)

        await interaction.response.defer(thinking=True, ephemeral=True)
        await self._send_report(interaction, read, ephemeral=True)

    def _contest(self, kind: str, by: By, goal: int) -> Contest:
        """Return the leaderboard that is meant. Raises `RefusedError` if there is no such one."""
        game = Daily if kind == Daily.kind else self.bot.registry[kind].game_class
        if by is By.SKILL and game.skill_from_goal is None:
            raise RefusedError(
                "`{game}` has no leaderboard by skill. Leave out `by` to see its results.",
                game=kind,
            )
        return Contest(game, by, goal)

    async def _send_leaderboard(
        self, interaction: Interaction, contest: Contest, period: Period, *, ephemeral: bool
    ) -> None:
        request = self.bot.request_from(interaction)
        span = period.span(self.bot.servers.get(request.guild_id).calendar, request.now.date)

        async def read(conn: Connection) -> Draw:
            board = await rank(conn, request.guild_id, contest, span)
            return partial(leaderboard, board, period, request)

        await self._send_report(interaction, read, ephemeral=ephemeral)

    async def _send_report(
        self,
        interaction: Interaction,
        read: Callable[[Connection], Awaitable[Draw]],
        *,
        ephemeral: bool,
        about: discord.User | None = None,
    ) -> None:
        """Wait for the member's turn, and fill in a deferred answer with what ``read`` returns."""
        request, reports = self.bot.request_from(interaction), self.bot.reports
        await reports.refresh_names(request.guild_id, [interaction.user, about])
        async with reports.turn(request):
            async with reports.reading(request.guild_id) as conn:
                draw = await read(conn)
            await self.bot.replies.edit_response(interaction, draw, ephemeral=ephemeral)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Standings(bot))
