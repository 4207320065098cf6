"""Commands and presses, with no Discord."""

import itertools

from cogs.core.dates import Now
from cogs.core.model.request import Channel, Request

NOW = 1_800_000_000

_ids = itertools.count(1)


def at(seconds):
    return Now(seconds, float(seconds))


def by(user_id, now=NOW, guild_id=1, name=None):
    name = name or f"user{user_id}"
    return Request(next(_ids), guild_id, Channel(guild_id * 10), user_id, name, at(now))


async def load(games, game_id):
    async with games.db.transaction() as conn:
        return await games.get(conn, game_id)
