"""Leaderboards and profiles, as figures."""

import enum
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from dicecore import ranking

from ..core.games.game import Game
from ..core.games.player import Player
from ..core.games.result import Record

_FAR_FUTURE = 2**62


class By(enum.StrEnum):
    """What a leaderboard ranks."""

    RESULTS = "results"
    SKILL = "skill"


class Period(enum.StrEnum):
    """When the games on a leaderboard ended, in UTC."""

    ALL = "all"
    TODAY = "today"
    THIS_MONTH = "this month"
    LAST_MONTH = "last month"

    def bounds(self, now: int) -> tuple[int, int]:
        """Return its first second, and the first second after it."""
        today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0)
        this_month = today.replace(day=1)
        match self:
            case Period.ALL:
                return 0, _FAR_FUTURE
            case Period.TODAY:
                start, end = today, today + timedelta(days=1)
            case Period.THIS_MONTH:
                start, end = this_month, (this_month + timedelta(days=31)).replace(day=1)
            case Period.LAST_MONTH:
                start, end = (this_month - timedelta(days=1)).replace(day=1), this_month
        return int(start.timestamp()), int(end.timestamp())


class Contest(NamedTuple):
    """Which leaderboard is meant. Only solo results depend on the goal."""

    kind: str
    goal: int
    by: By = By.RESULTS
    period: Period = Period.ALL


class Turns(NamedTuple):
    """Finished and abandoned solo games to one goal."""

    goal: int
    games: int
    turns: int
    abandoned: int
    best: int | None
    """The fewest turns of a finished game."""

    @property
    def average(self) -> float:
        """The average turns, with the charge for abandoned games, as it is printed."""
        return round(ranking.pig_average(self.goal, self.games, self.turns, self.abandoned), 2)


class Skill(NamedTuple):
    """Games that count for skill."""

    games: int
    accuracy: float


class Entry(NamedTuple):
    """One player's line on a leaderboard."""

    player: Player
    totals: Turns | Record | Skill
    figure: float
    """What is ranked, rounded as it is printed."""
    games_missing: int
    place: int | None = None
    """None while games are missing."""


class Leaderboard(NamedTuple):
    """Everyone who has a game that counts: the ranked first, best first."""

    game: type[Game]
    contest: Contest
    entries: list[Entry]
    games_needed: int

    def entry_of(self, user_id: int) -> Entry | None:
        """Return a user's entry, if they have one."""
        return next((one for one in self.entries if one.player.user_id == user_id), None)


class Standing(NamedTuple):
    """One member on one leaderboard."""

    entry: Entry | None
    games_needed: int


class Career(NamedTuple):
    """One member's games of one kind."""

    game: type[Game]
    games: int
    """Those with a result."""
    against_people: Record
    against_computer: Record
    accuracy: float | None
    """The mean over all goals."""
    results: list[Standing]
    """Their standing by results: in solo Pig, one for each of their most played goals."""
    skill: Standing | None
    best_hand: tuple[int, ...] | None


class Profile(NamedTuple):
    """All that one member has done in a server."""

    name: str
    careers: dict[str, Career]
    """By kind, for the kinds in which they have a game with a result."""
    uncounted: int
    """Their games that are live or had no result."""
