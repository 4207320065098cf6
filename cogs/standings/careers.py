"""Gathering the figures of a profile."""

from datetime import date
from statistics import fmean
from typing import NamedTuple

from ..core.db import members
from ..core.db.sql import Connection
from ..core.model.game import Game
from ..core.model.player import COMPUTER, Player
from ..core.model.ranking import RankedBy
from ..core.model.result import Record
from ..core.ui.renderer import Registry
from ..puzzles.queries import best_streak, streak
from .model import ALL_TIME, By, DailySets, LeaderboardEntry, LeaderboardKey
from .queries import MemberResults
from .ranking import rank

TREND_GAMES = 10
"""The trend compares a member's last ten games with the ten before."""

_MOST_GOALS = 3


class Career(NamedTuple):
    """One member's games of one kind that ended with a result."""

    game: type[Game]
    games: int
    results: list[LeaderboardEntry]
    """Their entry by results. In solo Pig: one for each of their most played goals."""
    against_computer: Record
    callers_record: Record
    """How whoever asked for the profile has done against them."""
    skill: LeaderboardEntry | None
    """None for a game that has no skill board."""
    trend: float | None
    """The points of accuracy that their latest games gained, or None with too few games."""


class Profile(NamedTuple):
    """All that one member has done here. It is empty if they are not on record."""

    is_callers: bool
    """Whether the member asked for it themselves."""
    careers: tuple[Career, ...] = ()
    """The most played first."""
    daily: LeaderboardEntry | None = None
    """None until they have finished a set."""
    streak: int = 0
    best_streak: int = 0

    @property
    def entries(self) -> list[LeaderboardEntry]:
        """The member's entry on each leaderboard of the games that they play."""
        in_games = (entry for career in self.careers for entry in (*career.results, career.skill))
        return [entry for entry in (*in_games, self.daily) if entry]


async def load_profile(
    conn: Connection, registry: Registry, guild_id: int, user_id: int, caller_id: int, today: date
) -> Profile:
    """Return the profile of ``user_id``, as ``caller_id`` gets to see it."""
    member = await members.find(conn, guild_id, user_id)
    if member is None:
        return Profile(is_callers=user_id == caller_id)
    caller = await members.find(conn, guild_id, caller_id)
    careers = []
    for renderer in registry.values():
        if career := await _career(conn, guild_id, renderer.game_class, member, caller):
            careers.append(career)
    daily = (await rank(conn, guild_id, LeaderboardKey(DailySets), ALL_TIME)).entry_of(user_id)
    return Profile(
        is_callers=user_id == caller_id,
        careers=tuple(sorted(careers, key=lambda career: -career.games)),
        daily=daily if daily.totals else None,
        streak=await streak(conn, guild_id, today, member.key),
        best_streak=await best_streak(conn, guild_id, member.key),
    )


async def _career(
    conn: Connection, guild_id: int, game: type[Game], member: Player, caller: Player | None
) -> Career | None:
    async def entry_in(key: LeaderboardKey) -> LeaderboardEntry:
        return (await rank(conn, guild_id, key, ALL_TIME)).entry_of(member.user_id or 0)

    own = MemberResults(conn, guild_id, game.kind, member)
    games_by_goal = await own.games_by_goal()
    if not games_by_goal:
        return None
    keys = [LeaderboardKey(game)]
    if game.ranking.by is RankedBy.TURNS:
        keys = [LeaderboardKey(game, goal=goal) for goal in games_by_goal][:_MOST_GOALS]
    skill, trend = None, None
    if game.ranking.skill_from_goal is not None:
        skill = await entry_in(LeaderboardKey(game, By.SKILL))
        trend = _trend(await own.latest_accuracies(game.ranking.skill_from_goal, 2 * TREND_GAMES))

    callers_record = Record()
    if caller:
        callers = MemberResults(conn, guild_id, game.kind, caller)
        callers_record = await callers.record_against(member)
    return Career(
        game=game,
        games=sum(games_by_goal.values()),
        results=[await entry_in(key) for key in keys],
        against_computer=await own.record_against(COMPUTER),
        callers_record=callers_record,
        skill=skill,
        trend=trend,
    )


def _trend(newest_first: list[float]) -> float | None:
    if len(newest_first) < 2 * TREND_GAMES:
        return None
    return round(100 * (fmean(newest_first[:TREND_GAMES]) - fmean(newest_first[TREND_GAMES:])), 2)
