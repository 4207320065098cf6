"""Putting boards in front of players. A game is always saved before it gets here."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

import discord

from ..boards import pig, poker
from ..boards.message import Message
from ..errors import DatabaseUnavailableError
from ..play import lifecycle
from ..store import games
from ..store.game import Game, Kind
from .client import Interaction, PigPoker
from .replies import DELIVERY_ERRORS, fields, pinging

log = logging.getLogger(__name__)

# Eight edits a second: far below Discord's global 50, and below its 10,000 refusals in 10 minutes
# even if every one is refused. discord.py itself waits out each channel's own limit.
_REPAINT_PAUSE_SECONDS = 0.125


async def post(
    interaction: Interaction,
    game: Game,
    content: str | None = None,
    *,
    ping: int | None = None,
    retire: tuple[int, ...] = (),
) -> None:
    """Answer with a new board, and take the buttons off the messages in ``retire``."""
    bot = interaction.client
    sent = await interaction.response.send_message(
        **fields(replace(_board(bot, game), content=content)), allowed_mentions=pinging(ping)
    )
    if game.ending is None and sent.message_id is not None:
        # If this is lost, the first press on the board makes up for it.
        with contextlib.suppress(DatabaseUnavailableError, games.GameGoneError):
            await lifecycle.note_board(bot.db, game.id, sent.message_id, retire)
    for message_id in retire:
        await _edit(bot, game, message_id, view=None)


async def update(interaction: Interaction, game: Game, marks: int = 0) -> None:
    """Answer a press by redrawing the board that it was on."""
    await interaction.response.edit_message(**fields(_board(interaction.client, game, marks)))


async def nudge(interaction: Interaction, user_id: int) -> None:
    """Ping a player whose turn has come. An edit alone notifies nobody."""
    try:
        await interaction.followup.send(
            f"<@{user_id}>, your turn at dice poker.", allowed_mentions=pinging(user_id)
        )
    except DELIVERY_ERRORS as error:
        log.warning("Could not ping a player: %s", error)


async def repaint(bot: PigPoker, game_ids: Iterable[int]) -> None:
    """Show the ending of games that ended with no press. What fails is left for the sweep."""
    for game_id in game_ids:
        try:
            await _repaint(bot, game_id)
        except games.GameGoneError:
            continue
        except DatabaseUnavailableError:
            return
        except Exception:
            log.exception("Could not repaint game %d", game_id)


async def _repaint(bot: PigPoker, game_id: int) -> None:
    game = await bot.db.run(partial(games.get, game_id=game_id))
    settled = []
    try:
        for message_id in game.boards:
            if await _edit(bot, game, message_id, **fields(_board(bot, game))):
                settled.append(message_id)
            await asyncio.sleep(_REPAINT_PAUSE_SECONDS)
    finally:
        await lifecycle.note_repaint(bot.db, game_id, settled)


async def _edit(bot: PigPoker, game: Game, message_id: int, **changes: Any) -> bool:  # noqa: ANN401
    """Edit a board by its id, which needs no live token. Returns False if a retry might work."""
    channel = bot.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
    try:
        await channel.get_partial_message(message_id).edit(**changes)
    except DELIVERY_ERRORS as error:
        log.debug("Could not edit a board of game %d: %s", game.id, error)
        return (
            isinstance(error, discord.HTTPException)
            and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
            and error.status != HTTPStatus.TOO_MANY_REQUESTS
        )
    return True


def _board(bot: PigPoker, game: Game, marks: int = 0) -> Message:
    if game.kind is Kind.PIG:
        return pig.board(game, bot.user_id)
    return poker.board(game, bot.user_id, marks)
