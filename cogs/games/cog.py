"""The buttons that several kinds of game share, and `/challenges`."""

from functools import partial

from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.errors import UnknownButtonError
from ..core.model.game import MoveResult
from ..core.text import Text, translatable
from ..core.ui.router import on_press
from . import actions, challenges, commands, messages, play, proof


class Games(Cog):
    """Rules, leaving, reviews and answering challenges."""

    @app_commands.command(
        name="challenges",
        description=translatable("Choose whether members of this server may challenge you by name"),
    )
    @app_commands.describe(
        allow=translatable("True to allow challenges by name, False to refuse them")
    )
    async def allow_challenges(self, interaction: Interaction, allow: bool) -> None:
        await challenges.allow(self.bot.games, self.bot.request_from(interaction), allowed=allow)
        if allow:
            answer = Text("Members of this server can challenge you by name.")
        else:
            answer = Text(
                "Members of this server can no longer challenge you by name. You can still "
                "challenge others, and accept open challenges."
            )
        await self.bot.replies.send_ephemeral(interaction, answer)

    @on_press(actions.Rules)
    async def rules_pressed(self, interaction: Interaction, button: actions.Rules) -> None:
        if button.kind not in self.bot.registry:
            raise UnknownButtonError
        rules = partial(messages.rules, self.bot.registry[button.kind])
        await self.bot.replies.send_ephemeral(interaction, rules)

    @on_press(actions.Leave)
    async def leave_pressed(self, interaction: Interaction, button: actions.Leave) -> None:
        request = self.bot.request_from(interaction)
        result = await play.leave_if_free(self.bot.games, request, button.game_id)
        # Only a press can edit an ephemeral board. This one lets Confirm do so a little later.
        if result.game.private or not result.game.leaving_costs:
            await self.bot.boards.edit_message(interaction, result)
        if result.game.leaving_costs:
            await commands.ask_before_leaving(self.bot, interaction, result.game)

    @on_press(actions.ConfirmLeaving)
    async def confirm_pressed(
        self, interaction: Interaction, button: actions.ConfirmLeaving
    ) -> None:
        request = self.bot.request_from(interaction)
        game = await play.leave(self.bot.games, request, button.game_id)
        if game.private:
            await self.bot.boards.edit_message(interaction, MoveResult(game))
            return
        self.bot.boards.catch_up(game)
        seat = game.seat_of(request.user_id) or 1
        answer = partial(messages.left, self.bot.registry[game.kind], game, seat)
        await self.bot.replies.edit_message(interaction, answer)

    @on_press(actions.KeepPlaying)
    async def cancel_pressed(self, interaction: Interaction, _button: actions.KeepPlaying) -> None:
        await self.bot.replies.edit_message(interaction, Text("Cancelled. Nothing has changed."))

    @on_press(actions.Review)
    async def review_pressed(self, interaction: Interaction, button: actions.Review) -> None:
        request = self.bot.request_from(interaction)
        game = await play.load_ended(self.bot.games, request, button.game_id)
        review = partial(messages.review, self.bot.registry[game.kind], game, request.user_id)
        await self.bot.replies.send_ephemeral(interaction, review)

    @on_press(actions.CheckDice)
    async def check_dice_pressed(self, interaction: Interaction, button: actions.CheckDice) -> None:
        request = self.bot.request_from(interaction)
        game = await play.load_ended(self.bot.games, request, button.game_id)
        check = partial(proof.check_the_dice, self.bot.registry[game.kind], game)
        await self.bot.replies.send_ephemeral(interaction, check)

    @on_press(actions.Accept)
    async def accept_pressed(self, interaction: Interaction, button: actions.Accept) -> None:
        request = self.bot.request_from(interaction)
        result = await challenges.accept(self.bot.games, request, button.game_id)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.Decline)
    async def decline_pressed(self, interaction: Interaction, button: actions.Decline) -> None:
        request = self.bot.request_from(interaction)
        result = await challenges.decline(self.bot.games, request, button.game_id)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.PlayComputer)
    async def play_computer_pressed(
        self, interaction: Interaction, button: actions.PlayComputer
    ) -> None:
        request = self.bot.request_from(interaction)
        result = await challenges.play_the_computer(self.bot.games, request, button.game_id)
        await self.bot.boards.edit_message(interaction, result)

    @on_press(actions.Rematch)
    async def rematch_pressed(self, interaction: Interaction, button: actions.Rematch) -> None:
        request = self.bot.request_from(interaction)
        can_ping = commands.can_ping(self.bot, interaction)
        game = await challenges.rematch(
            self.bot.games, request, button.game_id, bot_can_ping=can_ping
        )
        await self.bot.boards.send_message(interaction, MoveResult(game))


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Games(bot))
