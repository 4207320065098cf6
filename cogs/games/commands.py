"""What the slash commands of different games have in common."""

from functools import partial
from typing import Literal

import discord

from ..core.bot import PigPoker
from ..core.errors import RefusedError
from ..core.model.game import Game, MoveResult
from ..core.text import translatable
from ..core.ui.permissions import bot_may_send
from . import challenges, messages, play
from .challenges import Terms

PaceOption = Literal["live", "day"]

OPPONENT = translatable("A member, or this bot to play the computer (default: anyone)")
PACE = translatable("live: 10 minutes a move (default). day: 24 hours, with a ping for each turn")
SHOW = translatable("Bring back your game here, or find your games in other channels")
PRIVATE = translatable("Show it to you alone")


async def challenge(
    bot: PigPoker, interaction: discord.Interaction, terms: Terms, opponent: discord.abc.User | None
) -> None:
    """Answer a `challenge` command. The ``opponent`` may be this bot, or None for anyone."""
    request = bot.request_from(interaction)
    terms = terms._replace(bot_can_ping=can_ping(bot, interaction))
    if opponent is None:
        game = await challenges.challenge_anyone(bot.games, request, terms)
    elif opponent.id == bot.user_id:
        game = await challenges.challenge_computer(bot.games, request, terms)
    elif opponent.bot:
        raise RefusedError(
            "Other bots cannot play. Name a member, or name me to play the computer."
        )
    elif not isinstance(opponent, discord.Member):
        raise RefusedError("They are not in this server. Name one of its members.")
    else:
        name = opponent.display_name
        game = await challenges.challenge_member(bot.games, request, terms, opponent.id, name)
    await bot.boards.send_message(interaction, MoveResult(game))


async def show(
    bot: PigPoker, interaction: discord.Interaction, game_class: type[Game], start_command: str
) -> None:
    """Answer a `show` command with the member's game here, and links to those that it leaves."""
    request = bot.request_from(interaction)
    game, others = await play.show(bot.games, request, game_class)
    if game is None:
        no_game = partial(messages.no_game_here, start_command, others, request.user_id)
        await bot.replies.send_ephemeral(interaction, no_game)
        return
    await bot.boards.send_message(interaction, MoveResult(game))
    here = [g for g in others if g.channel_id == game.channel_id and isinstance(g, game_class)]
    if here and interaction.response.is_done():
        links = partial(messages.also_playing, here, request.user_id)
        await bot.replies.send_ephemeral(interaction, links)


async def ask_before_leaving(bot: PigPoker, interaction: discord.Interaction, game: Game) -> None:
    """Ask the member whether to leave ``game``, which would cost them something."""
    seat, now = game.seat_of(interaction.user.id) or 1, bot.clock.now()
    question = partial(messages.leave_question, bot.registry[game.kind], game, seat, now)
    await bot.boards.send_ephemeral(interaction, game, question)


def can_ping(bot: PigPoker, interaction: discord.Interaction) -> bool:
    """Whether the bot could ping someone here once this interaction's token has expired."""
    return bot.servers.get(interaction.guild_id or 0).has_bot and bot_may_send(interaction)
