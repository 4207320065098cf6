"""`/leaderboard` and `/profile`."""

from functools import partial

import discord
from discord import app_commands

from dicecore.pig import DEFAULT_GOAL, MAX_GOAL, MIN_GOAL

from .app.context import act_of, refresh_names
from .app.replies import Interaction, fill_in, is_on_private_message, think
from .boards import actions, commands
from .boards.leaderboard import leaderboard
from .boards.profile import profile
from .core.bot import Cog, PigPoker
from .model.kinds import KINDS
from .model.refusal import RefusedError, Why
from .model.standings import By, Contest, Period
from .play.games import check_goal
from .reports import standings

_RANKED_KINDS = [kind for kind, game in KINDS.items() if game.ranked_by]
_CHOICES: dict[str, list[str]] = {"game": _RANKED_KINDS, "by": list(By), "period": list(Period)}


class Standings(Cog):
    """How members compare, within one server."""

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.router.on_press(actions.Rank, self._rank_pressed)

    @app_commands.command(name="leaderboard", description=commands.LEADERBOARD)
    @app_commands.describe(
        game=commands.WHICH_GAME,
        goal=commands.RANKED_GOAL,
        by=commands.RANKED_BY,
        period=commands.RANKED_PERIOD,
        private=commands.PRIVATE,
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
        act_of(interaction)
        check_goal(goal)
        await think(interaction, private=private)
        await self._rank(interaction, Contest(game, goal, By(by), Period(period)), private=private)

    @app_commands.command(name="profile", description=commands.PROFILE)
    @app_commands.describe(member=commands.WHOSE_PROFILE, private=commands.PRIVATE)
    async def show_profile(
        self, interaction: Interaction, member: discord.User | None = None, private: bool = False
    ) -> None:
        act, desk, user = act_of(interaction), self.bot.desk, member or interaction.user
        if user.bot:
            raise RefusedError(Why.BOTS_HAVE_NO_PROFILE)
        await think(interaction, private=private)
        await refresh_names(interaction, member)
        async with desk.report(act):
            async with desk.reading(act.guild_id) as conn:
                played = await standings.profile(conn, act.guild_id, user.id, user.display_name)
            await fill_in(interaction, partial(profile, played), private=private)

    async def _rank_pressed(self, interaction: Interaction, button: actions.Rank) -> None:
        if button.kind not in _RANKED_KINDS:
            raise RefusedError(Why.UNKNOWN_BUTTON)
        check_goal(button.goal)
        await interaction.response.defer()
        contest = Contest(button.kind, button.goal, button.by, button.period)
        await self._rank(interaction, contest, private=is_on_private_message(interaction))

    async def _rank(self, interaction: Interaction, contest: Contest, *, private: bool) -> None:
        act, desk = act_of(interaction), self.bot.desk
        await refresh_names(interaction)
        async with desk.report(act):
            async with desk.reading(act.guild_id) as conn:
                board = await standings.leaderboard(conn, act.guild_id, contest, act.now.date)
            draw = partial(leaderboard, board, act.user_id, act.name)
            await fill_in(interaction, draw, private=private)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Standings(bot))
