"""The rules of the leaderboards: which games count, how many a place takes, and who comes first."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from dicecore.ranking import MIN_GAMES, MIN_SKILL_GAMES, places

from ..core.db.sql import Connection
from ..core.games.game import RankedBy
from ..core.games.player import Player
from .model import By, Contest, Entry, Leaderboard, Requirement, Skill, Span, Totals
from .queries import ServerResults


async def rank(conn: Connection, guild_id: int, contest: Contest, span: Span) -> Leaderboard:
    """Rank a server's members by what they did in ``span``."""
    results = ServerResults(conn, guild_id, contest.game.kind, span)
    requirements = _requirements(contest)
    counted = [(one, await _add_up(results, contest, one)) for one in requirements]
    players = {player for _, totals in counted for player in totals}
    totals = {
        player: _combined([found[player] for _, found in counted if player in found])
        for player in players
    }
    entries = [
        Entry(player, totals[player], _missing(player, counted))
        for player in sorted(players, key=lambda player: (totals[player].sort_key, player.key))
    ]
    qualified = [entry for entry in entries if not entry.missing]
    their_places = places([totals[entry.player].sort_key[0] for entry in qualified])
    placed = [entry._replace(place=at) for entry, at in zip(qualified, their_places, strict=True)]
    return Leaderboard(contest, requirements, placed + [one for one in entries if one.missing])


def _requirements(contest: Contest) -> list[Requirement]:
    """Return what a place takes. Only poker's skill board has two: one for each seat."""
    game = contest.game
    if contest.by is By.SKILL:
        games = Requirement(MIN_SKILL_GAMES, lowest_goal=game.skill_from_goal or 0)
        if game.skill_seats == 1:
            return [games]
        return [games._replace(seat=seat) for seat in range(1, game.skill_seats + 1)]
    if game.ranked_by is RankedBy.TURNS:
        return [Requirement(MIN_GAMES, goal=contest.goal)]
    if game.ranked_by is RankedBy.RECORD:
        return [Requirement(MIN_GAMES, against_people=True)]
    return [Requirement(games=1)]


async def _add_up(
    results: ServerResults, contest: Contest, counted: Requirement
) -> Mapping[Player, Totals]:
    """Return everyone's totals from the games that meet one requirement."""
    if contest.by is By.SKILL:
        return await results.skills(counted)
    match contest.game.ranked_by:
        case RankedBy.TURNS:
            return await results.turns(counted)
        case RankedBy.RECORD:
            return await results.ratings(counted)
        case RankedBy.WINS:
            return await results.wins(counted)
        case None:
            return await results.right_answers()


def _combined(parts: Sequence[Totals]) -> Totals:
    """Join a player's totals from each seat.

    Each seat weighs the same, so that nobody gains by keeping to the easier one.
    """
    seats = [part for part in parts if isinstance(part, Skill)]
    if not seats:
        return parts[0]
    return Skill(sum(seat.games for seat in seats), fmean(seat.accuracy for seat in seats))


def _missing(
    player: Player, counted: Sequence[tuple[Requirement, Mapping[Player, Totals]]]
) -> list[Requirement]:
    """Return what is left of each requirement that a player has not met."""
    missing = []
    for requirement, totals in counted:
        played = totals[player].games if player in totals else 0
        if played < requirement.games:
            missing.append(requirement._replace(games=requirement.games - played))
    return missing
