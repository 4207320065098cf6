"""`/poker`, and the buttons of its board."""

import discord
from discord import app_commands

from .app import delivery
from .app.client import Cog, Interaction, PigPoker
from .app.context import act_of
from .app.replies import whisper
from .boards.message import Action
from .boards.poker import positions
from .boards.review import poker_review
from .errors import RefusedError
from .play import challenges, lifecycle, poker


class Poker(Cog):
    """Dice poker for two."""

    group = app_commands.Group(name="poker", description="Play dice poker")

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.buttons |= {
            Action.POKER_ACCEPT: self._accept_pressed,
            Action.POKER_DECLINE: self._decline_pressed,
            Action.POKER_MARK: self._die_pressed,
            Action.POKER_REROLL: self._reroll_pressed,
            Action.POKER_KEEP: self._reroll_pressed,
            Action.POKER_RESIGN: self._resign_pressed,
            Action.POKER_REMATCH: self._rematch_pressed,
            Action.POKER_REVIEW: self._review_pressed,
        }

    @group.command()
    @app_commands.describe(opponent="A member, or this bot to play the computer (default: anyone)")
    async def challenge(
        self, interaction: Interaction, opponent: discord.User | None = None
    ) -> None:
        """Challenge a member, the computer or anyone to dice poker."""
        db, act = self.bot.db, act_of(interaction)
        if opponent is None:
            step = await challenges.challenge_anyone(db, act)
        elif opponent.id == self.bot.user_id:
            step = await challenges.challenge_computer(db, act)
        elif opponent.bot:
            raise RefusedError("Other bots cannot play. Name a member, or me for the computer.")
        elif not isinstance(opponent, discord.Member):
            raise RefusedError("They are not in this server. Name one of its members.")
        else:
            step = await challenges.challenge_member(db, act, opponent.id, opponent.display_name)
        await _post_challenge(interaction, step)

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring back your game or challenge in this channel."""
        await delivery.post(interaction, await poker.show(self.bot.db, act_of(interaction)))

    async def _accept_pressed(self, interaction: Interaction, game_id: int) -> None:
        step = await challenges.accept(self.bot.db, act_of(interaction), game_id)
        await _show_step(interaction, step)

    async def _decline_pressed(self, interaction: Interaction, game_id: int) -> None:
        game = await challenges.decline(self.bot.db, act_of(interaction), game_id)
        await delivery.update(interaction, game)

    async def _die_pressed(
        self, interaction: Interaction, game_id: int, move_number: int, marks: int
    ) -> None:
        game = await poker.mark(self.bot.db, act_of(interaction), game_id, move_number)
        await delivery.update(interaction, game, marks if game.move_number == move_number else 0)

    async def _reroll_pressed(
        self, interaction: Interaction, game_id: int, move_number: int, marks: int = 0
    ) -> None:
        act = act_of(interaction)
        step = await poker.reroll(self.bot.db, act, game_id, move_number, positions(marks))
        await _show_step(interaction, step)

    async def _resign_pressed(self, interaction: Interaction, game_id: int) -> None:
        game = await lifecycle.give_up(self.bot.db, act_of(interaction), game_id)
        await delivery.update(interaction, game)

    async def _rematch_pressed(self, interaction: Interaction, game_id: int) -> None:
        step = await challenges.rematch(self.bot.db, act_of(interaction), game_id)
        await _post_challenge(interaction, step)

    async def _review_pressed(self, interaction: Interaction, game_id: int) -> None:
        game = await lifecycle.finished_game(self.bot.db, act_of(interaction), game_id)
        await whisper(interaction, poker_review(game, self.bot.user_id))


async def _post_challenge(interaction: Interaction, step: poker.Step) -> None:
    # A mention in an embed never pings, so this one goes in the content.
    call = f"<@{step.ping}>, you are challenged." if step.ping else None
    await delivery.post(interaction, step.game, call, ping=step.ping)


async def _show_step(interaction: Interaction, step: poker.Step) -> None:
    await delivery.update(interaction, step.game)
    if step.ping:
        await delivery.nudge(interaction, step.ping)
    if step.withdrawn:
        await delivery.repaint(interaction.client, [step.withdrawn])


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Poker(bot))
