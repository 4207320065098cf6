"""What reports need to know of a game, written once when it ends."""

from typing import Any

from dicecore.dice import FACES

from ..core.db.sql import Connection, query, value
from ..model.game import Game
from ..model.match import Match
from ..model.result import Record
from . import notes

FACE_COLUMNS = ("ones", "twos", "threes", "fours", "fives", "sixes")

# Without statistics SQLite may prefer the primary key, which holds all of a server's games.
BY_MEMBER = "results INDEXED BY results_by_member"

RECORD = """
    count(*) FILTER (WHERE verdict = 'win') AS wins,
    count(*) FILTER (WHERE verdict = 'loss') AS losses,
    count(*) FILTER (WHERE verdict = 'draw') AS draws
"""

_BETWEEN = f"""{BY_MEMBER}
    WHERE guild_id = :guild_id AND kind = :kind AND member = :member AND opponent = :opponent"""


async def insert(conn: Connection, ended: list[Game]) -> dict[int, Record]:
    """Write a row for each player of the games that have just ended.

    Returns, for each game between two opponents, player 1's record in all their games of its kind.
    """
    ending_number = await notes.count_up(conn, notes.Note.ENDINGS)
    rows = [
        _row(game, seat, ending_number)
        for game in ended
        for seat in range(1, len(game.players) + 1)
    ]
    names = ", ".join(rows[0])
    values = ", ".join(f":{name}" for name in rows[0])
    await conn.executemany(f"INSERT INTO results ({names}) VALUES ({values})", rows)
    return {
        row["game_id"]: Record(*(await query(conn, f"SELECT {RECORD} FROM {_BETWEEN}", row))[0])
        for row in rows
        if row["seat"] == 1 and row["opponent"] is not None
    }


async def latest_seat(conn: Connection, game: Match) -> int:
    """Return where the player 1 of ``game`` sat when these two last played this kind."""
    member, opponent = (player.key for player in game.players)
    pair = {"guild_id": game.guild_id, "kind": game.kind, "member": member, "opponent": opponent}
    sql = f"SELECT seat FROM {_BETWEEN} ORDER BY game_id DESC LIMIT 1"
    seat: int | None = await value(conn, sql, pair)
    return seat or 1


def _row(game: Game, seat: int, ending_number: int) -> dict[str, Any]:
    result = game.result(seat)._asdict()
    dice = result.pop("dice")
    return {
        "guild_id": game.guild_id,
        "started_at": game.started_at,
        "game_id": game.id,
        "seat": seat,
        "ended_at": game.ended_at,
        "ending_number": ending_number,
        "channel_id": game.channel_id,
        "kind": game.kind,
        "goal": game.goal,
        "member": game.player(seat).key,
        "status": game.status,
        "skill": game.skill(seat),
        **result,
        **{column: dice.count(face) for column, face in zip(FACE_COLUMNS, FACES, strict=True)},
    }
