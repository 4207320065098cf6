"""Commands and presses, with no Discord."""

import itertools

from cogs.model.act import Act, Channel, Now

NOW = 1_800_000_000

_ids = itertools.count(1)


def at(seconds):
    return Now(seconds, float(seconds))


def act(user_id, now=NOW, guild_id=1, name=None):
    name = name or f"user{user_id}"
    return Act(next(_ids), guild_id, Channel(guild_id * 10), user_id, name, at(now))
