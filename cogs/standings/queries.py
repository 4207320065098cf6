"""Each member's totals, for leaderboards and profiles."""

from collections import defaultdict
from typing import Any, NamedTuple

from ..core.db.results import BY_MEMBER, RECORD
from ..core.db.sql import Connection, query, value
from ..core.games.player import COMPUTER, Player
from ..core.games.result import Record
from .model import Skill, Turns

TURNS = """
    count(*) AS games, sum(turns), count(*) FILTER (WHERE status = 'abandoned'),
    min(turns) FILTER (WHERE status = 'finished')
"""

_OWN = f"{BY_MEMBER} WHERE guild_id = ? AND kind = ? AND member = ? AND status <> 'void'"


class Scope(NamedTuple):
    """A server's games of one kind that ended with a result in a span of time."""

    guild_id: int
    kind: str
    since: int
    before: int


async def turns(conn: Connection, scope: Scope, goal: int) -> dict[Player, Turns]:
    """Return the turns of everyone who has played to ``goal``."""
    found = await _by_player(conn, scope, TURNS, f"goal = {goal:d}")
    return {player: Turns(goal, *totals) for player, totals in found}


async def records(conn: Connection, scope: Scope) -> dict[Player, Record]:
    """Return everyone's record against other people."""
    found = await _by_player(conn, scope, RECORD, f"opponent <> {COMPUTER.key}")
    return {player: Record(*counts) for player, counts in found}


async def skills(
    conn: Connection, scope: Scope, from_goal: int, *, by_seat: bool
) -> dict[Player, list[Skill]]:
    """Return everyone's mean accuracy: once, or once for each seat that they have sat in."""
    condition = f"skill NOTNULL AND goal >= {from_goal:d}"
    found = defaultdict(list)
    for player, skill in await _by_player(
        conn, scope, "count(*), avg(skill)", condition, ", seat" if by_seat else ""
    ):
        found[player].append(Skill(*skill))
    return found


async def own_games(conn: Connection, guild_id: int, kind: str, key: int) -> int:
    """Return how many games with a result one member has."""
    games: int = await value(conn, f"SELECT count(*) FROM {_OWN}", (guild_id, kind, key))
    return games


async def own_accuracy(conn: Connection, guild_id: int, kind: str, key: int) -> float | None:
    """Return one member's mean accuracy, at any goal."""
    mean: float | None = await value(conn, f"SELECT avg(skill) FROM {_OWN}", (guild_id, kind, key))
    return mean


async def own_record(
    conn: Connection, guild_id: int, kind: str, key: int, *, against_computer: bool
) -> Record:
    """Return one member's record against the computer, or against people."""
    sql = f"SELECT {RECORD} FROM {_OWN} AND (opponent IS {COMPUTER.key}) = ?"
    (counts,) = await query(conn, sql, (guild_id, kind, key, against_computer))
    return Record(*counts)


async def own_goals(conn: Connection, guild_id: int, kind: str, key: int) -> list[int]:
    """Return the goals to which one member has played, the most played first."""
    sql = f"SELECT goal FROM {_OWN} GROUP BY goal ORDER BY count(*) DESC, goal"
    return [goal for (goal,) in await query(conn, sql, (guild_id, kind, key))]


async def own_hands(conn: Connection, guild_id: int, kind: str, key: int) -> list[tuple[int, ...]]:
    """Return each different final hand that one member has held."""
    sql = f"SELECT DISTINCT hand FROM {_OWN} AND hand NOTNULL"
    return [tuple(map(int, hand)) for (hand,) in await query(conn, sql, (guild_id, kind, key))]


async def _by_player(
    conn: Connection, scope: Scope, totals: str, condition: str, also_by: str = ""
) -> list[tuple[Player, list[Any]]]:
    """Return the columns ``totals`` for everyone on record, which the computer is not."""
    found = await query(
        conn,
        f"""SELECT user_id, name, totals.* FROM (
                SELECT member, {totals} FROM {BY_MEMBER}
                WHERE guild_id = :guild_id AND kind = :kind AND status <> 'void'
                  AND ended_at >= :since AND ended_at < :before AND {condition}
                GROUP BY member {also_by}
            ) totals CROSS JOIN members ON key = member""",
        scope._asdict(),
    )
    return [(Player(key, user_id, name), rest) for user_id, name, key, *rest in found]
