"""Leaderboards and profiles, from stored totals and the ranking rules."""

import statistics
from collections.abc import Iterable

from dicecore import ranking
from dicecore.poker import hand_value

from ..core.db import members
from ..core.db.sql import Connection
from ..core.games.game import RankedBy
from ..core.games.player import Player
from ..core.games.renderer import Registry
from . import queries as standings
from .model import By, Career, Contest, Entry, Leaderboard, Period, Profile, Skill, Standing

_GOALS_IN_PROFILE = 3


async def leaderboard(
    conn: Connection, registry: Registry, guild_id: int, contest: Contest, now: int
) -> Leaderboard:
    """Rank a server's members."""
    scope = standings.Scope(guild_id, contest.kind, *contest.period.bounds(now))
    game = registry[contest.kind].game_class
    if contest.by is By.SKILL:
        found = await standings.skills(
            conn, scope, game.skill_from_goal or 0, by_seat=game.skill_seats > 1
        )
        entries = [_skill_entry(*one, game.skill_seats) for one in found.items()]
        return Leaderboard(
            game, contest, _ranked(entries), ranking.MIN_SKILL_GAMES * game.skill_seats
        )
    if game.ranked_by is RankedBy.RECORD:
        entries = [
            Entry(player, own, round(100 * ranking.poker_rating(*own), 1), _missing(own.games))
            for player, own in (await standings.records(conn, scope)).items()
        ]
        return Leaderboard(game, contest, _ranked(entries), ranking.MIN_GAMES)
    entries = [
        Entry(player, own, own.average, _missing(own.games))
        for player, own in (await standings.turns(conn, scope, contest.goal)).items()
    ]
    return Leaderboard(game, contest, _ranked(entries, lowest_first=True), ranking.MIN_GAMES)


async def profile(
    conn: Connection, registry: Registry, guild_id: int, user_id: int, name: str
) -> Profile:
    """Return a user's profile in a server: an empty one if they are not on record."""
    player = await members.find(conn, guild_id, user_id)
    if player is None:
        return Profile(name, {}, 0)
    careers = {}
    for kind in registry:
        if games := await standings.own_games(conn, guild_id, kind, player.key):
            careers[kind] = await _career(conn, registry, guild_id, kind, player, games)
    counted = sum(career.games for career in careers.values())
    return Profile(
        player.name or name, careers, await members.count_games(conn, player.key) - counted
    )


async def _career(
    conn: Connection, registry: Registry, guild_id: int, kind: str, player: Player, games: int
) -> Career:
    async def standing(by: By, goal: int = 0) -> Standing:
        board = await leaderboard(
            conn, registry, guild_id, Contest(kind, goal, by, Period.ALL), now=0
        )
        return Standing(board.entry_of(player.user_id or 0), board.games_needed)

    own = (conn, guild_id, kind, player.key)
    game = registry[kind].game_class
    results, skill = [], None
    if game.skill_from_goal is not None:
        goals = [0] if game.ranked_by is RankedBy.RECORD else await standings.own_goals(*own)
        results = [await standing(By.RESULTS, goal) for goal in goals[:_GOALS_IN_PROFILE]]
        skill = await standing(By.SKILL)
    return Career(
        game=game,
        games=games,
        against_people=await standings.own_record(*own, against_computer=False),
        against_computer=await standings.own_record(*own, against_computer=True),
        accuracy=await standings.own_accuracy(*own),
        results=results,
        skill=skill,
        best_hand=max(await standings.own_hands(*own), key=hand_value, default=None),
    )


def _missing(games: int) -> int:
    return max(0, ranking.MIN_GAMES - games)


def _skill_entry(player: Player, by_seat: list[Skill], seats: int) -> Entry:
    """Each seat weighs the same, so that nobody gains by keeping to the easier one."""
    accuracy = statistics.fmean(seat.accuracy for seat in by_seat)
    counted = sum(min(seat.games, ranking.MIN_SKILL_GAMES) for seat in by_seat)
    totals = Skill(sum(seat.games for seat in by_seat), accuracy)
    return Entry(
        player, totals, round(100 * accuracy, 2), seats * ranking.MIN_SKILL_GAMES - counted
    )


def _ranked(entries: Iterable[Entry], *, lowest_first: bool = False) -> list[Entry]:
    sign = 1 if lowest_first else -1
    order = sorted(entries, key=lambda one: (sign * one.figure, -one.totals.games, one.player.key))
    ranked = [entry for entry in order if not entry.games_missing]
    places = ranking.places([entry.figure for entry in ranked])
    placed = [entry._replace(place=place) for entry, place in zip(ranked, places, strict=True)]
    return placed + [entry for entry in order if entry.games_missing]
