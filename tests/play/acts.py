"""Commands and presses, with no Discord."""

import itertools

from cogs.play.act import Act

NOW = 1_800_000_000

_ids = itertools.count(1)


def act(user_id, now=NOW, guild_id=1, name=None):
    return Act(next(_ids), guild_id, guild_id * 10, user_id, name or f"user{user_id}", now)
