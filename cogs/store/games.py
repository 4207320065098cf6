"""Loading and saving games."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.db.sql import Connection, Parameters, query, value
from ..model.game import G, Game, Step
from ..model.player import Player
from ..model.refusal import RefusedError, Why
from ..model.result import Record
from . import members, results, rows

_SELECT = f"""
    SELECT {", ".join(rows.COLUMNS)}, (
        SELECT json_group_array(json_array(seat, member, user_id, name))
        FROM players LEFT JOIN members ON key = member WHERE game_id = games.id
    ) FROM games
"""

# Ids never fall behind the clock, so that buttons posted before a backup was restored, or the
# file replaced, cannot reach a later game.
_NEXT_ID = """
    max(:created_at * 1000, coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0) + 1)
"""

_Seat = tuple[int, str, int, int]


class Change(NamedTuple):
    """A pure function to apply to a stored game."""

    game_id: int
    rule: Callable[[Game], Step[Game]]


async def get(conn: Connection, game_id: int) -> Game:
    """Return a game, live or ended. Raises `RefusedError` if it is gone."""
    for game in await _load(conn, "WHERE id = ?", (game_id,)):
        return game
    raise RefusedError(Why.GAME_GONE)


async def occupying(conn: Connection, kind: type[G], channel_id: int, key: int) -> G | None:
    """Return the game of a kind in a channel that has the member ``key`` among its occupants."""
    found = await _load(
        conn,
        "WHERE id = (SELECT game_id FROM seats WHERE channel_id = ? AND kind = ? AND member = ?)",
        (channel_id, kind.kind, key),
    )
    return next((game for game in found if isinstance(game, kind)), None)


async def involving(conn: Connection, guild_id: int, key: int) -> list[Game]:
    """Return a server's games that name the member ``key`` and have not ended, newest first."""
    return await _load(
        conn,
        """WHERE guild_id = ? AND ended_at ISNULL
           AND EXISTS (SELECT 1 FROM players WHERE game_id = games.id AND member = ?)
           ORDER BY id DESC""",
        (guild_id, key),
    )


async def following(conn: Connection, game: Game) -> Game | None:
    """Return the game that was opened to follow ``game`` and has yet to start, if there is one."""
    found = await _load(
        conn, "WHERE guild_id = ? AND ended_at ISNULL AND follows = ?", (game.guild_id, game.id)
    )
    return next((one for one in found if one.pending), None)


async def insert(conn: Connection, game: G) -> G:
    """Store a new game, and return it with its id."""
    row = rows.row_of(game)
    values = ", ".join(_NEXT_ID if name == "id" else f":{name}" for name in row)
    sql = f"INSERT INTO games ({', '.join(row)}) VALUES ({values}) RETURNING id"
    game = replace(game, id=await value(conn, sql, row))
    await _save_players(conn, (), game)
    await _save_seats(conn, set(), _seats([game]))
    return game


async def save(conn: Connection, before: G, after: G) -> G:
    """Store ``after`` over ``before``, with all that follows from its players or its ending."""
    records = await _save_all(conn, [(before, after)])
    return _with_record(after, records)


async def apply(conn: Connection, changes: list[Change]) -> list[Step[Game] | Exception]:
    """Apply ``changes`` in order, each to the game as the one before left it.

    Returns each one's step, or what its rule raised. All the games share each statement.
    """
    ids = json.dumps([change.game_id for change in changes])
    stored = await _load(conn, "WHERE id IN (SELECT value FROM json_each(?))", (ids,))
    current = {game.id: game for game in stored}
    outcomes: list[Step[Game] | Exception] = []
    for game_id, rule in changes:
        try:
            if game_id not in current:
                raise RefusedError(Why.GAME_GONE)
            step = rule(current[game_id])
            current[game_id] = step.game
            outcomes.append(step)
        except Exception as error:
            outcomes.append(error)
    changed = [(game, current[game.id]) for game in stored if current[game.id] is not game]
    records = await _save_all(conn, changed)
    return [
        one if isinstance(one, Exception) else Step(_with_record(one.game, records), one.note)
        for one in outcomes
    ]


async def _save_all(conn: Connection, changes: list[tuple[Game, Game]]) -> dict[int, Record]:
    """Store each second game over the first. Returns the record of each match that has ended."""
    reseated = [(old, new) for old, new in changes if old.occupants != new.occupants]
    await _save_seats(conn, _seats(old for old, _ in reseated), _seats(new for _, new in reseated))
    for old, new in changes:
        if new.players != old.players:
            await _save_players(conn, old.players, new)
    ended = [new for old, new in changes if new.ending != old.ending and new.started_at is not None]
    records = await results.insert(conn, ended) if ended else {}
    await _save_rows(conn, [(old, _with_record(new, records)) for old, new in changes])
    return records


def _with_record(game: G, records: dict[int, Record]) -> G:
    return game.with_record(records[game.id]) if game.id in records and game.ending else game


async def _save_rows(conn: Connection, changes: list[tuple[Game, Game]]) -> None:
    """Write the columns that changed, with one statement for the games that changed alike."""
    alike = defaultdict(list)
    for before, after in changes:
        if columns := rows.changed_columns(before, after):
            alike[tuple(columns)].append((*columns.values(), before.id))
    for names, values in alike.items():
        assignments = ", ".join(f"{name} = ?" for name in names)
        await conn.executemany(f"UPDATE games SET {assignments} WHERE id = ?", values)


async def _save_players(conn: Connection, before: Sequence[Player], game: Game) -> None:
    """Store the players of ``game`` over those that it had ``before``."""
    changed = set(enumerate(game.players, start=1)) - set(enumerate(before, start=1))
    await conn.executemany(
        "REPLACE INTO players (game_id, seat, member) VALUES (?, ?, ?)",
        [(game.id, seat, player.key) for seat, player in changed],
    )
    keys_before = {player.key for player in before}
    if gone := keys_before - {player.key for player in game.players}:
        await query(
            conn, "DELETE FROM players WHERE game_id = ? AND seat > ?", (game.id, len(game.players))
        )
        await members.erase_unused(conn, gone)
    for player in set(game.players) - set(before):
        if player.key in keys_before:
            await members.rename(conn, player)


def _seats(games: Iterable[Game]) -> set[_Seat]:
    return {
        (game.channel_id, game.kind, one.key, game.id) for game in games for one in game.occupants
    }


async def _save_seats(conn: Connection, before: set[_Seat], after: set[_Seat]) -> None:
    columns = "(channel_id, kind, member, game_id)"
    if freed := before - after:
        await conn.executemany(f"DELETE FROM seats WHERE {columns} = (?, ?, ?, ?)", freed)
    if taken := after - before:
        await conn.executemany(f"INSERT INTO seats {columns} VALUES (?, ?, ?, ?)", taken)


async def _load(conn: Connection, where: str, parameters: Parameters) -> list[Game]:
    return [
        rows.game_of(
            dict(zip(rows.COLUMNS, columns, strict=True)),
            tuple(Player(*player) for _seat, *player in sorted(json.loads(players))),
        )
        for *columns, players in await query(conn, _SELECT + where, parameters)
    ]
