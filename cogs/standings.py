"""`/leaderboard` and `/profile`."""

from typing import Literal

import discord
from discord import app_commands

from dicecore.pig import DEFAULT_GOAL, MAX_GOAL, MIN_GOAL

from .app.client import Cog, Interaction, PigPoker
from .app.context import act_of, note_names
from .app.replies import fields, think_in_public
from .boards import standings as boards
from .errors import RefusedError
from .play import standings


class Standings(Cog):
    """How members compare, within one server."""

    @app_commands.command()
    @app_commands.describe(game="Which game", goal=f"For Pig: the goal (default {DEFAULT_GOAL})")
    async def leaderboard(
        self,
        interaction: Interaction,
        game: Literal["pig", "poker"],
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
    ) -> None:
        """Show this server's top ten, and your own place."""
        act = act_of(interaction)
        await think_in_public(interaction)
        await note_names(self.bot.db, act)
        async with self.bot.db.report() as conn:
            if game == "pig":
                table = await standings.pig_table(conn, act.guild_id, goal)
                message = boards.pig_leaderboard(table, goal, act.user_id)
            else:
                records = await standings.poker_table(conn, act.guild_id)
                message = boards.poker_leaderboard(records, act.user_id)
        await interaction.edit_original_response(**fields(message))

    @app_commands.command()
    @app_commands.describe(member="Whose profile (default: yours)")
    async def profile(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Show a member's games and ranks in this server."""
        act = act_of(interaction)
        user = member or interaction.user
        if user.bot:
            raise RefusedError(
                "Bots have no profile. Yours shows your record against the computer."
            )
        await think_in_public(interaction)
        await note_names(self.bot.db, act, member)
        async with self.bot.db.report() as conn:
            played = await standings.profile(conn, act.guild_id, user.id)
        message = boards.profile(played.name or user.display_name, played)
        await interaction.edit_original_response(**fields(message))


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Standings(bot))
