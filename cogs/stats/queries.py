"""The figures behind `/stats`, and the rows of its export.

An ended game has a row in `results` for each of its players, so no report replays a game. A live
one has none yet, and is counted from `games` and `players`.
"""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from dicecore.poker import Category, hand_value

from ..core.dates import DAY, Calendar
from ..core.db import members, metadata
from ..core.db.results import FACE_COLUMNS, RECORD
from ..core.db.sql import Connection, query, value
from ..core.model.player import COMPUTER, Player
from ..core.model.request import Channel
from ..core.model.result import Record, Status
from . import timeline
from .model import Activity, Selection, SoloTurns, Statistics

_END_OF_TIME = 2**62
_BUSIEST = 5

# The players of live games, with the columns of `results` that they need to be counted.
_LIVE = """(
    SELECT guild_id, channel_id, kind, 'live' AS status, started_at, seat, member
    FROM games CROSS JOIN players ON game_id = id WHERE ended_at ISNULL AND started_at NOTNULL
)"""


class _Filter(NamedTuple):
    """A selection as SQL conditions. Only whole numbers are written into them.

    One that is not needed is just ``true``, so that SQLite spends no time on it in each row.
    """

    in_channel: str
    """Also limits rows to the server."""
    of_member: str
    once_a_game: str
    """Holds for one of each game's rows."""
    everything: str
    """The server, the channel, the member and the period."""


class ExportRow(NamedTuple):
    """One player in one ended game."""

    started_at: int
    game_id: int
    seat: int
    kind: str
    ended_at: int
    channel_id: int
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


async def add_up(
    conn: Connection, selection: Selection, calendar: Calendar, kinds_sharing_dice: list[str]
) -> Statistics:
    """Return the figures of a selection, with its chart in the days of ``calendar``."""
    where = await _filter_for(conn, selection)
    since = selection.since or await _start_of_all_time(conn, where, selection.until)
    bars = timeline.covering(calendar, since, selection.until)

    games: Counter[tuple[str, Status]] = Counter()
    channels: Counter[int] = Counter()
    games_by_bar = []
    # The first bar starts with the period, and the last takes in a game that began just now.
    for start, end in pairwise([since, *bars.starts[1:], _END_OF_TIME]):
        bar: Counter[str] = Counter()
        for channel_id, kind, status, count in await _games_started(conn, where, start, end):
            games[kind, Status(status)] += count
            channels[channel_id] += count
            bar[kind] += count
        games_by_bar.append(bar)

    seats, hands = await _seats_and_hands(conn, where)
    return Statistics(
        selection=selection,
        last_ending=await metadata.read(conn, metadata.Key.ENDINGS) or 0,
        activity=await _activity(conn, where, selection),
        games=games,
        timeline=bars,
        games_by_bar=games_by_bar,
        busiest_channels=channels.most_common(_BUSIEST),
        solo_turns=await _solo_turns(conn, where),
        seats=seats,
        hands=hands,
        faces=await _faces(conn, where, kinds_sharing_dice),
    )


async def export_rows(
    conn: Connection, selection: Selection, last_ending: int, after: ExportRow | None, most: int
) -> list[ExportRow]:
    """Return the next rows of the games that had ended by ``last_ending``, oldest first."""
    exported = await _exported(conn, selection, last_ending)
    place = (after.started_at, after.game_id, after.seat) if after else (selection.since, 0, 0)
    found = await query(
        conn,
        f"""SELECT r.started_at, game_id, seat, r.kind, r.ended_at, r.channel_id, member, user_id,
                   name, status, ending, verdict, hand, r.goal, turns, score, skill,
                   lower(hex(seed))
            FROM (
                SELECT * FROM results WHERE {exported} AND (started_at, game_id, seat) > {place}
                ORDER BY started_at, game_id, seat LIMIT {most:d}
            ) r CROSS JOIN games ON games.id = game_id LEFT JOIN members ON key = member
            ORDER BY r.started_at, game_id, seat""",
    )
    return [ExportRow(*row) for row in found]


async def count_export_rows(conn: Connection, selection: Selection, last_ending: int) -> int:
    """Return how many rows `export_rows` has in all."""
    exported = await _exported(conn, selection, last_ending)
    sql = f"SELECT count(*) FROM results WHERE {exported} AND started_at >= ?"
    count: int = await value(conn, sql, (selection.since,))
    return count


async def channels_on_record(conn: Connection, guild_id: int) -> list[Channel]:
    """Return a server's channels as they were last seen, deleted and archived ones included."""
    sql = "SELECT id, name, parent_id, is_private_thread FROM channels WHERE guild_id = ?"
    return [Channel(*row) for row in await query(conn, sql, (guild_id,))]


async def _filter_for(conn: Connection, selection: Selection) -> _Filter:
    in_channel = f"guild_id = {selection.guild_id:d}"
    if channel_id := selection.channel_id:
        threads = f"SELECT id FROM channels WHERE {in_channel} AND parent_id = {channel_id:d}"
        in_channel += f" AND (channel_id = {channel_id:d} OR channel_id IN ({threads}))"

    of_member, once_a_game = "true", "seat = 1"
    if selection.is_computer:
        of_member = once_a_game = f"member = {COMPUTER.key}"
    elif selection.user_id:
        player = await members.find(conn, selection.guild_id, selection.user_id)
        of_member = once_a_game = f"member = {player.key:d}" if player else "false"

    everything = f"{in_channel} AND {of_member} AND started_at >= {selection.since:d}"
    return _Filter(in_channel, of_member, once_a_game, everything)


