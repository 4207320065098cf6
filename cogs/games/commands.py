"""What the slash commands of different games have in common."""

from typing import Literal

import discord

from ..core.bot import PigPoker
from ..core.errors import RefusedError
from ..core.model.game import Game
from ..core.model.match import Match, Pace
from ..core.model.request import is_dm
from ..core.text import translatable
from ..core.ui.context import Context
from . import challenges, messages, play
from .challenges import Terms

PaceOption = Literal["live", "day"]

OPPONENT = translatable("A member, or this bot to play the computer (default: anyone)")
PACE = translatable("live: 10 minutes a move (default). day: 24 hours, with a ping for each turn")
SHOW = translatable("Bring back your game here, or find your games in other channels")
PRIVATE = translatable("Show it to you alone")


async def challenge(
    bot: PigPoker,
    ctx: Context,
    game_class: type[Match],
    opponent: discord.abc.User | None = None,
    goal: int | None = None,
    pace: PaceOption | None = None,
) -> None:
    """Answer a `challenge` command, or its button. ``opponent`` may be this bot, or None."""
    ctx.require_may_post()
    terms = Terms(game_class, goal, Pace(pace) if pace else None)
    if ctx.place.is_bots_dm or (opponent and opponent.id == bot.user_id):
        game = await challenges.challenge_computer(bot.games, ctx, terms)
    elif opponent is None:
        game = await challenges.challenge_anyone(bot.games, ctx, terms)
    elif opponent.bot:
        refusal = RefusedError("Other bots cannot play. Name a member, or play me.")
        raise challenges.offering_computer(refusal, terms)
    elif not (isinstance(opponent, discord.Member) or is_dm(ctx.guild_id)):
        refusal = RefusedError("They are not in this server. Name one of its members.")
        raise refusal.offering(game_class.title, game_class.start_button)
    else:
        name = opponent.display_name
        game = await challenges.challenge_member(bot.games, ctx, terms, opponent.id, name)
    await bot.boards.show(ctx, game)


async def show(bot: PigPoker, ctx: Context, game_class: type[Game], start_command: str) -> None:
    """Answer a `show` command with the member's game here, and links to those that it leaves."""
    game, others = await play.show(bot.games, ctx, game_class)
    if game is None:
        await ctx.send_private(
            messages.no_game_here(start_command, others, ctx.user_id, ctx.writer)
        )
        return
    await bot.boards.show(ctx, game)
    here = [g for g in others if g.channel_id == game.channel_id and isinstance(g, game_class)]
    if here and ctx.interaction.response.is_done():
        await ctx.send_private(messages.also_playing(here, ctx.user_id, ctx.writer))


async def ask_before_leaving(bot: PigPoker, ctx: Context, game: Game) -> None:
    """Ask the member whether to leave ``game``, which would cost them something."""
    renderer, seat = bot.registry[game.kind], game.seat_for(ctx)
    bot.boards.catch_up(game)
    await ctx.send_private(messages.leave_question(renderer, game, seat, ctx.now, ctx.writer))
