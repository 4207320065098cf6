"""`/pig`, and the buttons of solo games, duels and tables."""

import discord
from discord import app_commands

from dicecore.pig import HOLD, MAX_GOAL, MIN_GOAL, ROLL

from ..core.actions import OnGame
from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.text import Text, translatable
from ..core.ui.context import Context, with_context
from ..core.ui.renderer import GameRenderer
from ..core.ui.router import on_press
from ..games import commands, match_board
from ..games.moves import on_board
from ..games.play import read, stale_press
from . import actions, play
from .duel import board as duel_board
from .duel import review as duel_review
from .duel.game import Duel
from .duel.upgrade import record_missing_results
from .game import PigGame
from .solo import board as solo_board
from .solo import play as solo_play
from .solo import review as solo_review
from .solo.game import LONGER_GOAL, Solo
from .table import board as table_board
from .table import play as table_play
from .table import review as table_review
from .table.game import Table

Goal = app_commands.Range[int, MIN_GOAL, MAX_GOAL]

SOLO = GameRenderer(
    game_class=Solo,
    board=solo_board.draw,
    rules=solo_board.rules,
    cost_of_leaving=solo_board.cost_of_leaving,
    winning_button=solo_board.winning_button,
    review=solo_review.draw,
    dice_rows=solo_review.dice_rows,
)
DUEL = GameRenderer(
    game_class=Duel,
    board=duel_board.draw,
    rules=duel_board.rules,
    cost_of_leaving=match_board.cost_of_leaving,
    winning_button=duel_board.winning_button,
    review=duel_review.draw,
    dice_rows=duel_review.dice_rows,
)
TABLE = GameRenderer(
    game_class=Table,
    board=table_board.draw,
    rules=table_board.rules,
    cost_of_leaving=table_board.cost_of_leaving,
    review=table_review.draw,
    dice_rows=table_review.dice_rows,
    shares_dice=True,
)

_SHARED_GOAL = translatable("Points to reach (default: 50)")


