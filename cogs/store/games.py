"""Loading and saving games."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..model.game import G, Game, Step
from ..model.match import Match
from ..model.player import Player
from ..model.refusal import RefusedError, Why
from . import members, results, rows
from .sql import Connection, Parameters, attempt, query, value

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
    await _save_seats(conn, (), game)
    return game


async def save(conn: Connection, before: G, after: G) -> G:
    """Store ``after`` over ``before``, with all that follows from its players or its ending."""
    if after.players != before.players:
        await _save_players(conn, before.players, after)
    await _save_seats(conn, before.occupants, after)
    if after.ending != before.ending and after.started_at is not None:
        await results.insert(conn, after)
        if isinstance(after, Match):
            after = replace(after, record=await results.head_to_head(conn, after))
    await _update(conn, [(before, after)])
    return after


async def apply(conn: Connection, changes: list[Change]) -> list[Step[Game] | Exception]:
    """Apply ``changes`` in order, each to the game as the one before left it.

    Returns each one's step, or what it raised. All games are read with one statement, and those
    whose own row is all that changed are written together.
    """
    ids = json.dumps([change.game_id for change in changes])
    found = await _load(conn, "WHERE id IN (SELECT value FROM json_each(?))", (ids,))
    stored = {game.id: game for game in found}
    current = dict(stored)
    outcomes: list[Step[Game] | Exception] = []
    for game_id, rule in changes:
        try:
            if game_id not in current:
                raise RefusedError(Why.GAME_GONE)
            step = rule(current[game_id])
        except Exception as error:
            outcomes.append(error)
            continue
        if _other_tables(step.game) != _other_tables(stored[game_id]):
            saved = await attempt(conn, partial(save, before=stored[game_id], after=step.game))
            if isinstance(saved, Exception):
                outcomes.append(saved)
                continue
            stored[game_id], step = saved, step._replace(game=saved)
        current[game_id] = step.game
        outcomes.append(step)
    await _update(conn, [(stored[game_id], game) for game_id, game in current.items()])
    return outcomes


def _other_tables(game: Game) -> object:
    """Return all that `save` keeps in step outside the game's own row."""
    return game.players, game.occupants, game.ending


async def _update(conn: Connection, changes: Iterable[tuple[Game, Game]]) -> None:
    """Write the columns that changed, with one statement for the games that changed alike."""
    alike = defaultdict(list)
    for before, after in changes:
        if after is not before and (columns := rows.changed_columns(before, after)):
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
    keys = {player.key for player in game.players}
    if gone := {player.key for player in before} - keys:
        await query(
            conn, "DELETE FROM players WHERE game_id = ? AND seat > ?", (game.id, len(game.players))
        )
        await members.erase_unused(conn, gone)
    for player in set(game.players) - set(before):
        if any(player.key == earlier.key for earlier in before):
            await members.rename(conn, player)


async def _save_seats(conn: Connection, before: Sequence[Player], game: Game) -> None:
    """Store the occupants of ``game`` over those that it had ``before``."""
    old, new = ({player.key for player in players} for players in (before, game.occupants))
    for sql, keys in (
        ("DELETE FROM seats WHERE (channel_id, kind, member, game_id) = (?, ?, ?, ?)", old - new),
        ("INSERT INTO seats (channel_id, kind, member, game_id) VALUES (?, ?, ?, ?)", new - old),
    ):
        if keys:
            await conn.executemany(
                sql, [(game.channel_id, game.kind, key, game.id) for key in keys]
            )


async def _load(conn: Connection, where: str, parameters: Parameters) -> list[Game]:
    return [
        rows.game_of(
            dict(zip(rows.COLUMNS, columns, strict=True)),
            tuple(Player(*player) for _seat, *player in sorted(json.loads(players))),
        )
        for *columns, players in await query(conn, _SELECT + where, parameters)
    ]
