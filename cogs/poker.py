"""`/poker`, and the buttons of its board."""

import discord
from discord import app_commands

from .app.challenges import challenge
from .app.context import act_of
from .app.replies import Interaction, post_board, update_board
from .boards import actions, commands
from .core.bot import Cog, PigPoker
from .model.poker import Poker
from .play import games, poker


class DicePoker(Cog):
    """Dice poker for two."""

    group = app_commands.Group(name="poker", description=commands.POKER)

    async def cog_load(self) -> None:
        """Wire the buttons."""
        on_press = self.bot.router.on_press
        on_press(actions.Mark, self._mark)
        on_press(actions.Unmark, self._unmark)
        on_press(actions.Reroll, self._reroll)
        on_press(actions.KeepAll, self._keep_all)

    @group.command(name="challenge", description=commands.POKER_CHALLENGE)
    @app_commands.describe(opponent=commands.OPPONENT)
    async def challenge_to_poker(
        self, interaction: Interaction, opponent: discord.User | None = None
    ) -> None:
        await challenge(interaction, Poker, opponent)

    @group.command(description=commands.SHOW)
    async def show(self, interaction: Interaction) -> None:
        await post_board(interaction, await games.show(self.bot.db, act_of(interaction), [Poker]))

    async def _mark(self, interaction: Interaction, button: actions.Mark) -> None:
        at = (self.bot.db, act_of(interaction), button.game, button.move_number)
        await update_board(interaction, await poker.mark(*at, add=button.marks))

    async def _unmark(self, interaction: Interaction, button: actions.Unmark) -> None:
        at = (self.bot.db, act_of(interaction), button.game, button.move_number)
        await update_board(interaction, await poker.mark(*at, remove=button.marks))

    async def _reroll(self, interaction: Interaction, button: actions.Reroll) -> None:
        at = (self.bot.db, act_of(interaction), button.game, button.move_number)
        await update_board(interaction, await poker.reroll(*at, button.marks))

    async def _keep_all(self, interaction: Interaction, button: actions.KeepAll) -> None:
        at = (self.bot.db, act_of(interaction), button.game, button.move_number)
        await update_board(interaction, await poker.keep_all(*at))


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(DicePoker(bot))
