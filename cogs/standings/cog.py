"""`/leaderboard` and `/profile`."""

from functools import partial

import discord
from discord import Interaction, app_commands

from dicecore.pig import DEFAULT_GOAL, MAX_GOAL, MIN_GOAL

from ..core.bot import Cog, PigPoker
from ..core.errors import RefusedError, UnknownButtonError
from ..core.text import translatable
from ..core.ui.replies import is_on_ephemeral_message
from . import actions
from . import ranking as standings
from .leaderboard import leaderboard
from .model import By, Contest, Period
from .profile import profile

_RANKED_KINDS = ["pig", "duel", "poker"]
_CHOICES: dict[str, list[str]] = {"game": _RANKED_KINDS, "by": list(By), "period": list(Period)}


class Standings(Cog):
    """How members compare, within one server."""

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.router.on_press(actions.Rank, self._rank_pressed)

    @app_commands.command(
        name="leaderboard",
        description=translatable("Show this server's top ten, by results or by skill"),
    )
    @app_commands.describe(
        game=translatable("Which game"),
        goal=translatable("For solo Pig by results: the goal (default: 20)"),
        by=translatable("What happened, or who chooses best (default: results)"),
        period=translatable("When the games ended, in UTC (default: all)"),
        private=translatable("Show it to you alone"),
    )
    @app_commands.choices(
        **{
            option: [app_commands.Choice(name=str(word), value=str(word)) for word in words]
            for option, words in _CHOICES.items()
        }
    )
    async def show_leaderboard(
        self,
        interaction: Interaction,
        game: str,
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
        by: str = By.RESULTS.value,
        period: str = Period.ALL.value,
        private: bool = False,
    ) -> None:
        self.bot.request_from(interaction)
        await interaction.response.defer(thinking=True, ephemeral=private)
        await self._rank(interaction, Contest(game, goal, By(by), Period(period)), private=private)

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
        request, reports, user = (
            self.bot.request_from(interaction),
            self.bot.reports,
            member or interaction.user,
        )
        if user.bot:
            raise RefusedError(
                "Bots have no profile. Yours shows your record against the computer."
            )
        await interaction.response.defer(thinking=True, ephemeral=private)
        await reports.refresh_names(request.guild_id, [interaction.user, member])
        async with reports.turn(request):
            async with reports.reading(request.guild_id) as conn:
                played = await standings.profile(
                    conn, self.bot.registry, request.guild_id, user.id, user.display_name
                )
            await self.bot.replies.edit_response(
                interaction, partial(profile, played), ephemeral=private
            )

    async def _rank_pressed(self, interaction: Interaction, button: actions.Rank) -> None:
        if button.kind not in _RANKED_KINDS or not MIN_GOAL <= button.goal <= MAX_GOAL:
            raise UnknownButtonError
        await interaction.response.defer()
        contest = Contest(button.kind, button.goal, button.by, button.period)
        await self._rank(interaction, contest, private=is_on_ephemeral_message(interaction))

    async def _rank(self, interaction: Interaction, contest: Contest, *, private: bool) -> None:
        request, reports = self.bot.request_from(interaction), self.bot.reports
        await reports.refresh_names(request.guild_id, [interaction.user])
        async with reports.turn(request):
            async with reports.reading(request.guild_id) as conn:
                board = await standings.leaderboard(
                    conn, self.bot.registry, request.guild_id, contest, request.now.date
                )
            draw = partial(leaderboard, board, request.user_id, request.name)
            await self.bot.replies.edit_response(interaction, draw, ephemeral=private)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Standings(bot))
