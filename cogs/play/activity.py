"""When and where games were played, in few enough bars to read on a phone."""

from collections import Counter
from typing import NamedTuple

from ..store import stats
from ..store.game import Kind
from ..store.results import Status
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


class Activity(NamedTuple):
    """The same games, counted three ways."""

    timeline: Timeline
    games: Counter[tuple[Kind, Status]]
    channels: Counter[int]


async def activity(conn: Connection, selection: stats.Selection, now: int) -> Activity:
    """Count the selected games from the start of the period, or from the first, until ``now``."""
    start = selection.since or min(await stats.first_start(conn, selection) or now, now - 6 * DAY)
    step = next((step for step in _STEPS if (now - start) / step < _MOST_BARS), _STEPS[-1])
    origin = start - start % min(step, DAY)
    bars = (now - origin) // step + 1
    line = Timeline(origin, step, [0] * bars, [0] * bars)
    found = Activity(line, Counter(), Counter())
    for bar, channel_id, kind, status, games in await stats.starts(conn, selection, origin, step):
        # A game may have started since ``now``.
        (line.pig if kind == Kind.PIG else line.poker)[min(bar, bars - 1)] += games
        found.games[kind, status] += games
        found.channels[channel_id] += games
    return found
