"""What leaderboards are made of: which one is meant, what it asks of a player, and its entries."""

import enum
from datetime import date, timedelta
from typing import NamedTuple

from dicecore.pig import DEFAULT_GOAL
from dicecore.ranking import pig_average, win_rate_lower_bound

from ..core.dates import Calendar
from ..core.model.game import Game
from ..core.model.player import Player
from ..core.model.ranking import RankedBy, Ranking
from ..core.model.result import Record
from ..core.text import translatable


class By(enum.StrEnum):
    """What a leaderboard ranks."""

    RESULTS = "results"
    SKILL = "skill"


class Span(NamedTuple):
    """A stretch of time: by default, all of it. It includes each start, but not each end.

    A game belongs to it by the Unix time at which it ended, and a daily set by its own day.
    """

    start: int = 0
    end: int = 2**62
    start_day: date = date.min
    end_day: date = date.max


ALL_TIME = Span()


class Period(enum.StrEnum):
    """The stretches of time that `/leaderboard` offers."""

    ALL = "all"
    TODAY = "today"
    THIS_WEEK = "this week"
    THIS_MONTH = "this month"
    LAST_MONTH = "last month"

    def span(self, calendar: Calendar, now: int) -> Span:
        """Return the time that this period covers, by that calendar."""
        if self is Period.ALL:
            return ALL_TIME
        # Just after a change of zone, the server's day can be ahead of its clocks. Games go by
        # the clocks, so that one that has just ended is always among today's.
        start, end = map(calendar.start_of, self._days(calendar.date_in_zone(now)))
        return Span(start, end, *self._days(calendar.day_at(now)))

    def _days(self, today: date) -> tuple[date, date]:
        """Return the period's first day, and the day after its last."""
        first_of_month = today.replace(day=1)
        if self is Period.TODAY:
            return today, today + timedelta(days=1)
        if self is Period.THIS_WEEK:
            monday = today - timedelta(days=today.weekday())
            return monday, monday + timedelta(days=7)
        if self is Period.THIS_MONTH:
            return first_of_month, (first_of_month + timedelta(days=31)).replace(day=1)
        return (first_of_month - timedelta(days=1)).replace(day=1), first_of_month


class DailySets:
    """Stands in for a `Game` class on the leaderboard of the daily puzzles, which are no game."""

    kind = "daily"
    emoji = "🧩"
    title = translatable("Daily puzzles")
    ranking = Ranking(by=None, skill_from_goal=None)


class LeaderboardKey(NamedTuple):
    """Which leaderboard is meant."""

    game: type[Game] | type[DailySets]
    by: By = By.RESULTS
    goal: int = DEFAULT_GOAL

    @property
    def has_goal(self) -> bool:
        """Whether `goal` matters, which it does only for solo results."""
        return self.by is By.RESULTS and self.game.ranking.by is RankedBy.TURNS


class Requirement(NamedTuple):
    """How many games a rank takes, and which games count.

    The same value selects the games in the database and tells a member what they still need.
    """

    games: int
    goal: int | None = None
    lowest_goal: int = 0
    seat: int | None = None
    against_people: bool = False


# A player's totals, with a class for each way of ranking. The lowest `sort_key` is listed first.
# Its first item is the figure as it is printed, so players who look equal share a place.


class Turns(NamedTuple):
    """Finished and abandoned solo games to one goal."""

    goal: int
    games: int
    turns: int
    abandoned: int

    @property
    def average(self) -> float:
        """The average turns, with the charge for abandoned games, as it is printed."""
        return round(pig_average(self.goal, self.games, self.turns, self.abandoned), 2)

    @property
    def sort_key(self) -> tuple[float, int]:
        """Fewest turns first, then most games."""
        return self.average, -self.games

    @property
    def has_scored(self) -> bool:
        """Whether any game was played to its end."""
        return self.abandoned < self.games


class Rating(NamedTuple):
    """Duels or poker games against people."""

    record: Record

    @property
    def games(self) -> int:
        """How many games there are."""
        return self.record.games

    @property
    def points(self) -> float:
        """The rating out of 100, as it is printed."""
        return round(100 * win_rate_lower_bound(*self.record), 1)

    @property
    def sort_key(self) -> tuple[float, int]:
        """Highest rating first, then most games."""
        return -self.points, -self.games

    @property
    def has_scored(self) -> bool:
        """Whether any game was won."""
        return self.record.wins > 0


class Tally(NamedTuple):
    """Wins at tables, or right answers in daily sets, each of which counts as a game."""

    games: int
    points: int

    @property
    def sort_key(self) -> tuple[float, int]:
        """Most points first, then fewest games."""
        return -self.points, self.games

    @property
    def has_scored(self) -> bool:
        """Whether there is any point."""
        return self.points > 0


class Skill(NamedTuple):
    """Games that have an accuracy, and its mean from 0 to 1."""

    games: int
    accuracy: float

    @property
    def percent(self) -> float:
        """The accuracy out of 100, as it is printed."""
        return round(100 * self.accuracy, 2)

    @property
    def sort_key(self) -> tuple[float, int]:
        """Highest accuracy first, then most games."""
        return -self.percent, -self.games

    @property
    def has_scored(self) -> bool:
        """Whether the accuracy is better than giving up every game."""
        return self.percent > 0


Totals = Turns | Rating | Tally | Skill


class LeaderboardEntry(NamedTuple):
    """One player on one leaderboard."""

    key: LeaderboardKey
    player: Player
    totals: Totals | None
    """None if no game of theirs counts."""
    missing: list[Requirement]
    """The games that they still need for a place."""
    place: int | None = None
    shared_with: int = 0
    """How many others have the same place."""

    @property
    def has_earned_place(self) -> bool:
        """Whether they have a place worth telling. With one winner, everyone else is second."""
        return self.place is not None and self.totals is not None and self.totals.has_scored

    @property
    def medal(self) -> int | None:
        """Their place, if it is earned and among the first three."""
        return self.place if self.has_earned_place and self.place in (1, 2, 3) else None
