"""What reports need to know of a game, written once when it ends."""

from dataclasses import replace
from typing import Any

from dicecore.dice import FACES

from ..model.game import Ending, G, Game
from ..model.match import Match
from ..model.result import Record
from . import metadata
from .sql import Connection, query, value

FACE_COLUMNS = ("ones", "twos", "threes", "fours", "fives", "sixes")

# Without statistics SQLite may prefer the primary key, which holds all of a server's games.
BY_MEMBER = "results INDEXED BY results_by_member"

RECORD = """
    count(*) FILTER (WHERE verdict = 'win') AS wins,
    count(*) FILTER (WHERE verdict = 'loss') AS losses,
    count(*) FILTER (WHERE verdict = 'draw') AS draws
"""

_BETWEEN = f"{BY_MEMBER} WHERE guild_id = ? AND kind = ? AND member = ? AND opponent = ?"


async def record(conn: Connection, game: G) -> G:
    """Write a row for each player of a game that has ended.

    Returns the game: if it is for two, with their record against each other up to its end.
    """
    ending_number = await metadata.count_up(conn, metadata.Key.ENDINGS)
    rows = [_row(game, seat, ending_number) for seat in game.seats]
    names = ", ".join(rows[0])
    values = ", ".join(f":{name}" for name in rows[0])
    await conn.executemany(f"INSERT INTO results ({names}) VALUES ({values})", rows)
    if not isinstance(game, Match):
        return game
    sql = f"SELECT {RECORD} FROM {_BETWEEN} AND ended_at <= ?"
    (counts,) = await query(conn, sql, (*_pair(game), game.ended_at))
    return replace(game, record=Record(*counts))


async def latest_seat(conn: Connection, game: Match) -> int:
    """Return where the player 1 of ``game`` sat when these two last played this kind."""
    sql = f"SELECT seat FROM {_BETWEEN} ORDER BY game_id DESC LIMIT 1"
    seat: int | None = await value(conn, sql, _pair(game))
    return seat or 1


def _pair(game: Match) -> tuple[int, str, int, int]:
    return game.guild_id, game.kind, game.player(1).key, game.player(2).key


def _skill(game: Game, seat: int) -> float | None:
    """Return the accuracy that an ended game puts on the record of ``seat``, if any."""
    if game.forfeit == seat:
        return 0.0
    return game.accuracy(seat) if game.ending is Ending.FINISHED else None


def _row(game: Game, seat: int, ending_number: int) -> dict[str, Any]:
    result = game.result(seat)._asdict()
    dice, result["hand"] = result.pop("dice"), result.pop("poker_hand")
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
        "skill": _skill(game, seat),
        **result,
        **{column: dice.count(face) for column, face in zip(FACE_COLUMNS, FACES, strict=True)},
    }
