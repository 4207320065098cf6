"""Stopping a member's games."""

from typing import NamedTuple

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act
from ..model.game import Ending
from ..model.player import COMPUTER
from ..store import games, members


class Stopped(NamedTuple):
    """What became of a member's live games in a server."""

    game_ids: list[int]
    spared: int
    """How many here were left alone, because the moderator is playing them against people."""
    other_channels: list[int]


async def stop_games(db: Database, act: Act, user_id: int) -> Stopped:
    """End a user's games in this channel, with no result."""

    async def job(conn: Connection) -> Stopped:
        player = await members.find(conn, act.guild_id, user_id)
        found = await games.involving(conn, act.guild_id, player.key) if player else []
        stopped, spared, elsewhere = [], 0, []
        for game in found:
            people = [one for one in game.players if one != COMPUTER]
            if player not in game.occupants:
                continue
            if game.channel_id != act.channel.id:
                elsewhere.append(game.channel_id)
            elif game.under_way and len(people) > 1 and game.seat_of(act.user_id):
                spared += 1
            else:
                await games.save(conn, game, game.ended(Ending.STOPPED, act.now))
                stopped.append(game.id)
        return Stopped(stopped, spared, sorted(set(elsewhere)))

    return await db.run(job)
