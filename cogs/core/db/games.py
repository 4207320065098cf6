"""Loading and saving games."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import DatabaseUnavailableError, GameGoneError
from ..model.game import G, Game, MoveResult
from ..model.player import Player
from . import members, results, rows
from .database import Database
from .sql import Connection, Parameters, query, value

_SELECT = """
    SELECT *, (
        SELECT json_group_array(json_array(seat, member, user_id, name))
        FROM players LEFT JOIN members ON key = member WHERE game_id = games.id
    ) AS players FROM games
"""

# Ids never fall behind the clock, so that buttons posted before a backup was restored, or the
# file replaced, cannot reach a later game.
_NEXT_ID = """
    max(:created_at * 1000, coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0) + 1)
"""


@dataclass
class _Change:
    game_id: int
    rule: Callable[[Game], MoveResult[Any]]
    outcome: MoveResult[Any] | Exception = field(init=False)


class GameStore:
    """The `games` table, with each game's players, seats and results.

    ``class_of`` gives the class of a kind of game, from the bot's registry.
    """

    def __init__(self, db: Database, class_of: Callable[[str], type[Game]]) -> None:
        self.db = db
        self._class_of = class_of
        self._columns: list[str] = []
        self._waiting: list[_Change] = []

    async def select(self, conn: Connection, where: str, parameters: Parameters = ()) -> list[Game]:
        """Return the games that meet an SQL condition, which may end in an ORDER BY."""
        if not self._columns:
            columns = await query(conn, "SELECT name FROM pragma_table_info('games')")
            self._columns = [*(name for (name,) in columns), "players"]
        games = []
        for values in await query(conn, f"{_SELECT} WHERE {where}", parameters):
            row = dict(zip(self._columns, values, strict=True))
            players = tuple(Player(*one) for _seat, *one in sorted(json.loads(row["players"])))
            games.append(rows.game_of(self._class_of(row["kind"]), row, players))
        return games

    async def get(self, conn: Connection, game_id: int) -> Game:
        """Return a game, live or ended. Raises `GameGoneError` if it is not on record."""
        found = await self.select(conn, "id = ?", (game_id,))
        if not found:
            raise GameGoneError
        return found[0]

    async def occupying(
        self, conn: Connection, game_class: type[G], channel_id: int, player: Player
    ) -> G | None:
        """Return the game of a kind in a channel that has ``player`` among its occupants."""
        found = await self.select(
            conn,
            "id = (SELECT game_id FROM seats WHERE channel_id = ? AND kind = ? AND member = ?)",
            (channel_id, game_class.kind, player.key),
        )
        return next((game for game in found if isinstance(game, game_class)), None)

    async def involving(self, conn: Connection, guild_id: int, player: Player) -> list[Game]:
        """Return a server's games that name ``player`` and have not ended, newest first."""
        return await self.select(
            conn,
            """guild_id = ? AND ended_at ISNULL
               AND EXISTS (SELECT 1 FROM players WHERE game_id = games.id AND member = ?)
               ORDER BY id DESC""",
            (guild_id, player.key),
        )

    async def save(self, conn: Connection, before: G | None, after: G) -> G:
        """Store ``after`` in place of ``before``, or as a new game, and return it as stored."""
        stored = before
        if stored is None:
            stored = after = replace(after, id=await _insert(conn, after))
        after = await _save_related_rows(conn, before, after)
        await _update(conn, [(stored, after)])
        return after

    async def change(self, game_id: int, rule: Callable[[Game], MoveResult[G]]) -> MoveResult[G]:
        """Load a game, and save and return what ``rule`` makes of it. Raises what ``rule`` raises.

        Every press comes this way, so those that wait together share one SELECT and one UPDATE.
        """
        change = _Change(game_id, rule)
        if not self._waiting:
            self._saving = asyncio.create_task(self._save_waiting())
        self._waiting.append(change)
        try:
            await asyncio.shield(self._saving)
        except DatabaseUnavailableError:
            raise
        except Exception:  # One damaged game must not fail the others, so each now goes alone.
            async with self.db.transaction() as conn:
                await self._save_changes(conn, [change])
        if isinstance(change.outcome, Exception):
            raise change.outcome
        return change.outcome

    async def _save_waiting(self) -> None:
        changes = self._waiting  # It goes on growing until the transaction begins.
        try:
            async with self.db.transaction() as conn:
                self._waiting = []
                await self._save_changes(conn, changes)
        finally:
            if self._waiting is changes:  # The transaction could not begin.
                self._waiting = []

    async def _save_changes(self, conn: Connection, changes: list[_Change]) -> None:
        ids = json.dumps([change.game_id for change in changes])
        stored = await self.select(conn, "id IN (SELECT value FROM json_each(?))", (ids,))
        latest = {game.id: game for game in stored}
        for change in changes:
            try:
                if (before := latest.get(change.game_id)) is None:
                    raise GameGoneError
                after, note = change.rule(before)
            except Exception as error:
                change.outcome = error
            else:
                latest[before.id] = await _save_related_rows(conn, before, after)
                change.outcome = MoveResult(latest[before.id], note)
        await _update(conn, [(game, latest[game.id]) for game in stored])


async def count_occupied(conn: Connection, player: Player) -> int:
    """Return how many live games and challenges ``player`` is an occupant of."""
    count: int = await value(conn, "SELECT count(*) FROM seats WHERE member = ?", (player.key,))
    return count


async def _insert(conn: Connection, game: Game) -> int:
    row = rows.row_of(game)
    values = ", ".join(_NEXT_ID if name == "id" else f":{name}" for name in row)
    game_id: int = await value(
        conn, f"INSERT INTO games ({', '.join(row)}) VALUES ({values}) RETURNING id", row
    )
    return game_id


async def _update(conn: Connection, pairs: list[tuple[Game, Game]]) -> None:
    """Write the columns that differ within each pair: a game as it is stored, and as it is now."""
    statements = defaultdict(list)
    for stored, game in pairs:
        if columns := rows.changed_columns(stored, game):
            assignments = ", ".join(f"{name} = ?" for name in columns)
            sql = f"UPDATE games SET {assignments} WHERE id = ?"
            statements[sql].append((*columns.values(), game.id))
    for sql, parameters in statements.items():
        await conn.executemany(sql, parameters)


async def _save_related_rows(conn: Connection, before: Game | None, after: G) -> G:
    """Keep a game's players and seats in step, and record its results once it has ended."""
    await _save_players(conn, before.players if before else (), after)
    await _save_seats(conn, before.occupants if before else (), after)
    if after.has_results and not (before and before.has_results):
        return await results.record(conn, after)
    return after


async def _save_players(conn: Connection, before: Sequence[Player], game: Game) -> None:
    """Store the players of ``game`` in place of those that it had ``before``."""
    if game.players == before:
        return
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


async def _save_seats(conn: Connection, before: Sequence[Player], game: Game) -> None:
    """Keep `seats` in step. Its key refuses a member's second game of a kind in a channel."""
    had, has = ({player.key for player in players} for players in (before, game.occupants))
    for keys, sql in (
        (had - has, "DELETE FROM seats WHERE (channel_id, kind, member, game_id) = (?, ?, ?, ?)"),
        (has - had, "INSERT INTO seats (channel_id, kind, member, game_id) VALUES (?, ?, ?, ?)"),
    ):
        if keys:
            await conn.executemany(
                sql, [(game.channel_id, game.kind, one, game.id) for one in keys]
            )
