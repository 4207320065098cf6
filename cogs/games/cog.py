"""The buttons that several kinds of game share, and `/challenges`."""

from discord import app_commands

from dicecore.pig import MAX_GOAL, MIN_GOAL

from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.errors import UnknownButtonError
from ..core.model.game import Game
from ..core.model.match import Match
from ..core.text import Text, translatable
from ..core.ui.context import Context, with_context
from ..core.ui.router import on_press
from . import actions, challenges, commands, messages, play, proof
from .moves import on_board


class Games(Cog):
    """Rules, leaving, reviews and answering challenges."""

    @app_commands.command(
        name="challenges",
        description=translatable("Choose whether members of this server may challenge you by name"),
    )
    @app_commands.describe(
        allow=translatable("True to allow challenges by name, False to refuse them")
    )
    @with_context
    async def allow_challenges(self, ctx: Context, allow: bool) -> None:
        await challenges.allow(self.bot.games, ctx, allowed=allow)
        if allow:
            await ctx.send_private(Text("Members of this server can challenge you by name."))
        else:
            await ctx.send_private(
                Text(
                    "Members of this server can no longer challenge you by name. You can still "
                    "challenge others, and accept open challenges."
                )
            )

    @on_press(actions.Rules)
    async def rules(self, ctx: Context, button: actions.Rules) -> None:
        if button.kind not in self.bot.registry:
            raise UnknownButtonError
        await ctx.send_private(messages.rules(self.bot.registry[button.kind], ctx.writer))

    @on_press(actions.BringBack)
    async def bring_back(self, ctx: Context, button: actions.BringBack) -> None:
        ctx.require_may_post()
        game = await play.press(self.bot.games, ctx, Game, button.game_id, play.on_new_board)
        await self.bot.boards.show(ctx, game)

    # Leaving.

    @on_press(actions.Leave)
    async def leave(self, ctx: Context, button: actions.Leave) -> None:
        game = await play.leave_if_free(self.bot.games, ctx, button.game_id)
        seat = game.playing_seat_of(ctx.user_id)
        must_ask = seat is not None and game.leaving_costs(seat)
        # Where only tokens can edit a board, this press's lets Confirm do so a little later.
        if not must_ask or self.bot.boards.has_only_tokens(game):
            await self.bot.boards.show(ctx, game)
        if must_ask:
            await commands.ask_before_leaving(self.bot, ctx, game)

    @on_press(actions.ConfirmLeaving)
    async def confirm_leaving(self, ctx: Context, button: actions.ConfirmLeaving) -> None:
        game = await play.leave(self.bot.games, ctx, button.game_id)
        if game.private:
            await self.bot.boards.show(ctx, game)
            return
        self.bot.boards.catch_up(game)
        seat = game.seat_of(ctx.user_id) or 1
        await ctx.edit(messages.left(self.bot.registry[game.kind], game, seat, ctx.writer))

    @on_press(actions.KeepPlaying)
    async def keep_playing(self, ctx: Context, _button: actions.KeepPlaying) -> None:
        await ctx.edit(Text("Cancelled. Nothing has changed."))

    # After a game.

    @on_press(actions.Review)
    async def review(self, ctx: Context, button: actions.Review) -> None:
        game = await play.read_ended(self.bot.games, ctx, button.game_id)
        await ctx.send_private(
            messages.review(self.bot.registry[game.kind], game, ctx.user_id, ctx.writer)
        )

    @on_press(actions.CheckDice)
    async def check_the_dice(self, ctx: Context, button: actions.CheckDice) -> None:
        game = await play.read_ended(self.bot.games, ctx, button.game_id)
        await ctx.send_private(proof.check_the_dice(self.bot.registry[game.kind], game, ctx.writer))

    # Challenges.

    @on_press(actions.Accept)
    async def accept(self, ctx: Context, button: actions.Accept) -> None:
        game = await challenges.accept(self.bot.games, ctx, button.game_id)
        await self.bot.boards.show(ctx, game)

    @on_board(actions.Decline, Match)
    def decline(self, ctx: Context, game: Match, _button: actions.Decline) -> Match:
        return play.left(game, ctx) if game.pending else play.stale_press(game, ctx)

    @on_press(actions.PlayComputer)
    async def play_the_computer(self, ctx: Context, button: actions.PlayComputer) -> None:
        game = await challenges.play_the_computer(self.bot.games, ctx, button.game_id)
        await self.bot.boards.show(ctx, game)

    @on_press(actions.ChallengeComputer)
    async def challenge_computer(self, ctx: Context, button: actions.ChallengeComputer) -> None:
        renderer = self.bot.registry.get(button.kind)
        if not (renderer and issubclass(renderer.game_class, Match)):
            raise UnknownButtonError
        has_goal = renderer.game_class.default_goal > 0
        goal = min(max(button.goal, MIN_GOAL), MAX_GOAL) if has_goal else None
        await commands.challenge(self.bot, ctx, renderer.game_class, self.bot.user, goal)

    @on_press(actions.Rematch)
    async def rematch(self, ctx: Context, button: actions.Rematch) -> None:
        ctx.require_may_post()
        game = await challenges.rematch(self.bot.games, ctx, button.game_id)
        await self.bot.boards.show(ctx, game)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Games(bot))
