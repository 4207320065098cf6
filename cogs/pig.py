"""`/pig`, and the buttons of solo games, duels and tables."""

from functools import partial

import discord
from discord import app_commands

from dicecore import duel
from dicecore.pig import HOLD, MAX_GOAL, MIN_GOAL, ROLL

from .app.challenges import challenge
from .app.context import act_of
from .app.replies import Interaction, post_board, update_board, whisper_about
from .boards import actions, commands
from .boards.games import leave_question, left, link
from .boards.refusals import refusal
from .boards.table import choice_made, seated
from .core.bot import Cog, PigPoker
from .model.duel import Duel
from .play import games, pig, solo, table

Goal = app_commands.Range[int, MIN_GOAL, MAX_GOAL]


class Pig(Cog):
    """Pig alone, for two, and at a table."""

    group = app_commands.Group(name="pig", description=commands.PIG)

    async def cog_load(self) -> None:
        """Wire the buttons."""
        on_press = self.bot.router.on_press
        on_press(actions.Roll, partial(self._move_pressed, move=ROLL))
        on_press(actions.Hold, partial(self._move_pressed, move=HOLD))
        on_press(actions.PlayAgain, self._play_again)
        on_press(actions.JoinTable, self._join_table)
        on_press(actions.StartTable, self._start_table)
        on_press(actions.NextTable, self._next_table)

    @group.command(description=commands.PIG_START)
    @app_commands.describe(goal=commands.SOLO_GOAL, private=commands.PRIVATE)
    async def start(
        self, interaction: Interaction, goal: Goal | None = None, private: bool = False
    ) -> None:
        step = await solo.start(self.bot.db, act_of(interaction), goal, private=private)
        await post_board(interaction, step)

    @group.command(name="challenge", description=commands.PIG_CHALLENGE)
    @app_commands.describe(opponent=commands.OPPONENT, goal=commands.SHARED_GOAL)
    async def challenge_to_duel(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        goal: Goal = duel.DEFAULT_GOAL,
    ) -> None:
        games.check_goal(goal)
        await challenge(interaction, Duel, opponent, goal)

    @group.command(name="table", description=commands.PIG_TABLE)
    @app_commands.describe(goal=commands.SHARED_GOAL)
    async def open_table(self, interaction: Interaction, goal: Goal | None = None) -> None:
        await post_board(
            interaction, await table.open_table(self.bot.db, act_of(interaction), goal)
        )

    @group.command(description=commands.SHOW)
    async def show(self, interaction: Interaction) -> None:
        await post_board(interaction, await games.show(self.bot.db, act_of(interaction), pig.KINDS))

    @group.command(description=commands.PIG_ROLL)
    async def roll(self, interaction: Interaction) -> None:
        await self._move_typed(interaction, ROLL)

    @group.command(description=commands.PIG_HOLD)
    async def hold(self, interaction: Interaction) -> None:
        await self._move_typed(interaction, HOLD)

    @group.command(description=commands.PIG_QUIT)
    async def quit(self, interaction: Interaction) -> None:
        step = await pig.quit_command(self.bot.db, act_of(interaction))
        if step.game.leaving_costs:
            await whisper_about(interaction, step.game, partial(leave_question, step.game))
        elif step.game.choices_are_secret:
            await whisper_about(interaction, step.game, left)
        else:
            await post_board(interaction, step)

    async def _move_typed(self, interaction: Interaction, move: str) -> None:
        game, note = step = await pig.command(self.bot.db, act_of(interaction), move)
        if game.choices_are_secret:
            words = partial(refusal, note) if note else partial(choice_made, move)
            await whisper_about(interaction, game, words)
        else:
            await post_board(interaction, step)

    async def _move_pressed(
        self, interaction: Interaction, button: actions.OnMove, *, move: str
    ) -> None:
        act = act_of(interaction)
        step = await pig.press(self.bot.db, act, button.game, button.move_number, move)
        await update_board(interaction, step)

    async def _play_again(self, interaction: Interaction, button: actions.PlayAgain) -> None:
        step = await solo.play_again(self.bot.db, act_of(interaction), button.game)
        await post_board(interaction, step)

    async def _join_table(self, interaction: Interaction, button: actions.JoinTable) -> None:
        step = await table.join(self.bot.db, act_of(interaction), button.game)
        await update_board(interaction, step)

    async def _start_table(self, interaction: Interaction, button: actions.StartTable) -> None:
        step = await table.start(self.bot.db, act_of(interaction), button.game)
        await update_board(interaction, step)

    async def _next_table(self, interaction: Interaction, button: actions.NextTable) -> None:
        step, joined = await table.play_again(self.bot.db, act_of(interaction), button.game)
        if joined:
            await whisper_about(interaction, step.game, partial(seated, link(step.game)))
        else:
            await post_board(interaction, step)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Pig(bot))
