"""Stopping the timers of games whose players cannot reach the bot, and starting them again."""

import json
from typing import NamedTuple

from .clock import Clock
from .db import metadata
from .db.games import GameStore
from .db.sql import query
from .model.game import Game
from .timers import RUNNING, change_each

_BLIP_SECONDS = 3  # What the gateway misses in a shorter outage still arrives in time.
_HEARTBEAT_SECONDS = 10
_RESUMED_AT_ONCE = 200

_IN_PLACES = """(
    guild_id IN (SELECT value FROM json_each(:servers))
    OR (guild_id >> 22) % :shard_count IN (SELECT value FROM json_each(:shards))
)"""


class Shard(NamedTuple):
    """One of the bot's connections to Discord's gateway."""

    id: int


Place = int | Shard
"""A server, by its id, or all the servers on one shard."""


class Outages:
    """Knows from `GatewayEvents` which places cannot reach the bot. The sweep calls `update`.

    Nobody could reach a bot that was stopped, frozen or unable to write. That cannot be noted
    while it lasts, so a heartbeat is saved, and such an outage is dated from the last one.
    """

    def __init__(self, games: GameStore, clock: Clock) -> None:
        self.down_since: dict[Place, float] = {}
        self.shard_count = 1
        self._games = games
        self._clock = clock
        self._paused: set[Place] = set()
        self._was_down: set[Place] = set()
        self._everyone_was_out = True
        self._database_failures = 0
        self._more_to_resume = False
        self._heartbeat_at = 0.0

    def shard_of(self, guild_id: int) -> Shard:
        """Return the shard on which a server's events arrive."""
        return Shard((guild_id >> 22) % self.shard_count)

    def is_reachable(self, guild_id: int) -> bool:
        """Whether a server's members can reach the bot now."""
        return guild_id not in self.down_since and self.shard_of(guild_id) not in self.down_since

    def note_down(self, place: Place, since: float | None = None) -> None:
        """Note that a place cannot reach the bot, from now unless ``since`` says otherwise."""
        self.down_since.setdefault(place, since or self._clock.steady())

    def note_up(self, place: Place) -> None:
        """Note that a place can reach the bot."""
        self.down_since.pop(place, None)

    def note_freeze(self) -> None:
        """Note that the whole machine has been standing still."""
        self._everyone_was_out = True

    async def update(self) -> None:
        """Pause the timers of the places that are down, and resume those of all others."""
        now, down = self._clock.steady(), dict(self.down_since)
        failures = self._games.db.failures
        everyone_was_out = self._everyone_was_out or failures != self._database_failures
        if everyone_was_out:
            await self._pause_everyone()
        lasting = {place for place, since in down.items() if now - since >= _BLIP_SECONDS}
        if newly_down := lasting - self._paused:
            await self._pause(newly_down, since=min(down[place] for place in newly_down))
        if everyone_was_out or self._more_to_resume or self._was_down - down.keys():
            self._more_to_resume = await self._resume_outside(set(down))
        self._was_down, self._paused = set(down), lasting
        self._everyone_was_out, self._database_failures = False, failures
        if now - self._heartbeat_at >= _HEARTBEAT_SECONDS:
            async with self._games.db.transaction() as conn:
                await metadata.write(conn, metadata.Key.SWEPT_AT, int(now))
            self._heartbeat_at = now

    async def _pause_everyone(self) -> None:
        async with self._games.db.transaction() as conn:
            since = await metadata.read(conn, metadata.Key.SWEPT_AT) or 0
            await query(conn, f"UPDATE games SET paused_at = ? WHERE {RUNNING}", (since,))

    async def _pause(self, places: set[Place], since: float) -> None:
        async with self._games.db.transaction() as conn:
            await query(
                conn,
                f"""UPDATE games INDEXED BY games_by_alarm SET paused_at = :since
                    WHERE {RUNNING} AND {_IN_PLACES}""",
                self._as_parameters(places) | {"since": since},
            )

    async def _resume_outside(self, places: set[Place]) -> bool:
        """Resume some timers, the shortest first. Returns whether there may be more."""
        async with self._games.db.transaction() as conn:
            found = await query(
                conn,
                f"""SELECT id FROM games WHERE paused_at NOTNULL AND NOT {_IN_PLACES}
                    ORDER BY deadline - paused_at LIMIT {_RESUMED_AT_ONCE}""",
                self._as_parameters(places),
            )
        await change_each(self._games, [game_id for (game_id,) in found], self._resumed)
        return len(found) == _RESUMED_AT_ONCE

    def _resumed(self, game: Game) -> Game:
        return game if game.timer.paused_at is None else game.after_outage(self._clock.now())

    def _as_parameters(self, places: set[Place]) -> dict[str, object]:
        return {
            "servers": json.dumps([one for one in places if not isinstance(one, Shard)]),
            "shards": json.dumps([one.id for one in places if isinstance(one, Shard)]),
            "shard_count": self.shard_count,
        }
