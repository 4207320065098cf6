"""The challenge command, which duels and poker share."""

import discord

from ..model.match import Match
from ..model.refusal import RefusedError, Why
from ..play import challenges
from .context import act_of
from .replies import Interaction, post_board


async def challenge(
    interaction: Interaction, kind: type[Match], opponent: discord.abc.User | None, goal: int = 0
) -> None:
    """Challenge ``opponent``, who may be this bot, or else anyone."""
    bot, act = interaction.client, act_of(interaction)
    if opponent is None:
        step = await challenges.challenge_anyone(bot.db, act, kind, goal)
    elif opponent.id == bot.user_id:
        step = await challenges.challenge_computer(bot.db, act, kind, goal)
    elif opponent.bot:
        raise RefusedError(Why.CHALLENGED_BOT)
    elif not isinstance(opponent, discord.Member):
        raise RefusedError(Why.CHALLENGED_OUTSIDER)
    else:
        name = opponent.display_name
        step = await challenges.challenge_member(bot.db, act, kind, opponent.id, name, goal)
    await post_board(interaction, step)
