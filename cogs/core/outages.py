"""The one answer to "could this server play?", which every timer asks."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .clock import Clock
from .model.request import is_dm
from .network import Api

_HEARTBEAT_SECONDS = 45  # Discord asks for one about every 41 seconds, and answers each.
_BLIP_SECONDS = 3  # What the gateway misses in a shorter outage still arrives in time.


class Shard(NamedTuple):
    """One of the bot's connections to Discord's gateway."""

    id: int


Scope = int | Shard
"""What can be down: a server, by its id, or all the servers on one shard."""


class Outages:
    """Knows which shards and servers are down, and when each shard was last heard from."""

    def __init__(self, clock: Clock, api: Api) -> None:
        self.shard_count = 1
        self._clock = clock
        self._api = api
        self._down_since: dict[Scope, float] = {}
        self._unreported: dict[Scope, float] = {}
        """The outages that have ended since the last `report`, which may have missed them."""
        self._heard_at: dict[Shard, float] = {}
        self._ever_up: set[Shard] = set()
        self._latencies: dict[int, float] = {}
        self._latencies_read_at = 0.0

    @property
    def shards(self) -> list[Shard]:
        """All of the bot's shards."""
        return [Shard(number) for number in range(self.shard_count)]

    def shard_of(self, guild_id: int) -> Shard:
        """Return the shard on which the events of a server, or of a DM, arrive."""
        return Shard(0 if is_dm(guild_id) else (guild_id >> 22) % self.shard_count)

    def is_connected(self) -> bool:
        """Whether every shard has a session."""
        return all(
            self.has_had_a_session(one) and one not in self._down_since for one in self.shards
        )

    def down_since(self, scope: Scope) -> float | None:
        """Return since when that very shard or server has been down, or None if it is up."""
        return self._down_since.get(scope)

    def is_reachable(self, guild_id: int) -> bool:
        """Whether a server's commands and presses can reach the bot now."""
        return guild_id not in self._down_since and self.shard_of(guild_id) not in self._down_since

    def can_play(self, guild_id: int) -> bool:
        """Like `is_reachable`, and whether every outage of that server has been reported."""
        was_just_down = guild_id in self._unreported or self.shard_of(guild_id) in self._unreported
        return self.is_reachable(guild_id) and not was_just_down

    def has_heard_since(self, guild_id: int, moment: float) -> bool:
        """Whether a server's shard has shown since ``moment`` that it has not silently died."""
        return self._heard_at.get(self.shard_of(guild_id), 0) >= moment

    def has_api_worked_since(self, moment: float) -> bool:
        """Like `has_heard_since`, for the API. If not, the bot is about to ask it."""
        return self._api.has_worked_since(moment)

    def has_had_a_session(self, shard: Shard) -> bool:
        """Whether a shard has connected since the bot started."""
        return shard in self._ever_up

    def report(self) -> dict[Scope, float]:
        """Return all that could not play at some time since the last call, and since when.

        A blip is left out.
        """
        down, self._unreported = self._down_since | self._unreported, {}
        if since := self._api.down_since:  # The API takes every shard with it.
            down |= {shard: min(since, down.get(shard, since)) for shard in self.shards}
        latest = self._clock.now() - _BLIP_SECONDS
        return {scope: since for scope, since in down.items() if since <= latest}

    def note_down(self, scope: Scope, since: float | None = None) -> None:
        """Note that a shard or a server is down, from now unless ``since`` says otherwise."""
        self._down_since.setdefault(scope, since or self._clock.now())

    def note_disconnect(self, shard: Shard) -> None:
        """Like `note_down`. A shard that has missed a heartbeat died when it was last heard."""
        now = self._clock.now()
        heard_at = self._heard_at.get(shard, now)
        self.note_down(shard, heard_at if now - heard_at > _HEARTBEAT_SECONDS else now)

    def note_up(self, scope: Scope) -> None:
        """Note that a shard or a server is up."""
        if since := self._down_since.pop(scope, None):
            self._unreported.setdefault(scope, since)
        if isinstance(scope, Shard):
            self._ever_up.add(scope)
            self.note_heard(scope)

    def note_late(self, guild_id: int, created_at: float) -> None:
        """Note an interaction that came too late, which shows that its server could not play."""
        self._unreported.setdefault(guild_id, created_at)

    def note_heard(self, shard: Shard) -> None:
        """Note that the gateway has just sent something on ``shard``."""
        self._heard_at[shard] = self._clock.now()

    def note_latencies(self, latencies: Iterable[tuple[int, float]]) -> None:
        """Take ``bot.latencies``. A new one is discord.py's only sign of a heartbeat's answer."""
        for number, latency in latencies:
            if math.isfinite(latency) and self._latencies.get(number, latency) != latency:
                shard = Shard(number)
                self._heard_at[shard] = max(self._heard_at.get(shard, 0), self._latencies_read_at)
            self._latencies[number] = latency
        self._latencies_read_at = self._clock.now()