async def _exported(conn: Connection, selection: Selection, last_ending: int) -> str:
    """Return an export's condition, but for its period. A chosen member's opponents meet it too."""
    where = await _filter_for(conn, selection)
    condition = f"{where.in_channel} AND ending_number <= {last_ending:d}"
    if selection.user_id:
        own_seat = f"SELECT 1 FROM players WHERE game_id = results.game_id AND {where.of_member}"
        condition += f" AND EXISTS ({own_seat})"
    return condition


def _ended_and_live(columns: str, condition: str) -> str:
    """Return one SELECT for each. Grouping them apart is much faster than grouping their union."""
    return " UNION ALL ".join(
        f"SELECT {columns} FROM {table} WHERE {condition}" for table in ("results", _LIVE)
    )


async def _start_of_all_time(conn: Connection, where: _Filter, until: int) -> int:
    """Return when the first game started, or six days ago, so that a chart has a week of bars."""
    firsts = await query(conn, _ended_and_live("min(started_at)", where.everything))
    return min([until - 6 * DAY, *(first for (first,) in firsts if first is not None)])


async def _games_started(conn: Connection, where: _Filter, start: int, end: int) -> list[Any]:
    """Count the games that started from ``start`` until ``end``, by channel, kind and status."""
    sql = _ended_and_live(
        "channel_id, kind, status, count(*)",
        f"""{where.in_channel} AND {where.once_a_game} AND started_at >= ?1 AND started_at < ?2
            GROUP BY channel_id, kind, status""",
    )
    return await query(conn, sql, (start, end))


async def _activity(conn: Connection, where: _Filter, selection: Selection) -> Activity:
    """Go through everyone who has ever played in the selected channels, or the daily."""
    # The index `results_by_member` is sorted by kind and member, but it does not have the channel.
    groups = "member" if selection.channel_id else "kind, member"
    sql = _ended_and_live(
        "member, sum(started_at >= :since), 0, max(started_at) FILTER (WHERE started_at < :since)",
        f"{where.in_channel} AND {where.of_member} GROUP BY {groups}",
    )
    if not selection.channel_id:  # A daily set is played in no channel.
        sql += f"""
            UNION ALL
            SELECT member, 0, sum(finished_at >= :since),
                   max(finished_at) FILTER (WHERE finished_at < :since)
            FROM puzzle_results
            WHERE guild_id = :guild_id AND {where.of_member} AND finished_at NOTNULL
            GROUP BY member"""

    games: Counter[int] = Counter()
    sets: Counter[int] = Counter()
    last_before: dict[int, int] = {}
    for key, own_games, own_sets, last in await query(conn, sql, selection._asdict()):
        games[key] += own_games
        sets[key] += own_sets
        if last is not None:
            last_before[key] = max(last, last_before.get(key, 0))

    del games[COMPUTER.key]
    players = {key for key in games if games[key] or sets[key]}
    period_before = selection.since - (selection.until - selection.since)
    before = {key for key, last in last_before.items() if last >= period_before} - {COMPUTER.key}
    return Activity(
        players=len(players),
        new=len(players - last_before.keys()),
        players_before=len(before),
        returned=len(players & before),
        busiest=[(await _player(conn, key), n) for key, n in games.most_common(_BUSIEST) if n],
        daily_sets=sets.total(),
        last_played_before=max(last_before.values(), default=None),
    )


async def _player(conn: Connection, key: int) -> Player:
    found = await query(conn, "SELECT key, user_id, name FROM members WHERE key = ?", (key,))
    return Player(*found[0]) if found else Player(key)


async def _solo_turns(conn: Connection, where: _Filter) -> list[SoloTurns]:
    """Return the solo games' turns at each goal, the most played first."""
    sql = f"""SELECT goal, count(*), sum(turns), sum(status = 'abandoned') FROM results
              WHERE turns NOTNULL AND status <> 'void' AND {where.everything}
              GROUP BY goal ORDER BY count(*) DESC, goal"""
    return [SoloTurns(*row) for row in await query(conn, sql)]


async def _seats_and_hands(
    conn: Connection, where: _Filter
) -> tuple[dict[tuple[str, int], Record], Counter[Category]]:
    """Return the results in games for two by kind and seat, and the final hands in poker."""
    sql = f"""SELECT kind, seat, hand, {RECORD} FROM results
              WHERE opponent NOTNULL AND verdict NOTNULL AND {where.everything} GROUP BY 1, 2, 3"""
    seats: dict[tuple[str, int], Record] = {}
    hands: Counter[Category] = Counter()
    for kind, seat, hand, wins, losses, draws in await query(conn, sql):
        so_far = seats.get((kind, seat), Record())
        seats[kind, seat] = Record(so_far.wins + wins, so_far.losses + losses, so_far.draws + draws)
        if hand:
            hands[hand_value(map(int, hand)).category] += wins + losses + draws
    return seats, hands


async def _faces(
    conn: Connection, where: _Filter, kinds_sharing_dice: list[str]
) -> tuple[int, ...]:
    """Return how often each face was thrown in ended games. Shared dice count once."""
    sharing = ", ".join(f"'{kind}'" for kind in kinds_sharing_dice)
    sums = ", ".join(f"coalesce(sum({column}), 0)" for column in FACE_COLUMNS)
    sql = f"""SELECT {sums} FROM results
              WHERE {where.everything} AND ({where.once_a_game} OR kind NOT IN ({sharing}))"""
    (counts,) = await query(conn, sql)
    return tuple(counts)
