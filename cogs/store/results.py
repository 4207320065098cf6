"""What reports need to know of a game, written once when it ends."""

from dicecore.dice import FACES

from ..model.game import Game
from ..model.match import Match
from ..model.result import Record
from . import notes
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


async def insert(conn: Connection, game: Game) -> None:
    """Write a row for each player of a game that has just ended."""
    ending_number = await notes.count_up(conn, notes.Note.ENDINGS)
    rows = [_row(game, seat, ending_number) for seat in range(1, len(game.players) + 1)]
    names = ", ".join(rows[0])
    values = ", ".join(f":{name}" for name in rows[0])
    await conn.executemany(f"INSERT INTO results ({names}) VALUES ({values})", rows)


async def head_to_head(conn: Connection, game: Match) -> Record:
    """Return player 1's record against player 2, in all their games of this kind."""
    (counts,) = await query(conn, f"SELECT {RECORD} FROM {_BETWEEN}", _pair(game))
    return Record(*counts)


async def latest_seat(conn: Connection, game: Match) -> int:
    """Return where the player 1 of ``game`` sat when these two last played this kind."""
    seat: int | None = await value(
        conn, f"SELECT seat FROM {_BETWEEN} ORDER BY game_id DESC LIMIT 1", _pair(game)
    )
    return seat or 1


def _pair(game: Match) -> tuple[object, ...]:
    return game.guild_id, game.kind, game.player(1).key, game.player(2).key


def _row(game: Game, seat: int, ending_number: int) -> dict[str, object]:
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