class Pig(Cog):
    """Pig alone, for two, and at a table."""

    games = (SOLO, DUEL, TABLE)
    group = app_commands.Group(
        name="pig", description=translatable("Play Pig, the dice game of pushing your luck")
    )

    async def cog_load(self) -> None:
        await super().cog_load()
        await record_missing_results(self.bot.games)

    # Solo.

    @group.command(
        description=translatable("Start a solo game of Pig, or bring back the one you have here")
    )
    @app_commands.describe(
        goal=translatable("Points to reach (default: 20)"), private=commands.PRIVATE
    )
    @with_context
    async def start(self, ctx: Context, goal: Goal | None = None, private: bool = False) -> None:
        await self._start_solo(ctx, goal, private=private)

    @on_press(actions.PlaySolo)
    async def play_solo(self, ctx: Context, _button: actions.PlaySolo) -> None:
        await self._start_solo(ctx, None, private=False)

    @on_press(actions.PlayAgain, actions.PlayLonger)
    async def play_again(self, ctx: Context, button: OnGame) -> None:
        earlier = await read(self.bot.games, ctx, Solo, button.game_id)
        if not earlier.private:
            ctx.require_may_post()
        goal = LONGER_GOAL if isinstance(button, actions.PlayLonger) else earlier.goal
        await self._start_solo(ctx, goal, private=earlier.private)

    async def _start_solo(self, ctx: Context, goal: int | None, *, private: bool) -> None:
        games = self.bot.games
        game = await solo_play.start(games, ctx, goal, private=private, may_post=ctx.may_post)
        await self.bot.boards.show(ctx, game)

    # Duels.

    @group.command(
        description=translatable("Challenge a member, the computer or anyone to a Pig duel")
    )
    @app_commands.describe(opponent=commands.OPPONENT, goal=_SHARED_GOAL, pace=commands.PACE)
    @with_context
    async def challenge(
        self,
        ctx: Context,
        opponent: discord.User | None = None,
        goal: Goal | None = None,
        pace: commands.PaceOption | None = None,
    ) -> None:
        await commands.challenge(self.bot, ctx, Duel, opponent, goal, pace)

    @on_press(actions.PlayDuel)
    async def play_duel(self, ctx: Context, _button: actions.PlayDuel) -> None:
        await commands.challenge(self.bot, ctx, Duel)

    # Tables.

    @group.command(description=translatable("Join or open a table of Pig for 2 to 20 players"))
    @app_commands.describe(goal=_SHARED_GOAL)
    @with_context
    async def table(self, ctx: Context, goal: Goal | None = None) -> None:
        await self._sit_down(ctx, goal)

    @on_press(actions.PlayTable)
    async def play_table(self, ctx: Context, _button: actions.PlayTable) -> None:
        await self._sit_down(ctx, None)

    @on_press(actions.NextTable)
    async def next_table(self, ctx: Context, button: actions.NextTable) -> None:
        earlier = await read(self.bot.games, ctx, Table, button.game_id)
        await self._sit_down(ctx, earlier.goal)

    async def _sit_down(self, ctx: Context, goal: int | None) -> None:
        ctx.require_may_post()
        await self.bot.boards.show(ctx, await table_play.sit_down(self.bot.games, ctx, goal))

    @on_press(actions.JoinTable)
    async def join_table(self, ctx: Context, button: actions.JoinTable) -> None:
        await self.bot.boards.show(ctx, await table_play.join(self.bot.games, ctx, button.game_id))

    @on_board(actions.StartTable, Table)
    def start_table(self, ctx: Context, game: Table, _button: actions.StartTable) -> Table:
        return (
            game.started_by(game.seat_for(ctx), ctx.now) if game.pending else stale_press(game, ctx)
        )

    @on_press(actions.DuelInstead)
    async def duel_instead(self, ctx: Context, button: actions.DuelInstead) -> None:
        ctx.require_may_post()
        closed, duel = await table_play.duel_instead(self.bot.games, ctx, button.game_id)
        self.bot.boards.catch_up(closed)
        await self.bot.boards.show(ctx, duel)

    # Any of the three.

    @on_board(actions.Roll, PigGame)
    def roll_pressed(self, ctx: Context, game: PigGame, button: actions.Roll) -> PigGame:
        return play.after_move(game, ctx, ROLL, button.move_number)

    @on_board(actions.Hold, PigGame)
    def hold_pressed(self, ctx: Context, game: PigGame, button: actions.Hold) -> PigGame:
        return play.after_move(game, ctx, HOLD, button.move_number)

    @group.command(description=translatable("Roll the die in your game"))
    @with_context
    async def roll(self, ctx: Context) -> None:
        game = await play.move_command(self.bot.games, ctx, ROLL)
        await self._reply(
            ctx, game, Text("You chose to roll. The table's board shows what happens.")
        )

    @group.command(description=translatable("Bank your running score"))
    @with_context
    async def hold(self, ctx: Context) -> None:
        game = await play.move_command(self.bot.games, ctx, HOLD)
        await self._reply(
            ctx, game, Text("You chose to hold. The table's board shows what happens.")
        )

    @group.command(description=translatable("Give up your game, or withdraw your challenge"))
    @with_context
    async def quit(self, ctx: Context) -> None:
        game, has_left = await play.quit_command(self.bot.games, ctx)
        if has_left:
            await self._reply(ctx, game, Text("You have left the table."))
        else:
            await commands.ask_before_leaving(self.bot, ctx, game)

    @group.command(description=commands.SHOW)
    @with_context
    async def show(self, ctx: Context) -> None:
        await commands.show(self.bot, ctx, PigGame, Solo.start_command)

    async def _reply(self, ctx: Context, game: PigGame, at_a_table: Text) -> None:
        """Answer a command with the board, or at a table in private, since choices are secret."""
        if isinstance(game, Table):
            self.bot.boards.catch_up(game)
            await ctx.send_private(ctx.note or at_a_table)
        else:
            await self.bot.boards.show(ctx, game)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Pig(bot))
