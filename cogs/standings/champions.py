"""Last month's champions, whom a month's first daily post names."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from ..core.dates import Calendar
from ..core.db.sql import Connection
from ..core.model.player import Player
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer
from . import figures
from .model import By, DailySets, LeaderboardKey, Period
from .ranking import rank

_MOST_LINES = 8
_MOST_NAMES_IN_A_LINE = 3


class FirstPlace(NamedTuple):
    """Who came first on one leaderboard. Several players can share that."""

    key: LeaderboardKey
    players: list[Player]


async def champions(
    conn: Connection, registry: Registry, guild_id: int, calendar: Calendar, today: date
) -> list[FirstPlace]:
    """Return who holds the gold medal on each leaderboard of the month before ``today``."""
    span = Period.LAST_MONTH.span(calendar, calendar.start_of(today, hour=12))
    keys = [
        LeaderboardKey(renderer.game_class, by)
        for renderer in registry.values()
        for by in By
        if by is By.RESULTS or renderer.game_class.ranking.skill_from_goal is not None
    ]
    first_places = []
    for key in (*keys, LeaderboardKey(DailySets)):
        board = await rank(conn, guild_id, key, span)
        leaders = takewhile(lambda entry: entry.place == 1, board.entries())
        if players := [entry.player for entry in leaders if entry.medal]:
            first_places.append(FirstPlace(key, players))
    return first_places


def champion_lines(first_places: Sequence[FirstPlace], writer: Writer) -> list[str]:
    """Return a heading, then each champion once with all that they won, or else no lines.

    Those who won the same share a line. However many there are, the lines fit in an embed.
    """
    won_by: dict[Player, list[LeaderboardKey]] = defaultdict(list)
    for key, players in first_places:
        for player in players:
            won_by[player].append(key)
    winners_of: dict[tuple[LeaderboardKey, ...], list[Player]] = defaultdict(list)
    for player, keys in won_by.items():
        winners_of[tuple(keys)].append(player)
    if not winners_of:
        return []

    # Translators: a heading over last month's winners. "Last month" is also a button.
    lines = [f"🏆 **{writer.say('Champions')}** · {writer.say('Last month')}"]
    most_won_first = sorted(winners_of, key=len, reverse=True)
    for won in most_won_first[:_MOST_LINES]:
        names = writer.names([writer.name(one) for one in winners_of[won]], _MOST_NAMES_IN_A_LINE)
        leaderboards = writer.listed(figures.name(writer, key) for key in won)
        lines.append(f"**{names}** · {leaderboards}")
    if others := sum(len(winners_of[won]) for won in most_won_first[_MOST_LINES:]):
        lines.append(writer.count("And {n} more champion", "And {n} more champions", others))
    return lines
