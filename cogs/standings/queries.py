"""Adding up stored results: everyone's for a leaderboard, and one member's for a profile."""

from typing import Any

from ..core.db.results import BY_MEMBER, RECORD
from ..core.db.sql import Connection, query
from ..core.model.player import COMPUTER, Player
from ..core.model.result import Record
from .model import ALL_TIME, Rating, Requirement, Skill, Span, Tally, Turns


class ServerResults:
    """Everyone's totals in one server, from the games of one kind that ended in a span of time."""

    def __init__(
        self, conn: Connection, guild_id: int, kind: str, span: Span, channel_id: int | None
    ) -> None:
        self._conn = conn
        self._guild_id = guild_id
        self._kind = kind
        self._span = span
        self._channel_id = channel_id

    async def turns(self, counted: Requirement) -> dict[Player, Turns]:
        """Return everyone's turns in solo games."""
        columns = "count(*), sum(turns), count(*) FILTER (WHERE status = 'abandoned')"
        found = await self._from_games(columns, counted)
        return {player: Turns(counted.goal or 0, *row) for player, row in found.items()}

    async def ratings(self, counted: Requirement) -> dict[Player, Rating]:
        """Return everyone's wins, losses and draws."""
        found = await self._from_games(RECORD, counted)
        return {player: Rating(Record(*row)) for player, row in found.items()}

    async def wins(self, counted: Requirement) -> dict[Player, Tally]:
        """Return everyone's games and wins."""
        found = await self._from_games("count(*), count(*) FILTER (WHERE verdict = 'win')", counted)
        return {player: Tally(*row) for player, row in found.items()}

    async def skills(self, counted: Requirement) -> dict[Player, Skill]:
        """Return the mean accuracy of everyone who has one."""
        found = await self._from_games("count(skill), avg(skill)", counted)
        return {player: Skill(games, mean) for player, (games, mean) in found.items() if games}

    async def right_answers(self) -> dict[Player, Tally]:
        """Return everyone's finished daily sets, and their right answers in those."""
        in_span = "" if self._span == ALL_TIME else "AND day >= :start_day AND day < :end_day"
        found = await self._by_player(
            f"""SELECT member, count(*), sum(right_answers) FROM puzzle_results
                WHERE guild_id = :guild_id AND finished_at NOTNULL {in_span} GROUP BY member""",
            start_day=self._span.start_day.isoformat(),
            end_day=self._span.end_day.isoformat(),
        )
        return {player: Tally(*row) for player, row in found.items()}

    async def _from_games(self, columns: str, counted: Requirement) -> dict[Player, list[Any]]:
        """Return ``columns`` for each player, added up over their games that count."""
        conditions = {
            "ended_at >= :start AND ended_at < :end": self._span != ALL_TIME,
            "channel_id = :channel_id": self._channel_id,
            "goal = :goal": counted.goal,
            "goal >= :lowest_goal": counted.lowest_goal,
            "seat = :seat": counted.seat,
            f"opponent <> {COMPUTER.key}": counted.against_people,
        }
        that_count = " ".join(f"AND {sql}" for sql, applies in conditions.items() if applies)
        return await self._by_player(
            f"""SELECT member, {columns} FROM {BY_MEMBER}
                WHERE guild_id = :guild_id AND kind = :kind AND status <> 'void' {that_count}
                GROUP BY member""",
            kind=self._kind,
            start=self._span.start,
            end=self._span.end,
            channel_id=self._channel_id,
            **counted._asdict(),
        )

    async def _by_player(self, totals: str, **parameters: object) -> dict[Player, list[Any]]:
        """Run a query that has a row for each ``member``, and look up who they are.

        That leaves out the computer and former players, who are not in `members`.
        """
        found = await query(
            self._conn,
            f"""SELECT user_id, name, totals.* FROM ({totals}) totals
                CROSS JOIN members ON key = member""",
            {"guild_id": self._guild_id, **parameters},
        )
        return {Player(key, user_id, name): row for user_id, name, key, *row in found}


class MemberResults:
    """One member's games of one kind that ended with a result."""

    _GAMES = f"{BY_MEMBER} WHERE guild_id = ? AND kind = ? AND member = ? AND status <> 'void'"

    def __init__(self, conn: Connection, guild_id: int, kind: str, member: Player) -> None:
        self._conn = conn
        self._whose = (guild_id, kind, member.key)

    async def games_by_goal(self) -> dict[int, int]:
        """Return how many games there are to each goal, the most played goal first."""
        sql = f"SELECT goal, count(*) FROM {self._GAMES} GROUP BY goal ORDER BY count(*) DESC, goal"
        return dict(await query(self._conn, sql, self._whose))

    async def record_against(self, opponent: Player) -> Record:
        """Return the member's record against one opponent, who may be the computer."""
        sql = f"SELECT {RECORD} FROM {self._GAMES} AND opponent = ?"
        (counts,) = await query(self._conn, sql, (*self._whose, opponent.key))
        return Record(*counts)

    async def latest_accuracies(self, lowest_goal: int, games: int) -> list[float]:
        """Return the accuracies of the latest ``games`` that count for skill, newest first."""
        sql = f"""SELECT skill FROM {self._GAMES} AND skill NOTNULL AND goal >= ?
                  ORDER BY ended_at DESC, game_id DESC LIMIT ?"""
        found = await query(self._conn, sql, (*self._whose, lowest_goal, games))
        return [skill for (skill,) in found]
