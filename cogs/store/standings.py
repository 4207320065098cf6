"""Each member's totals, for leaderboards and profiles."""

from typing import NamedTuple

from .game import COMPUTER, Player
from .results import VERDICT_COUNTS
from .sql import Connection, bulk, query

# Without statistics SQLite may prefer the primary key, which holds all of a server's games.
_RESULTS = "results INDEXED BY results_by_member"

PIG_TOTALS = """
    count(*) AS games, sum(turns), count(*) FILTER (WHERE status = 'abandoned'),
    min(turns) FILTER (WHERE status = 'finished')
"""


class PigTotals(NamedTuple):
    """Finished and abandoned games to one goal."""

    goal: int
    games: int
    turns: int
    abandoned: int
    best: int | None
    """The fewest turns of a finished game."""


class Record(NamedTuple):
    """Poker results."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        """The three added up."""
        return sum(self)


async def pig_totals(conn: Connection, guild_id: int, goal: int) -> dict[Player, PigTotals]:
    """Return the totals of everyone on record who has played Pig to ``goal``."""
    rows = await bulk(
        conn,
        7,
        f"""SELECT user_id, name, totals.* FROM (
                SELECT member, {PIG_TOTALS} FROM {_RESULTS}
                WHERE guild_id = ? AND kind = 'pig' AND goal = ? AND status <> 'void'
                GROUP BY member
            ) totals JOIN members ON key = member""",
        (guild_id, goal),
    )
    return {
        Player(key, user_id, name): PigTotals(goal, *totals) for user_id, name, key, *totals in rows
    }


async def poker_records(conn: Connection, guild_id: int) -> dict[Player, Record]:
    """Return the record against other people of everyone on record who has one."""
    rows = await bulk(
        conn,
        6,
        f"""SELECT key, user_id, name, wins, losses, draws FROM (
                SELECT member, {VERDICT_COUNTS} FROM {_RESULTS}
                WHERE guild_id = ? AND kind = 'poker' AND goal = 0 AND status <> 'void'
                  AND opponent <> {COMPUTER.key}
                GROUP BY member
            ) JOIN members ON key = member""",
        (guild_id,),
    )
    return {Player(*row[:3]): Record(*row[3:]) for row in rows}


async def pig_totals_of(conn: Connection, guild_id: int, member: int) -> list[PigTotals]:
    """Return one member's totals for each goal, the most played first."""
    rows = await query(
        conn,
        f"""SELECT goal, {PIG_TOTALS} FROM {_RESULTS}
            WHERE guild_id = ? AND kind = 'pig' AND member = ? AND status <> 'void'
            GROUP BY goal ORDER BY games DESC, goal""",
        (guild_id, member),
    )
    return [PigTotals(*row) for row in rows]


async def computer_record_of(conn: Connection, guild_id: int, member: int) -> Record:
    """Return one member's record against the computer."""
    (counts,) = await query(
        conn,
        f"""SELECT {VERDICT_COUNTS} FROM {_RESULTS}
            WHERE guild_id = ? AND kind = 'poker' AND goal = 0 AND member = ? AND opponent = ?""",
        (guild_id, member, COMPUTER.key),
    )
    return Record(*counts)


async def hands_of(conn: Connection, guild_id: int, member: int) -> list[tuple[int, ...]]:
    """Return each different final hand that one member has held."""
    rows = await bulk(
        conn,
        1,
        f"""SELECT DISTINCT hand FROM {_RESULTS}
            WHERE guild_id = ? AND kind = 'poker' AND goal = 0 AND member = ? AND hand NOTNULL""",
        (guild_id, member),
    )
    return [tuple(map(int, hand)) for (hand,) in rows]
