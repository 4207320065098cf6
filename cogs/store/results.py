"""What reports need to know of a game, written once when it ends."""

import enum
import itertools
from collections.abc import Sequence

from dicecore import dice, pig

from .game import Ending, Game, Kind, other_seat
from .sql import Connection, query

FACE_COLUMNS = ("ones", "twos", "threes", "fours", "fives", "sixes")

VERDICT_COUNTS = """
    count(*) FILTER (WHERE verdict = 'win') AS wins,
    count(*) FILTER (WHERE verdict = 'loss') AS losses,
    count(*) FILTER (WHERE verdict = 'draw') AS draws
"""

_INSERT = f"""
    INSERT INTO results (
        guild_id, started_at, game_id, seat, channel_id, kind, goal, member, status,
        opponent, turns, score, verdict, hand, {", ".join(FACE_COLUMNS)}
    ) VALUES ({", ".join("?" * 20)})
"""


class Status(enum.StrEnum):
    """How a game counts in reports."""

    FINISHED = "finished"
    ABANDONED = "abandoned"
    VOID = "void"
    """Ended by a moderator, or before any die was rolled: no result for anyone."""
    LIVE = "live"


async def insert(conn: Connection, game: Game) -> None:
    """Write a row for each player of a game that has just ended."""
    status = Status.ABANDONED if game.abandoned else Status.VOID
    if game.ending is Ending.FINISHED:
        status = Status.FINISHED
    for seat, player in enumerate(game.players, start=1):
        head = (game.guild_id, game.started_at, game.id, seat, game.channel_id, game.kind)
        tail = _pig_columns(game) if game.kind is Kind.PIG else _poker_columns(game, seat, status)
        await query(conn, _INSERT, (*head, game.goal, player.key, status, *tail))


async def head_to_head(conn: Connection, game: Game) -> tuple[int, ...]:
    """Return player 1's wins, losses and draws against player 2, in all their games."""
    (counts,) = await query(
        conn,
        f"""SELECT {VERDICT_COUNTS} FROM results INDEXED BY results_by_member
            WHERE guild_id = ? AND kind = 'poker' AND goal = 0 AND member = ? AND opponent = ?""",
        (game.guild_id, game.player(1).key, game.player(2).key),
    )
    return tuple(counts)


def _pig_columns(game: Game) -> tuple[object, ...]:
    rolled = list(itertools.islice(dice.stream(game.seed), game.moves.count(pig.ROLL)))
    return None, game.pig.turn, game.pig.score, None, None, *_face_counts(rolled)


def _poker_columns(game: Game, seat: int, status: Status) -> tuple[object, ...]:
    thrown: tuple[int, ...] = ()
    verdict = hand = None
    if seat <= len(game.poker.turns):
        turn = game.poker.turns[seat - 1]
        thrown = turn.dealt + turn.got
        if turn.final and status is not Status.VOID:
            hand = "".join(map(str, turn.final))
    if status is not Status.VOID:
        verdict = {seat: "win", None: "draw"}.get(game.winner, "loss")
    return game.player(other_seat(seat)).key, None, None, verdict, hand, *_face_counts(thrown)


def _face_counts(thrown: Sequence[int]) -> list[int]:
    return [thrown.count(face) for face in dice.FACES]
