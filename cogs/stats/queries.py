"""The figures behind `/stats`, and the rows of its export."""

from collections import Counter
from typing import Any, NamedTuple

from dicecore.poker import Category, hand_value

from ..core.db import members
from ..core.db.results import FACE_COLUMNS, RECORD
from ..core.db.sql import Connection, query
from ..core.games.player import COMPUTER, Player
from ..core.games.result import Record
from ..standings.model import Turns
from ..standings.queries import TURNS
from .model import Selection

_NOBODY = -1
_IN_SCOPE = """
    guild_id = :guild_id AND started_at >= :since AND (
        :channel_id IN (0, channel_id) OR channel_id IN (
            SELECT id FROM channels WHERE guild_id = :guild_id AND parent_id = :channel_id))
"""
_SELECTED = f"{_IN_SCOPE} AND (:member ISNULL OR member = :member)"
_ENDED = f"results WHERE {_SELECTED}"
_LIVE = f"""(
    SELECT guild_id, kind, 'live' AS status, started_at, channel_id, seat, member
    FROM games CROSS JOIN players ON game_id = id WHERE ended_at ISNULL
) WHERE {_SELECTED}"""
_ONCE_A_GAME = "(seat = 1 OR :member NOTNULL)"


class Starts(NamedTuple):
    """How many games alike started within one bar of the chart."""

    bar: int
    channel_id: int
    kind: str
    status: str
    games: int


class ExportRow(NamedTuple):
    """One player in one ended game."""

    started_at: int
    game_id: int
    seat: int
    kind: str
    ended_at: int
    channel_id: int
    channel_name: str | None
    member: int
    user_id: int | None
    name: str | None
    status: str
    ending: str
    verdict: str | None
    hand: str | None
    goal: int
    turns: int | None
    score: int | None
    skill: float | None
    seed: str


class Selected:
    """The games of a selection, to ask about on one connection."""

    def __init__(self, conn: Connection, parameters: dict[str, object]) -> None:
        self._conn = conn
        self._parameters = parameters

    @classmethod
    async def of(cls, conn: Connection, selection: Selection) -> "Selected":
        """RenderContext up the selection's member, if it has one."""
        key = None
        if selection.is_computer:
            key = COMPUTER.key
        elif selection.user_id:
            player = await members.find(conn, selection.guild_id, selection.user_id)
            key = player.key if player else _NOBODY
        return cls(conn, selection._asdict() | {"member": key})

    async def first_start(self) -> int | None:
        """Return when the first game started, or None if there is none."""
        firsts = await self._rows(_ended_and_live("min(started_at)"))
        return min((first for (first,) in firsts if first is not None), default=None)

    async def starts(self, origin: int, step: int) -> list[Starts]:
        """Count the games, in bars of ``step`` seconds from ``origin``."""
        sql = _ended_and_live(
            f"(started_at - {origin:d}) / {step:d}, channel_id, kind, status, count(*)",
            f"AND {_ONCE_A_GAME} GROUP BY 1, 2, 3, 4",
        )
        return [Starts(*row) for row in await self._rows(sql)]

    async def players(self, most: int) -> tuple[int, list[tuple[Player, int]]]:
        """Return how many people played, and the busiest of them with their games."""
        found = await self._rows(
            f"""SELECT people, games, member, user_id, name FROM (
                    SELECT member, sum(games) AS games, count(*) OVER () AS people
                    FROM ({_ended_and_live("member, count(*) AS games", "GROUP BY member")})
                    WHERE member <> {COMPUTER.key}
                    GROUP BY member ORDER BY games DESC, member LIMIT {most:d}
                ) LEFT JOIN members ON key = member ORDER BY games DESC, member""",
        )
        people = max((people for people, *_ in found), default=0)
        return people, [(Player(*player), games) for _, games, *player in found]

    async def turns(self) -> list[Turns]:
        """Return the solo games' turns at each goal, the most played first."""
        found = await self._rows(
            f"""SELECT goal, {TURNS} FROM {_ENDED} AND turns NOTNULL AND status <> 'void'
                GROUP BY goal ORDER BY games DESC, goal""",
        )
        return [Turns(*row) for row in found]

    async def seats_and_hands(self) -> tuple[dict[tuple[str, int], Record], Counter[Category]]:
        """Return the results in games for two by kind and seat, and the final hands."""
        seats: dict[tuple[str, int], Record] = {}
        hands: Counter[Category] = Counter()
        for kind, seat, hand, *verdicts in await self._rows(
            f"""SELECT kind, seat, hand, {RECORD} FROM {_ENDED}
                AND opponent NOTNULL AND verdict NOTNULL GROUP BY 1, 2, 3""",
        ):
            so_far = seats.get((kind, seat), Record())
            seats[kind, seat] = Record(*map(sum, zip(so_far, verdicts, strict=True)))
            if hand:
                hands[hand_value(map(int, hand)).category] += sum(verdicts)
        return seats, hands

    async def faces(self, sharing_dice: list[str]) -> tuple[int, ...]:
        """Return how often each face was thrown in the ended games. Some kinds share their dice."""
        sharing = ", ".join(f"'{kind}'" for kind in sharing_dice)
        sums = ", ".join(f"coalesce(sum({column}), 0)" for column in FACE_COLUMNS)
        (counts,) = await self._rows(
            f"SELECT {sums} FROM {_ENDED} AND ({_ONCE_A_GAME} OR kind NOT IN ({sharing}))",
        )
        return tuple(counts)

    async def export_rows(
        self, last_ending: int, after: ExportRow | None, most: int
    ) -> list[ExportRow]:
        """Return the next rows of the games that had ended by ``last_ending``, oldest first."""
        place = (after.started_at, after.game_id, after.seat) if after else (0, 0, 0)
        # The + keeps SQLite from starting each read at :since, when it could start at that place.
        found = await self._rows(
            f"""SELECT r.started_at, game_id, seat, r.kind, r.ended_at, r.channel_id, c.name,
                       member, user_id, m.name, status, ending, verdict, hand, r.goal, turns,
                       score, skill, lower(hex(seed))
                FROM (
                    SELECT * FROM results WHERE {_IN_SCOPE.replace("started_at", "+started_at")}
                    AND (started_at, game_id, seat) > {place} AND ending_number <= {last_ending:d}
                    AND (:member ISNULL OR EXISTS (
                        SELECT 1 FROM players WHERE game_id = results.game_id AND member = :member))
                    ORDER BY started_at, game_id, seat LIMIT {most:d}
                ) r CROSS JOIN games ON games.id = game_id
                LEFT JOIN members m ON key = member
                LEFT JOIN channels c ON c.guild_id = r.guild_id AND c.id = r.channel_id""",
        )
        return sorted(ExportRow(*row) for row in found)

    async def _rows(self, sql: str) -> list[Any]:
        return await query(self._conn, sql, self._parameters)


def _ended_and_live(columns: str, rest: str = "") -> str:
    """Return one SELECT for each. Grouping them apart is much faster than grouping their union."""
    return " UNION ALL ".join(f"SELECT {columns} FROM {seats} {rest}" for seats in (_ENDED, _LIVE))
