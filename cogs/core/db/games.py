"""Loading and saving games."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import DatabaseUnavailableError, GameGoneError
from ..model.game import G, Game
from ..model.match import Match
from ..model.player import Player
from ..model.updates import with_updates_due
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
_NO_OPPONENT = -1


@dataclass
class _Change:
    game_id: int
    rule: Callable[[Game], Game]
    outcome: Any = None
    """The game as it was saved, or what the rule raised."""


class GameStore:
    """The `games` table, with each game's players, seats and results.

    ``class_of`` gives the class of a kind of game, from the bot's registry, and ``now`` the time.
    """

    def __init__(
        self, db: Database, class_of: Callable[[str], type[Game]], now: Callable[[], float]
    ) -> None:
        self.db = db
        self._now = now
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
        self,
        conn: Connection,
        game_class: type[G],
        channel_id: int,
        player: Player,
        opponent: Player | None = None,
    ) -> G | None:
        """Return the live game of a kind that ``player`` has in a channel, if any.

        In a game for two there is one for each ``opponent``, and None finds an open challenge.
        """
        found = await self.select(
            conn,
            """id = (SELECT game_id FROM seats
                     WHERE (channel_id, kind, member, opponent) = (?, ?, ?, ?))""",
            (channel_id, game_class.kind, player.key, opponent.key if opponent else _NO_OPPONENT),
        )
        return next((game for game in found if isinstance(game, game_class)), None)

    async def waiting(self, conn: Connection, game_class: type[G], channel_id: int) -> list[G]:
        """Return a channel's challenges or tables of a kind that await a start, oldest first."""
        found = await self.select(
            conn,
            """id IN (SELECT game_id FROM seats WHERE channel_id = ? AND kind = ?)
               AND started_at ISNULL ORDER BY id""",
            (channel_id, game_class.kind),
        )
        return [game for game in found if isinstance(game, game_class)]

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
        else:
            after = with_updates_due(stored, after, self._now())
        after = await _save_related_rows(conn, before, after)
        await _update(conn, [(stored, after)])
        return after

    async def change(self, game_id: int, rule: Callable[[Game], G]) -> G:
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
        saved: G = change.outcome
        return saved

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
                after = with_updates_due(before, change.rule(before), self._now())
            except Exception as error:
                change.outcome = error
            else:
                change.outcome = latest[before.id] = await _save_related_rows(conn, before, after)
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
    await _save_seats(conn, before, after)
    if after.ending and after.started_at is not None and not (before and before.ending):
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


async def _save_seats(conn: Connection, before: Game | None, after: Game) -> None:
    """Keep `seats` in step. Its key refuses a game that a member already has in a channel."""
    had, has = _seats(before) if before else set(), _seats(after)
    columns = "(channel_id, kind, member, opponent, game_id)"
    for seats, sql in (
        (had - has, f"DELETE FROM seats WHERE {columns} = (?, ?, ?, ?, ?)"),
        (has - had, f"INSERT INTO seats {columns} VALUES (?, ?, ?, ?, ?)"),
    ):
        if seats:
            await conn.executemany(
                sql, [(after.channel_id, after.kind, *seat, after.id) for seat in seats]
            )


def _seats(game: Game) -> set[tuple[int, int]]:
    """Return the key of each occupant, with that of their opponent."""
    if isinstance(game, Match) and game.opponent:
        one, two = (player.key for player in game.players)
        return {(player.key, two if player.key == one else one) for player in game.occupants}
    return {(player.key, _NO_OPPONENT) for player in game.occupants}
