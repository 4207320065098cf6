"""Last month's champions, whom a month's first daily post names."""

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
from .model import By, Contest, Daily, Period
from .ranking import rank

_MOST_NAMES = 3


class FirstPlace(NamedTuple):
    """Who came first on one leaderboard. Several players can share that."""

    contest: Contest
    players: list[Player]


async def champions(
    conn: Connection, registry: Registry, guild_id: int, calendar: Calendar, today: date
) -> list[FirstPlace]:
    """Return who holds the gold medal on each leaderboard of the month before ``today``."""
    span = Period.LAST_MONTH.span(calendar, calendar.start_of(today, hour=12))
    contests = [
        Contest(renderer.game_class, by)
        for renderer in registry.values()
        for by in By
        if by is By.RESULTS or renderer.game_class.ranking.skill_from_goal is not None
    ]
    first_places = []
    for contest in (*contests, Contest(Daily)):
        board = await rank(conn, guild_id, contest, span)
        leaders = takewhile(lambda entry: entry.place == 1, board.entries())
        if players := [entry.player for entry in leaders if entry.medal]:
            first_places.append(FirstPlace(contest, players))
    return first_places


def champion_lines(first_places: Sequence[FirstPlace], writer: Writer) -> list[str]:
    """Return a heading and a line for each leaderboard, or no lines if there is no champion.

    A line has at most three names, so that together they stay under 2,000 characters.
    """
    if not first_places:
        return []
    lines = [f"🏆 **{writer.say('Champions')}** · {writer.say('Last month')}"]
    for contest, players in first_places:
        board = figures.title(writer, contest)
        if contest.by is By.SKILL:
            board += f" · {writer.say('By skill')}"
        names = writer.names([writer.name(player) for player in players], _MOST_NAMES)
        lines.append(writer.say("{board}: {names}", board=board, names=f"**{names}**"))
    return lines
