"""Loading and saving games."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..errors import RefusedError
from . import members, results
from .game import COMPUTER, Ending, Game, Kind, Player
from .sql import Connection, Parameters, attempt, bulk, query, value

_SELECT = """
    SELECT g.id, g.kind, g.guild_id, g.channel_id, hex(g.seed), g.goal, g.host, g.created_at,
           g.moved_at, g.deadline, g.started_at, g.moves, g.boards, g.command_id,
           g.ended_at, g.ending, g.forfeit, g.record, g.repaints,
           g.player1, one.user_id, one.name, g.player2, two.user_id, two.name
    FROM games g
    LEFT JOIN members one ON one.key = g.player1
    LEFT JOIN members two ON two.key = g.player2
"""
_WIDTH = _SELECT.count(",") + 1

# Ids never fall behind the clock, so that buttons posted before a backup was restored, or the
# file replaced, cannot reach a later game.
_INSERT = """
    INSERT INTO games (
        id, kind, guild_id, channel_id, seed, goal, host, created_at, player1, player2,
        started_at, record, repaints, moves, moved_at, deadline, boards
    ) VALUES (
        max(:created_at * 1000,
            coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0) + 1),
        :kind, :guild_id, :channel_id, :seed, :goal, :host, :created_at, :player1, :player2,
        :started_at, :record, :repaints, :moves, :moved_at, :deadline, :boards
    ) RETURNING id
"""

_PROGRESS = ("moves", "moved_at", "deadline", "boards", "command_id")
_STANDING = ("player2", "started_at", "ended_at", "ending", "forfeit", "record", "repaints")


class Change(NamedTuple):
    """A pure function to apply to a stored game."""

    game_id: int
    rule: Callable[[Game], Game]


class GameGoneError(RefusedError):
    """The game was erased."""

    def __init__(self) -> None:
        super().__init__(
            "That game no longer exists. Start a new one with `/pig start` or `/poker challenge`."
        )


async def get(conn: Connection, game_id: int) -> Game:
    """Return a game, live or ended. Raises `GameGoneError`."""
    for game in await _load(conn, "WHERE g.id = ?", (game_id,)):
        return game
    raise GameGoneError


async def occupying(conn: Connection, channel_id: int, kind: Kind, user_id: int) -> Game | None:
    """Return a user's live game or pending challenge in a channel."""
    found = await _load(
        conn,
        """WHERE g.id = (SELECT game_id FROM seats WHERE channel_id = ? AND kind = ?
                         AND member IN (SELECT key FROM members WHERE user_id = ?))""",
        (channel_id, kind, user_id),
    )
    return found[0] if found else None


async def involving(conn: Connection, guild_id: int, member: int) -> list[Game]:
    """Return a server's live games and pending challenges that name ``member``."""
    return await _load(
        conn,
        "WHERE g.guild_id = ? AND g.ended_at IS NULL AND ? IN (g.player1, g.player2)",
        (guild_id, member),
    )


async def insert(conn: Connection, game: Game) -> Game:
    """Store a new live game or challenge, and return it with its id."""
    row = vars(game) | {
        "player1": game.player(1).key,
        "player2": _player2(game),
        "record": _words(game.record),
        "boards": _words(game.boards),
    }
    game = replace(game, id=await value(conn, _INSERT, row))
    await _take_seats(conn, game)
    return game


async def save(conn: Connection, before: Game, after: Game) -> Game:
    """Store ``after`` over ``before``, with all that follows from a start or an ending."""
    if after == before:
        return after
    for player in set(after.players) - set(before.players):
        await members.rename(conn, after.guild_id, player.user_id, player.name)
    if (after.pending, after.ending) != (before.pending, before.ending):
        await query(conn, "DELETE FROM seats WHERE game_id = ?", (after.id,))
        if after.ending is None:
            await _take_seats(conn, after)
        elif after.started_at is not None:
            await results.insert(conn, after)
            if after.kind is Kind.POKER:
                after = replace(after, record=await results.head_to_head(conn, after))
    await _update(conn, _STANDING + _PROGRESS, [(after.id, *_standing(after), *_progress(after))])
    return after


async def apply(conn: Connection, changes: list[Change]) -> list[Game | Exception]:
    """Apply ``changes`` in order, each to the game as the one before left it.

    Returns each one's game, or what it raised. All games are read with one statement, and all
    that merely progressed are written with another.
    """
    ids = json.dumps([change.game_id for change in changes])
    found = await _load(conn, "WHERE g.id IN (SELECT value FROM json_each(?))", (ids,))
    current = {game.id: game for game in found}
    progressed = set()
    outcomes: list[Game | Exception] = []
    for game_id, rule in changes:
        outcome: Game | Exception
        try:
            if game_id not in current:
                raise GameGoneError
            before = current[game_id]
            outcome = rule(before)
        except Exception as error:
            outcome = error
        else:
            if outcome.players != before.players or _standing(outcome) != _standing(before):
                outcome = await attempt(conn, partial(save, before=before, after=outcome))
            elif outcome is not before:
                progressed.add(game_id)
        if isinstance(outcome, Game):
            current[game_id] = outcome
        outcomes.append(outcome)
    if progressed:
        await _update(conn, _PROGRESS, [(key, *_progress(current[key])) for key in progressed])
    return outcomes


async def _update(conn: Connection, columns: tuple[str, ...], rows: list[object]) -> None:
    """Write ``rows``, each an id and then its ``columns``, in one step: see `bulk` for why."""
    values = (f"{name} = json_extract(value, '$[{at}]')" for at, name in enumerate(columns, 1))
    await query(
        conn,
        f"""UPDATE games SET {", ".join(values)}
            FROM json_each(?) WHERE games.id = json_extract(value, '$[0]')""",
        (json.dumps(rows),),
    )


async def _take_seats(conn: Connection, game: Game) -> None:
    for player in (game.player(game.host),) if game.pending else game.players:
        if player != COMPUTER:
            await query(
                conn,
                "INSERT INTO seats (channel_id, kind, member, game_id) VALUES (?, ?, ?, ?)",
                (game.channel_id, game.kind, player.key, game.id),
            )


async def _load(conn: Connection, where: str, parameters: Parameters) -> list[Game]:
    return [_game(row) for row in await bulk(conn, _WIDTH, _SELECT + where, parameters)]


def _game(row: list[Any]) -> Game:
    (
        game_id, kind, guild_id, channel_id, seed, goal, host, created_at,
        moved_at, deadline, started_at, moves, boards, command_id,
        ended_at, ending, forfeit, record, repaints, *seated,
    ) = row  # fmt: skip
    one, two = Player(*seated[:3]), Player(*seated[3:])
    players = (one,) if two.key is None else (one, two)
    return Game(
        game_id, Kind(kind), guild_id, channel_id, bytes.fromhex(seed), goal, host, created_at,
        players, moved_at, deadline, started_at, moves, _numbers(boards), command_id,
        ended_at, ending and Ending(ending), forfeit, _numbers(record), repaints,
    )  # fmt: skip


def _progress(game: Game) -> tuple[object, ...]:
    return game.moves, game.moved_at, game.deadline, _words(game.boards), game.command_id


def _standing(game: Game) -> tuple[object, ...]:
    return (
        _player2(game), game.started_at, game.ended_at, game.ending, game.forfeit,
        _words(game.record), game.repaints,
    )  # fmt: skip


def _player2(game: Game) -> int | None:
    return game.player(2).key if len(game.players) == 2 else None


def _words(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def _numbers(words: str) -> tuple[int, ...]:
    return tuple(map(int, words.split()))
