"""Running the games' timers. They are rows, so a restart loses none."""

import asyncio
import json
import logging
from collections.abc import Callable, Collection

from .clock import Clock
from .dates import DAY, MINUTE
from .db import metadata
from .db.games import GameStore
from .db.sql import query
from .errors import DatabaseUnavailableError, GameGoneError
from .model.display import Ping
from .model.game import Ending, Game
from .model.match import Match
from .model.updates import after_reminder
from .outages import Outages, Scope, Shard

log = logging.getLogger(__name__)

_STALL_SECONDS = 10  # A pass this late is an outage for a timer of a few seconds,
_FREEZE_SECONDS = MINUTE  # and one this late is an outage for all.
_ALIVE_SECONDS = 10
_MOST_IN_A_PASS = 200
_MOST_IN_A_COMMIT = 25  # Moves get their turn in between.

_RUNNING = "deadline NOTNULL AND paused_at ISNULL"
_IN_SERVERS = "guild_id IN (SELECT value FROM json_each(:servers))"
_ON_SHARDS = "(max(guild_id, 0) >> 22) % :shard_count IN (SELECT value FROM json_each(:shards))"
_UNDELIVERED = "failures > 1"  # The API may be down for only some routes or channels.


class Timers:
    """Pauses timers where nobody can play, resumes them afterwards, and fires those that are due.

    Nobody could reach a bot that was stopped, frozen or unable to write. That cannot be noted
    while it lasts, so the time is saved every few seconds, and such an outage is dated from then.
    """

    def __init__(self, games: GameStore, outages: Outages, clock: Clock) -> None:
        self._games = games
        self._outages = outages
        self._clock = clock
        self._has_stalled = False
        self._everyone_was_out = self._was_away = True
        self._database_failures = 0
        self._alive_at = 0.0

    def note_stall(self, seconds: float) -> None:
        """Note by how much the coming pass is late, or early if the clock was set back."""
        self._has_stalled = seconds > _STALL_SECONDS
        self._everyone_was_out |= abs(seconds) > _FREEZE_SECONDS

    async def run(self) -> None:
        """Make one pass. The sweep calls this every second."""
        down = self._outages.report()
        await self._pause(down)
        await self._resume_outside(down)
        if all(shard in down for shard in self._outages.shards):
            self._was_away = True
        elif self._was_away or self._clock.now() - self._alive_at >= _ALIVE_SECONDS:
            await self._note_alive()
        await self._fire_due()

    async def _fire_due(self) -> None:
        """The latest come first, so that a backlog never makes a table's few seconds late."""
        async with self._games.db.transaction() as conn:
            due = await query(
                conn,
                f"""SELECT id, guild_id FROM games WHERE {_RUNNING}
                    AND coalesce(remind_at, deadline) <= ? AND ping IS NOT '{Ping.LAST_CALL}'
                    ORDER BY coalesce(remind_at, deadline) DESC LIMIT {_MOST_IN_A_PASS}""",
                (self._clock.now(),),
            )
        game_ids = [game_id for game_id, guild_id in due if self._outages.can_play(guild_id)]
        await self._change_each(game_ids, self._fired)

    def _fired(self, game: Game) -> Game:
        now = self._clock.now()
        if not game.timer.is_due(now):  # A move has come in meanwhile.
            return game
        if self._has_stalled and game.seconds_allowed < MINUTE:
            return game.after_outage(now)
        if isinstance(game, Match) and game.timer.remind_at:
            return after_reminder(game, now)
        after = game.ended(Ending.EXPIRED, now) if game.pending else game.after_time_runs_out(now)
        # A gateway can die silently, and the players' presses with it.
        deadline = game.timer.deadline or now
        if after.ending and not self._outages.has_heard_since(game.guild_id, deadline):
            return game
        return game if after.forfeit and not self._outages.has_api_worked_since(deadline) else after

    async def _pause(self, down: dict[Scope, float]) -> None:
        failures = self._games.db.failures
        everyone_was_out = self._everyone_was_out or failures != self._database_failures
        pause = f"UPDATE games SET paused_at = :since WHERE {_RUNNING}"
        async with self._games.db.transaction() as conn:
            if everyone_was_out:
                alive_at = await metadata.read(conn, metadata.Key.SWEPT_AT) or 0
                await query(conn, pause, {"since": alive_at})
            for scope, since in down.items():
                if isinstance(scope, Shard):
                    parameters = self._as_parameters([scope]) | {"since": since}
                    await query(conn, f"{pause} AND {_ON_SHARDS}", parameters)
            await conn.executemany(
                f"{pause} AND guild_id = :id AND ended_at ISNULL",
                [{"id": one, "since": down[one]} for one in down if not isinstance(one, Shard)],
            )
            behind = f"SELECT id FROM games WHERE sync_at NOTNULL AND {_UNDELIVERED}"
            await query(conn, f"{pause} AND id IN ({behind})", {"since": self._clock.now()})
        self._was_away |= everyone_was_out
        self._everyone_was_out, self._database_failures = False, failures

    async def _resume_outside(self, down: Collection[Scope]) -> None:
        """Resume some timers, the shortest first."""
        async with self._games.db.transaction() as conn:
            found = await query(
                conn,
                f"""SELECT id, guild_id FROM games WHERE paused_at NOTNULL
                    AND NOT ({_IN_SERVERS} OR {_ON_SHARDS} OR {_UNDELIVERED})
                    ORDER BY deadline - paused_at LIMIT {_MOST_IN_A_PASS}""",
                self._as_parameters(down),
            )
        game_ids = [game_id for game_id, guild_id in found if self._outages.can_play(guild_id)]
        await self._change_each(game_ids, self._resumed)

    def _resumed(self, game: Game) -> Game:
        return game if game.timer.paused_at is None else game.after_outage(self._clock.now())

    async def _note_alive(self) -> None:
        """Save the time, and the absence that has just ended if it lasted over a day."""
        now = self._clock.now()
        async with self._games.db.transaction() as conn:
            since = self._was_away and await metadata.read(conn, metadata.Key.SWEPT_AT)
            if since and now - since > DAY:
                await query(conn, "REPLACE INTO absences VALUES (?, ?)", (since, int(now)))
            await metadata.write(conn, metadata.Key.SWEPT_AT, int(now))
        self._alive_at, self._was_away = now, False

    async def _change_each(self, game_ids: list[int], rule: Callable[[Game], Game]) -> None:
        """Apply ``rule`` to each game. One that fails is logged, and does not stop the others."""
        for first in range(0, len(game_ids), _MOST_IN_A_COMMIT):
            group = game_ids[first : first + _MOST_IN_A_COMMIT]
            changes = (self._games.change(game_id, rule) for game_id in group)
            outcomes = await asyncio.gather(*changes, return_exceptions=True)
            for game_id, outcome in zip(group, outcomes, strict=True):
                if isinstance(outcome, DatabaseUnavailableError):
                    raise outcome
                if not isinstance(outcome, Game | GameGoneError):
                    log.error("The timer of game %d failed", game_id, exc_info=outcome)

    def _as_parameters(self, scopes: Collection[Scope]) -> dict[str, object]:
        return {
            "servers": json.dumps([one for one in scopes if not isinstance(one, Shard)]),
            "shards": json.dumps([one.id for one in scopes if isinstance(one, Shard)]),
            "shard_count": self._outages.shard_count,
        }
