"""`/pig`, and the buttons of its board."""

from functools import partial

from discord import app_commands

from dicecore.pig import DEFAULT_GOAL, HOLD, MAX_GOAL, MIN_GOAL, ROLL

from .app import delivery
from .app.client import Cog, Interaction, PigPoker
from .app.context import act_of
from .app.replies import whisper
from .boards.message import Action
from .boards.review import pig_review
from .play import lifecycle, pig
from .store.game import Game


class Pig(Cog):
    """Solo Pig."""

    group = app_commands.Group(name="pig", description="Play Pig, the solo dice game")

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.buttons |= {
            Action.PIG_ROLL: partial(self._move_pressed, move=ROLL),
            Action.PIG_HOLD: partial(self._move_pressed, move=HOLD),
            Action.PIG_QUIT: self._quit_pressed,
            Action.PIG_AGAIN: self._again_pressed,
            Action.PIG_REVIEW: self._review_pressed,
        }

    @group.command()
    @app_commands.describe(goal=f"Points to reach (default {DEFAULT_GOAL})")
    async def start(
        self,
        interaction: Interaction,
        goal: app_commands.Range[int, MIN_GOAL, MAX_GOAL] = DEFAULT_GOAL,
    ) -> None:
        """Start a game of Pig, or bring back the one you are playing here."""
        await _post_start(interaction, *await pig.start(self.bot.db, act_of(interaction), goal))

    @group.command()
    async def roll(self, interaction: Interaction) -> None:
        """Roll the die in your game."""
        await self._command(interaction, ROLL)

    @group.command()
    async def hold(self, interaction: Interaction) -> None:
        """Bank your running score and end the turn."""
        await self._command(interaction, HOLD)

    @group.command()
    async def quit(self, interaction: Interaction) -> None:
        """Give up your game."""
        await self._command(interaction, pig.QUIT)

    async def _command(self, interaction: Interaction, move: str) -> None:
        game, outdated = await pig.command(self.bot.db, act_of(interaction), move)
        await delivery.post(interaction, game, retire=outdated)

    async def _move_pressed(
        self, interaction: Interaction, game_id: int, move_number: int, move: str
    ) -> None:
        game = await pig.press(self.bot.db, act_of(interaction), game_id, move_number, move)
        await delivery.update(interaction, game)

    async def _quit_pressed(self, interaction: Interaction, game_id: int) -> None:
        game = await lifecycle.give_up(self.bot.db, act_of(interaction), game_id)
        await delivery.update(interaction, game)

    async def _again_pressed(self, interaction: Interaction, game_id: int) -> None:
        game, is_new = await pig.play_again(self.bot.db, act_of(interaction), game_id)
        await _post_start(interaction, game, is_new)

    async def _review_pressed(self, interaction: Interaction, game_id: int) -> None:
        game = await lifecycle.finished_game(self.bot.db, act_of(interaction), game_id)
        await whisper(interaction, pig_review(game, self.bot.user_id))


async def _post_start(interaction: Interaction, game: Game, is_new: bool) -> None:
    note = None if is_new else "You already have a game in this channel. Here it is again."
    await delivery.post(interaction, game, note)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Pig(bot))
