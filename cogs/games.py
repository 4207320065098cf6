"""The buttons that several kinds of game share, and `/challenges`."""

from functools import partial

from discord import app_commands

from .app.context import act_of
from .app.replies import (
    Interaction,
    post_board,
    replace_message,
    update_board,
    whisper,
    whisper_about,
)
from .boards import actions, commands, proof
from .boards import games as boards
from .core.bot import Cog, PigPoker
from .model.refusal import RefusedError, Why
from .play import challenges, games


class Games(Cog):
    """Rules, leaving, reviews and answering challenges."""

    async def cog_load(self) -> None:
        """Wire the buttons."""
        on_press = self.bot.router.on_press
        on_press(actions.Rules, self._rules)
        on_press(actions.Leave, self._leave)
        on_press(actions.ConfirmLeaving, self._confirm_leaving)
        on_press(actions.KeepPlaying, self._keep_playing)
        on_press(actions.Review, self._review)
        on_press(actions.CheckDice, self._check_dice)
        on_press(actions.Accept, self._accept)
        on_press(actions.Decline, self._decline)
        on_press(actions.PlayComputer, self._play_computer)
        on_press(actions.Rematch, self._rematch)

    @app_commands.command(name="challenges", description=commands.CHALLENGES)
    @app_commands.describe(allow=commands.ALLOW)
    async def allow_challenges(self, interaction: Interaction, allow: bool) -> None:
        await challenges.allow(self.bot.db, act_of(interaction), allowed=allow)
        await whisper(interaction, partial(boards.challenges_set, allow))

    async def _rules(self, interaction: Interaction, button: actions.Rules) -> None:
        if button.kind not in boards.KITS:
            raise RefusedError(Why.UNKNOWN_BUTTON)
        await whisper(interaction, partial(boards.rules, button.kind))

    async def _leave(self, interaction: Interaction, button: actions.Leave) -> None:
        step = await games.leave_if_free(self.bot.db, act_of(interaction), button.game)
        if step.game.leaving_costs:
            await whisper_about(interaction, step.game, partial(boards.leave_question, step.game))
        else:
            await update_board(interaction, step)

    async def _confirm_leaving(
        self, interaction: Interaction, button: actions.ConfirmLeaving
    ) -> None:
        step = await games.leave(self.bot.db, act_of(interaction), button.game)
        if step.game.private:
            await update_board(interaction, step)
        else:
            self.bot.sweep_soon()
            await replace_message(interaction, boards.left)

    async def _keep_playing(self, interaction: Interaction, _button: actions.KeepPlaying) -> None:
        await replace_message(interaction, boards.stayed)

    async def _review(self, interaction: Interaction, button: actions.Review) -> None:
        game = await games.finished(self.bot.db, act_of(interaction), button.game)
        await whisper(interaction, partial(boards.review, game, interaction.user.id))

    async def _check_dice(self, interaction: Interaction, button: actions.CheckDice) -> None:
        game = await games.finished(self.bot.db, act_of(interaction), button.game)
        await whisper(interaction, partial(proof.check_the_dice, game))

    async def _accept(self, interaction: Interaction, button: actions.Accept) -> None:
        step = await challenges.accept(self.bot.db, act_of(interaction), button.game)
        await update_board(interaction, step)

    async def _decline(self, interaction: Interaction, button: actions.Decline) -> None:
        step = await challenges.decline(self.bot.db, act_of(interaction), button.game)
        await update_board(interaction, step)

    async def _play_computer(self, interaction: Interaction, button: actions.PlayComputer) -> None:
        step = await challenges.play_the_computer(self.bot.db, act_of(interaction), button.game)
        await update_board(interaction, step)

    async def _rematch(self, interaction: Interaction, button: actions.Rematch) -> None:
        step = await challenges.rematch(self.bot.db, act_of(interaction), button.game)
        await post_board(interaction, step)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Games(bot))
