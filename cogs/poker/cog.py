"""`/poker`, and the buttons of its board."""

import discord
from discord import app_commands

from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.text import translatable
from ..core.ui.context import Context, with_context
from ..core.ui.renderer import GameRenderer
from ..core.ui.router import on_press
from ..games import commands, match_board
from ..games.moves import on_move
from . import actions, board, review
from .game import Poker

POKER = GameRenderer(
    game_class=Poker,
    board=board.draw,
    rules=board.rules,
    cost_of_leaving=match_board.cost_of_leaving,
    winning_button=board.winning_button,
    review=review.draw,
    dice_rows=review.dice_rows,
    sorts_dice=True,
)


class DicePoker(Cog):
    """Dice poker for two."""

    games = (POKER,)
    group = app_commands.Group(name="poker", description=translatable("Play dice poker"))

    @group.command(
        description=translatable("Challenge a member, the computer or anyone to dice poker")
    )
    @app_commands.describe(opponent=commands.OPPONENT, pace=commands.PACE)
    @with_context
    async def challenge(
        self,
        ctx: Context,
        opponent: discord.User | None = None,
        pace: commands.PaceOption | None = None,
    ) -> None:
        await commands.challenge(self.bot, ctx, Poker, opponent, pace=pace)

    @group.command(description=commands.SHOW)
    @with_context
    async def show(self, ctx: Context) -> None:
        await commands.show(self.bot, ctx, Poker, Poker.start_command)

    @on_press(actions.Play)
    async def play(self, ctx: Context, _button: actions.Play) -> None:
        await commands.challenge(self.bot, ctx, Poker)

    @on_move(actions.Mark, Poker)
    def mark(self, _ctx: Context, game: Poker, button: actions.Mark) -> Poker:
        return game.with_marks(game.marks | button.die)

    @on_move(actions.Unmark, Poker)
    def unmark(self, _ctx: Context, game: Poker, button: actions.Unmark) -> Poker:
        return game.with_marks(game.marks & ~button.die)

    @on_move(actions.Reroll, Poker)
    def reroll(self, ctx: Context, game: Poker, _button: actions.Reroll) -> Poker:
        return game.reroll(ctx.now)

    @on_move(actions.KeepAll, Poker)
    def keep_all(self, ctx: Context, game: Poker, _button: actions.KeepAll) -> Poker:
        return game.keep_all(ctx.now)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(DicePoker(bot))
