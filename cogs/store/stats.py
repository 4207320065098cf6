"""The figures behind `/stats`, and the rows of its export."""

from collections import Counter
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any, NamedTuple

from dicecore.poker import Category, hand_value

from .game import COMPUTER, Player
from .results import FACE_COLUMNS, VERDICT_COUNTS
from .sql import Connection, bulk, value
from .standings import PIG_TOTALS, PigTotals, Record

BUSIEST = 5
_EXPORT_CHUNK = 200

_MEMBER = "(SELECT key FROM members WHERE user_id = :user_id AND guild_id = :guild_id)"
_IN_SCOPE = "guild_id = :guild_id AND started_at >= :since AND :channel_id IN (0, channel_id)"
_SELECTED = f"{_IN_SCOPE} AND (:user_id = 0 OR member = {_MEMBER})"
_ENDED = f"results WHERE {_SELECTED}"
_LIVE = f"""(
    SELECT guild_id, kind, 'live' AS status, started_at, channel_id, seat,
           iif(seat = 1, player1, player2) AS member
    FROM games CROSS JOIN (SELECT 1 AS seat UNION ALL SELECT 2)
    WHERE ended_at IS NULL AND member NOTNULL
) WHERE {_SELECTED}"""


class Selection(NamedTuple):
    """A server's games that started since a time. A channel or user of 0 means all."""

    guild_id: int
    since: int
    channel_id: int
    user_id: int


@dataclass(frozen=True)
class Figures:
    """What a selection adds up to. With a member chosen, hands and dice are theirs alone."""

    players: int
    busiest_players: list[tuple[Player, int]]
    pig: list[PigTotals]
    seats: dict[int, Record]
    hands: Counter[Category]
    faces: tuple[int, ...]


class ExportRow(NamedTuple):
    """One player in one ended game."""

    game_id: int
    kind: str
    started_at: int
    ended_at: int
    channel_id: int
    seat: int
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
    seed: bytes


async def first_start(conn: Connection, selection: Selection) -> int | None:
    """Return when the first selected game started, or None if there is none."""
    firsts = _ended_and_live("min(started_at) AS first")
    first: int | None = await value(conn, f"SELECT min(first) FROM ({firsts})", selection._asdict())
    return first


async def starts(conn: Connection, selection: Selection, origin: int, step: int) -> list[Any]:
    """Return ``(bar, channel, kind, status, games)``, for bars of ``step`` from ``origin``."""
    sql = _ended_and_live(
        "(started_at - :origin) / :step, channel_id, kind, status, count(*)",
        "AND (seat = 1 OR :user_id <> 0) GROUP BY 1, 2, 3, 4",  # One seat stands for each game.
    )
    return await bulk(conn, 5, sql, selection._asdict() | {"origin": origin, "step": step})


async def figures(conn: Connection, selection: Selection) -> Figures:
    """Add up a selection."""

    async def rows(width: int, sql: str) -> list[Any]:
        return await bulk(conn, width, sql, selection._asdict())

    busiest = await rows(
        5,
        f"""SELECT member, user_id, name, games, players FROM (
                SELECT member, sum(games) AS games, count(*) OVER () AS players
                FROM ({_ended_and_live("member, count(*) AS games", "GROUP BY member")})
                WHERE member <> {COMPUTER.key}
                GROUP BY member ORDER BY games DESC, member LIMIT {BUSIEST}
            ) LEFT JOIN members ON key = member ORDER BY games DESC, member""",
    )
    pig = await rows(
        5,
        f"""SELECT goal, {PIG_TOTALS} FROM {_ENDED} AND kind = 'pig' AND status <> 'void'
            GROUP BY goal ORDER BY games DESC, goal""",
    )

    seats = {1: Record(), 2: Record()}
    hands: Counter[Category] = Counter()
    for seat, hand, *verdicts in await rows(
        5, f"SELECT seat, hand, {VERDICT_COUNTS} FROM {_ENDED} AND kind = 'poker' GROUP BY 1, 2"
    ):
        seats[seat] = Record(*map(sum, zip(seats[seat], verdicts, strict=True)))
        if hand:
            hands[hand_value(map(int, hand)).category] += sum(verdicts)

    sums = ", ".join(f"coalesce(sum({column}), 0)" for column in FACE_COLUMNS)
    (faces,) = await rows(len(FACE_COLUMNS), f"SELECT {sums} FROM {_ENDED}")
    return Figures(
        players=busiest[0][4] if busiest else 0,
        busiest_players=[(Player(*row[:3]), row[3]) for row in busiest],
        pig=[PigTotals(*row) for row in pig],
        seats=seats,
        hands=hands,
        faces=tuple(faces),
    )


async def export_rows(conn: Connection, selection: Selection) -> AsyncGenerator[ExportRow, None]:
    """Yield every player of each selected game that has ended, oldest game first."""
    async with conn.execute(
        f"""SELECT r.game_id, r.kind, r.started_at, ended_at, r.channel_id, seat, member, user_id,
                   name, status, ending, verdict, hand, r.goal, turns, score, seed
            FROM (SELECT * FROM results WHERE {_IN_SCOPE}
                  AND (:user_id = 0 OR {_MEMBER} IN (member, opponent))) r
            CROSS JOIN games ON games.id = r.game_id
            LEFT JOIN members ON key = member
            ORDER BY r.started_at, r.game_id, seat""",
        selection._asdict(),
    ) as cursor:
        cursor.iter_chunk_size = _EXPORT_CHUNK
        async for row in cursor:
            yield ExportRow(*row)


def _ended_and_live(columns: str, rest: str = "") -> str:
    """Return one SELECT for each. Grouping them apart is much faster than grouping their union."""
    return " UNION ALL ".join(f"SELECT {columns} FROM {seats} {rest}" for seats in (_ENDED, _LIVE))
