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
from ..puzzles.queries import streak
from .model import ALL_TIME, By, Contest, Daily, Entry, Skill
from .queries import MemberResults
from .ranking import rank

TREND_GAMES = 10
"""The trend compares a member's last ten games with the ten before."""

_MOST_GOALS = 3


class Career(NamedTuple):
    """One member's games of one kind that ended with a result."""

    game: type[Game]
    games: int
    results: list[Entry]
    """Their entry by results. In solo Pig: at their most played goal, and two more if ranked."""
    against_computer: Record
    callers_record: Record
    """How whoever asked for the profile has done against them."""
    skill: Entry | None
    """None for a game that has no skill board."""
    accuracy: float | None
    trend: float | None
    """The points of accuracy that their latest games gained, or None with too few games."""


class Profile(NamedTuple):
    """All that one member has done in a server. It is empty if they are not on record."""

    careers: tuple[Career, ...] = ()
    uncounted: int = 0
    """Their games that are live or had no result."""
    daily: Entry | None = None
    streak: int = 0


async def load_profile(
    conn: Connection, registry: Registry, guild_id: int, user_id: int, caller_id: int, today: date
) -> Profile:
    """Return the profile of ``user_id``, as ``caller_id`` gets to see it."""
    member = await members.find(conn, guild_id, user_id)
    if member is None:
        return Profile()
    caller = await members.find(conn, guild_id, caller_id)
    careers = []
    for renderer in registry.values():
        if career := await _career(conn, guild_id, renderer.game_class, member, caller):
            careers.append(career)
    started = await members.count_games(conn, member.key)
    return Profile(
        careers=tuple(careers),
        uncounted=started - sum(career.games for career in careers),
        daily=(await rank(conn, guild_id, Contest(Daily), ALL_TIME)).entry_of(user_id),
        streak=await streak(conn, guild_id, today, member.key),
    )


async def _career(
    conn: Connection, guild_id: int, game: type[Game], member: Player, caller: Player | None
) -> Career | None:
    async def entry_in(contest: Contest) -> Entry:
        return (await rank(conn, guild_id, contest, ALL_TIME)).entry_of(member.user_id or 0)

    own = MemberResults(conn, guild_id, game.kind, member)
    games_by_goal = await own.games_by_goal()
    if not games_by_goal:
        return None
    contests = [Contest(game)]
    if game.ranking.by is RankedBy.TURNS:
        contests = [Contest(game, goal=goal) for goal in games_by_goal][:_MOST_GOALS]
    most_played, *others = [await entry_in(contest) for contest in contests]
    skill = (
        None if game.ranking.skill_from_goal is None else await entry_in(Contest(game, By.SKILL))
    )

    # A profile has one accuracy for each game. Beside a rank it must be the one that is ranked.
    # Until then it covers every goal, so that those who only play short games have one too.
    accuracy: float | None
    if skill and skill.place and isinstance(skill.totals, Skill):
        accuracy = skill.totals.accuracy
    else:
        accuracy = await own.accuracy(by_seat=game.ranking.skill_seats > 1)

    callers_record = Record()
    if caller:
        callers = MemberResults(conn, guild_id, game.kind, caller)
        callers_record = await callers.record_against(member)
    return Career(
        game=game,
        games=sum(games_by_goal.values()),
        results=[most_played, *(entry for entry in others if entry.place)],
        against_computer=await own.record_against(COMPUTER),
        callers_record=callers_record,
        skill=skill,
        accuracy=accuracy,
        trend=_trend(await own.latest_accuracies(2 * TREND_GAMES)),
    )


def _trend(newest_first: list[float]) -> float | None:
    if len(newest_first) < 2 * TREND_GAMES:
        return None
    return round(100 * (fmean(newest_first[:TREND_GAMES]) - fmean(newest_first[TREND_GAMES:])), 2)
