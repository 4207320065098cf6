"""The rules of the leaderboards: which games count, how many a place takes, and who comes first."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from dicecore.ranking import MIN_GAMES, MIN_SKILL_GAMES

from ..core.db.sql import Connection
from ..core.model.player import Player
from ..core.model.ranking import RankedBy
from .model import By, LeaderboardEntry, LeaderboardKey, Requirement, Skill, Span, Totals
from .queries import ServerResults


class Leaderboard:
    """One leaderboard, made from everyone's totals in the games that meet each requirement."""

    def __init__(
        self, key: LeaderboardKey, counted: Mapping[Requirement, Mapping[Player, Totals]]
    ) -> None:
        self.key = key
        self._counted = counted
        self._totals = _combined(list(counted.values()))
        with_enough_games = [
            {player for player, own in totals.items() if own.games >= requirement.games}
            for requirement, totals in counted.items()
        ]
        self._ranked = set.intersection(*with_enough_games)
        self._figures = sorted(self._totals[player].sort_key[0] for player in self._ranked)

    def entries(self) -> Iterator[LeaderboardEntry]:
        """Yield everyone with a game that counts: those with a place first, and the best first."""

        def order(player: Player) -> tuple[object, ...]:
            return player not in self._ranked, self._totals[player].sort_key, player.key

        return map(self._entry, sorted(self._totals, key=order))

    def entry_of(self, user_id: int) -> LeaderboardEntry:
        """Return a user's entry, which is empty if no game of theirs counts."""
        found = (player for player in self._totals if player.user_id == user_id)
        return self._entry(next(found, Player(key=-1, user_id=user_id)))

    def _entry(self, player: Player) -> LeaderboardEntry:
        if player in self._ranked:
            own = self._totals[player]
            players_ahead = bisect_left(self._figures, own.sort_key[0])
            equals = bisect_right(self._figures, own.sort_key[0]) - players_ahead
            return LeaderboardEntry(
                self.key, player, own, [], place=players_ahead + 1, shared_with=equals - 1
            )
        missing = []
        for requirement, totals in self._counted.items():
            played = totals[player].games if player in totals else 0
            if played < requirement.games:
                missing.append(requirement._replace(games=requirement.games - played))
        return LeaderboardEntry(self.key, player, self._totals.get(player), missing)


async def rank(
    conn: Connection, guild_id: int, key: LeaderboardKey, span: Span, channel_id: int | None = None
) -> Leaderboard:
    """Rank a server's members by what they did in ``span``, in one channel or in all."""
    results = ServerResults(conn, guild_id, key.game.kind, span, channel_id)
    counted = {one: await _add_up(results, key, one) for one in _requirements(key)}
    return Leaderboard(key, counted)


def _requirements(key: LeaderboardKey) -> list[Requirement]:
    """Return what a place takes. Only poker's skill board has two: one for each seat."""
    game = key.game
    if key.by is By.SKILL:
        games = Requirement(MIN_SKILL_GAMES, lowest_goal=game.ranking.skill_from_goal or 0)
        if game.ranking.skill_seats == 1:
            return [games]
        return [games._replace(seat=seat) for seat in range(1, game.ranking.skill_seats + 1)]
    if game.ranking.by is RankedBy.TURNS:
        return [Requirement(MIN_GAMES, goal=key.goal)]
    if game.ranking.by is RankedBy.RECORD:
        return [Requirement(MIN_GAMES, against_people=True)]
    return [Requirement(games=1)]


async def _add_up(
    results: ServerResults, key: LeaderboardKey, counted: Requirement
) -> Mapping[Player, Totals]:
    """Return everyone's totals from the games that meet one requirement."""
    if key.by is By.SKILL:
        return await results.skills(counted)
    match key.game.ranking.by:
        case RankedBy.TURNS:
            return await results.turns(counted)
        case RankedBy.RECORD:
            return await results.ratings(counted)
        case RankedBy.WINS:
            return await results.wins(counted)
        case None:
            return await results.right_answers()


def _combined(seats: Sequence[Mapping[Player, Totals]]) -> Mapping[Player, Totals]:
    """Join each player's totals from the seats of a skill board that counts them apart.

    Each seat weighs the same, so that nobody gains by keeping to the easier one.
    """
    if len(seats) == 1:
        return seats[0]
    combined = {}
    for player in set[Player]().union(*seats):
        skills = [own for seat in seats if isinstance(own := seat.get(player), Skill)]
        games = sum(skill.games for skill in skills)
        combined[player] = Skill(games, fmean([skill.accuracy for skill in skills]))
    return combined
