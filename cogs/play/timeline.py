"""Games over time, in few enough bars to read on a phone."""

from typing import NamedTuple

from ..store import stats
from ..store.sql import Connection

HOUR = 60 * 60
DAY = 24 * HOUR

_MOST_BARS = 36
_STEPS = (HOUR, DAY, 7 * DAY, 28 * DAY, 91 * DAY, 364 * DAY)


class Timeline(NamedTuple):
    """The games started in each ``step`` seconds from ``origin``."""

    origin: int
    step: int
    pig: list[int]
    poker: list[int]


async def timeline(conn: Connection, selection: stats.Selection, now: int) -> Timeline:
    """Count the selected games from the start of the period, or from the first, until ``now``."""
    start = selection.since or min(await stats.first_start(conn, selection) or now, now - 6 * DAY)
    step = next((step for step in _STEPS if (now - start) / step < _MOST_BARS), _STEPS[-1])
    origin = start - start % min(step, DAY)
    bars = (now - origin) // step + 1
    line = Timeline(origin, step, [0] * bars, [0] * bars)
    for bar, pig, poker in await stats.timeline(conn, selection, origin, step):
        at = min(bar, bars - 1)  # A game may have started since ``now``.
        line.pig[at] += pig
        line.poker[at] += poker
    return line
