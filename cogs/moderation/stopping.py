"""`/dicemod end`: stopping a member's games."""

from typing import NamedTuple

from ..core.db import members, servers
from ..core.db.games import GameStore
from ..core.model.game import Ending, Game
from ..core.model.request import Channel, Request


class Stopped(NamedTuple):
    """What became of a member's live games in a server."""

    games: list[Game]
    """Those in this channel that were ended, whether or not they had started."""
    spared: int
    """How many in this channel were left alone."""
    other_channels: list[Channel]
    """Where the member has others."""


async def stop_games(games: GameStore, request: Request, user_id: int) -> Stopped:
    """End a user's games in this channel, with no result.

    A started game that the moderator is in, or has left, is spared. Ending it would wipe out
    their own result.
    """
    stopped, spared, elsewhere = [], 0, set()
    async with games.db.transaction() as conn:
        player = await members.find(conn, request.guild_id, user_id)
        for game in await games.involving(conn, request.guild_id, player) if player else []:
            if player not in game.occupants:
                continue  # They have left it, or have only been challenged to it.
            if game.channel_id != request.channel.id:
                elsewhere.add(game.channel_id)
            elif game.under_way and game.seat_of(request.user_id):
                spared += 1
            else:
                ended = game.ended(Ending.STOPPED, request.now)
                stopped.append(await games.save(conn, game, ended))
        channels = [
            await servers.find_channel(conn, request.guild_id, one) for one in sorted(elsewhere)
        ]
    return Stopped(stopped, spared, channels)
