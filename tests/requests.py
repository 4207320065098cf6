"""Commands and presses, with no Discord."""

import types

from cogs.core.model.request import Channel, Place, Request
from cogs.core.outages import Outages, Shard
from cogs.core.timers import Timers
from cogs.games import play
from cogs.pig import play as pig
from cogs.pig.game import PigGame

NOW = 1_800_000_000


def by(user_id, now=NOW, guild_id=1, name=None):
    place = Place(guild_id, Channel(guild_id * 10))
    return Request(place, user_id, name or f"user{user_id}", now, message_id=1)


async def load(games, game_id):
    async with games.db.transaction() as conn:
        return await games.get(conn, game_id)


def press_pig(games, request, game_id, move_number, move):
    def rule(game):
        return pig.after_move(game, request, move, move_number)

    return play.press(games, request, PigGame, game_id, rule)


def fire_timers(games, now):
    """Fire those that are due at ``now``, with nothing down."""
    clock = types.SimpleNamespace(now=lambda: now)
    outages = Outages(clock, types.SimpleNamespace(down_since=None))
    outages.note_up(Shard(0))
    return Timers(games, outages, clock)._fire_due()
