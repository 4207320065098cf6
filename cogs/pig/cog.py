"""`/pig`, and the buttons of solo games, duels and tables."""

import discord
from discord import Interaction, app_commands

from dicecore import duel
from dicecore.pig import HOLD, MAX_GOAL, MIN_GOAL, ROLL

from ..core.bot import Cog, PigPoker
from ..core.model.game import MoveResult
from ..core.model.match import Pace
from ..core.text import Text, translatable
from ..core.ui.renderer import GameRenderer
from ..core.ui.router import on_press
from ..games import commands, match_board
from ..games.challenges import Terms
from . import actions, play
from .duel import board as duel_board
from .duel import review as duel_review
from .duel.game import Duel
from .duel.upgrade import record_missing_results
from .game import PigGame
from .solo import board as solo_board
from .solo import play as solo_play
from .solo import review as solo_review
from .solo.game import Solo
from .table import board as table_board
from .table import play as table_play
from .table import review as table_review
from .table.game import Table

Goal = app_commands.Range[int, MIN_GOAL, MAX_GOAL]

SOLO = GameRenderer(
    game_class=Solo,
    pitch=translatable("Push your luck alone."),
    board=solo_board.draw,
    rules=solo_board.rules,
    cost_of_leaving=solo_board.cost_of_leaving,
    review=solo_review.draw,
    dice_rows=solo_review.dice_rows,
)
DUEL = GameRenderer(
    game_class=Duel,
    pitch=translatable("Race a member, or me."),
    board=duel_board.draw,
    rules=duel_board.rules,
    cost_of_leaving=match_board.cost_of_leaving,
    review=duel_review.draw,
    dice_rows=duel_review.dice_rows,
)
TABLE = GameRenderer(
    game_class=Table,
    pitch=translatable("One die for up to 20 players."),
    board=table_board.draw,
    rules=table_board.rules,
    cost_of_leaving=table_board.cost_of_leaving,
    review=table_review.draw,
    dice_rows=table_review.dice_rows,
)

_SHARED_GOAL = translatable("Points to reach (default: 50)")
_CHOSEN = {
    ROLL: Text("You chose to roll. The table's board shows what happens."),
    HOLD: Text("You chose to hold. The table's board shows what happens."),
}


class Pig(Cog):
    """Pig alone, for two, and at a table."""

    group = app_commands.Group(
        name="pig", description=translatable("Play Pig, the dice game of pushing your luck")
    )

    async def cog_load(self) -> None:
        """Add the three games to the registry."""
        self.bot.add_game(SOLO)
        self.bot.add_game(DUEL)
        self.bot.add_game(TABLE)
        await record_missing_results(self.bot.games)

    @group.command(
        description=translatable("Start a solo game of Pig, or bring back the one you have here")
    )
    @app_commands.describe(
        goal=translatable("Points to reach (default: 20)"), private=commands.PRIVATE
    )
    async def start(
        self, interaction: Interaction, goal: Goal | None = None, private: bool = False
    ) -> None:
        request = self.bot.request_from(interaction)
        result = await solo_play.start(self.bot.games, request, goal, private=private)
        await self.bot.boards.send_message(interaction, result)

    @group.command(
        description=translatable("Challenge a member, the computer or anyone to a Pig duel")
    )
    @app_commands.describe(opponent=commands.OPPONENT, goal=_SHARED_GOAL, pace=commands.PACE)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        goal: Goal = duel.DEFAULT_GOAL,
        pace: commands.PaceOption = "live",
    ) -> None:
        await commands.challenge(self.bot, interaction, Terms(Duel, goal, Pace(pace)), opponent)

    @group.command(description=translatable("Open a table of Pig for 2 to 20 players"))
    @app_commands.describe(goal=_SHARED_GOAL)
    async def table(self, interaction: Interaction, goal: Goal | None = None) -> None:
        result = await table_play.open_table(
            self.bot.games, self.bot.request_from(interaction), goal
        )
        await self.bot.boards.send_message(interaction, result)

    @group.command(description=commands.SHOW)
    async def show(self, interaction: Interaction) -> None:
        await commands.show(self.bot, interaction, PigGame, Solo.start_command)

    @group.command(description=translatable("Roll the die in your game"))
    async def roll(self, interaction: Interaction) -> None:
        await self._move_typed(interaction, ROLL)

    @group.command(description=translatable("Bank your running score"))
    async def hold(self, interaction: Interaction) -> None:
        await self._move_typed(interaction, HOLD)

    @group.command(description=translatable("Give up your game, or withdraw your challenge"))
    async def quit(self, interaction: Interaction) -> None:
        game, has_left = await play.quit_command(self.bot.games, self.bot.request_from(interaction))
        if not has_left:
            await commands.ask_before_leaving(self.bot, interaction, game)
        elif isinstance(game, Table):
            await self.bot.boards.send_ephemeral(
                interaction, game, Text("You have left the table.")
            )
        else:
            await self.bot.boards.send_message(interaction, MoveResult(game))

    @on_press(actions.Roll)
    async def roll_pressed(self, interaction: Interaction, button: actions.Roll) -> None:
        result = await play.press(self.bot.games, self.bot.request_from(interaction), button, ROLL)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.Hold)
    async def hold_pressed(self, interaction: Interaction, button: actions.Hold) -> None:
        result = await play.press(self.bot.games, self.bot.request_from(interaction), button, HOLD)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.PlayAgain)
    async def play_again_pressed(self, interaction: Interaction, button: actions.PlayAgain) -> None:
        request = self.bot.request_from(interaction)
        result = await solo_play.play_again(self.bot.games, request, button.game_id)
        await self.bot.boards.send_message(interaction, result)

    @on_press(actions.JoinTable)
    async def join_pressed(self, interaction: Interaction, button: actions.JoinTable) -> None:
        request = self.bot.request_from(interaction)
        result = await table_play.join(self.bot.games, request, button.game_id)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.StartTable)
    async def start_pressed(self, interaction: Interaction, button: actions.StartTable) -> None:
        request = self.bot.request_from(interaction)
        result = await table_play.start(self.bot.games, request, button.game_id)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.NextTable)
    async def next_table_pressed(self, interaction: Interaction, button: actions.NextTable) -> None:
        request = self.bot.request_from(interaction)
        result, was_open = await table_play.play_again(self.bot.games, request, button.game_id)
        if was_open:
            seated = Text("You are seated at the next table. {link}", link=result.game.link)
            await self.bot.boards.send_ephemeral(interaction, result.game, seated)
        else:
            await self.bot.boards.send_message(interaction, result)

    async def _move_typed(self, interaction: Interaction, move: str) -> None:
        result = await play.move_command(self.bot.games, self.bot.request_from(interaction), move)
        if isinstance(result.game, Table):  # A choice there is secret.
            await self.bot.boards.send_ephemeral(
                interaction, result.game, result.note or _CHOSEN[move]
            )
        else:
            await self.bot.boards.send_message(interaction, result)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Pig(bot))
