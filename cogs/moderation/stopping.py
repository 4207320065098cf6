"""Stopping a member's games."""

from typing import NamedTuple

from ..core.db import members
from ..core.db.games import GameStore
from ..core.games.game import Ending
from ..core.request import Request


class Stopped(NamedTuple):
    """What became of a member's live games in a server."""

    game_ids: list[int]
    spared: int
    """How many here were left alone, because the moderator's own result is at stake."""
    other_channels: list[int]


async def stop_games(games: GameStore, request: Request, user_id: int) -> Stopped:
    """End a user's games in this channel, with no result."""
    stopped, spared, elsewhere = [], 0, set()
    async with games.db.transaction() as conn:
        player = await members.find(conn, request.guild_id, user_id)
        for game in await games.involving(conn, request.guild_id, player) if player else []:
            if player not in game.occupants:
                continue
            if game.channel_id != request.channel.id:
                elsewhere.add(game.channel_id)
            elif game.under_way and game.seat_of(request.user_id):
                spared += 1
            else:
                await games.save(conn, game, game.ended(Ending.STOPPED, request.now))
                stopped.append(game.id)
    return Stopped(stopped, spared, sorted(elsewhere))
