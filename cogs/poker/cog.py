"""`/poker`, and the buttons of its board."""

from collections.abc import Callable

import discord
from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.model.actions import OnMove
from ..core.model.game import MoveResult
from ..core.model.match import Pace
from ..core.text import translatable
from ..core.ui.renderer import GameRenderer
from ..core.ui.router import on_press
from ..games import commands, match_board, play
from ..games.challenges import Terms
from . import actions, board, review
from .game import Poker

POKER = GameRenderer(
    game_class=Poker,
    pitch=translatable("Five dice and one re-roll."),
    board=board.draw,
    rules=board.rules,
    cost_of_leaving=match_board.cost_of_leaving,
    review=review.draw,
    dice_rows=review.dice_rows,
    sorts_dice=True,
)


class DicePoker(Cog):
    """Dice poker for two."""

    group = app_commands.Group(name="poker", description=translatable("Play dice poker"))

    async def cog_load(self) -> None:
        """Add the game to the registry."""
        self.bot.add_game(POKER)

    @group.command(
        description=translatable("Challenge a member, the computer or anyone to dice poker")
    )
    @app_commands.describe(opponent=commands.OPPONENT, pace=commands.PACE)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        pace: commands.PaceOption = "live",
    ) -> None:
        await commands.challenge(self.bot, interaction, Terms(Poker, pace=Pace(pace)), opponent)

    @group.command(description=commands.SHOW)
    async def show(self, interaction: Interaction) -> None:
        await commands.show(self.bot, interaction, Poker, Poker.start_command)

    @on_press(actions.Mark)
    async def mark_pressed(self, interaction: Interaction, button: actions.Mark) -> None:
        await self._move(
            interaction, button, lambda game, seat: game.after_marking(seat, add=button.marks)
        )

    @on_press(actions.Unmark)
    async def unmark_pressed(self, interaction: Interaction, button: actions.Unmark) -> None:
        await self._move(
            interaction, button, lambda game, seat: game.after_marking(seat, remove=button.marks)
        )

    @on_press(actions.Reroll)
    async def reroll_pressed(self, interaction: Interaction, button: actions.Reroll) -> None:
        now = self.bot.clock.now()
        await self._move(
            interaction, button, lambda game, seat: game.after_reroll(seat, button.marks, now)
        )

    @on_press(actions.KeepAll)
    async def keep_all_pressed(self, interaction: Interaction, button: actions.KeepAll) -> None:
        now = self.bot.clock.now()
        await self._move(interaction, button, lambda game, seat: game.after_keeping_all(seat, now))

    async def _move(
        self, interaction: Interaction, button: OnMove, move: Callable[[Poker, int], Poker]
    ) -> None:
        """Save ``move(game, seat)`` if the button is from the latest board, and show the game."""
        request = self.bot.request_from(interaction)

        def rule(game: Poker, seat: int) -> MoveResult[Poker]:
            if not game.is_at(button.move_number):
                return game.stale_press(request)
            return MoveResult(move(game.acted_in_by(seat, request.now), seat))

        result = await play.press(self.bot.games, request, Poker, button.game_id, rule)
        await self.bot.boards.edit_message(interaction, result)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(DicePoker(bot))
