"""The time, by three clocks that may all differ: the host's, a steady one, and Discord's."""

import time

import discord

from .dates import DAY, Now

_TOO_LATE_SECONDS = 3  # Discord takes no answer after this.
_DRIFT = 1e-4  # How fast two working clocks may move apart.
_NOTICEABLE_SECONDS = 3
_TICK = 1e-6


class Clock:
    """The bot's only source of time.

    The steady clock starts from the host's and then only counts seconds, so a host's clock that
    jumps ends no game. Discord's is learnt from interactions, whose ids hold the time.
    """

    def __init__(self) -> None:
        self._start = _host_time() - time.monotonic()
        self._latest = 0.0
        self._host_ahead = 0.0
        """How far the host's clock was ahead of the steady one, when last compared."""
        self._lag: float | None = None
        """How far the steady clock was ahead of the id of the quickest interaction."""
        self._lag_seen_at = 0.0

    def now(self) -> Now:
        """Return this moment."""
        return Now(int(_host_time()), self.steady())

    def steady(self) -> float:
        """Return the steady clock's time. It never repeats, so it also tells what came first."""
        self._latest = max(self._start + time.monotonic(), self._latest + _TICK)
        return self._latest

    def offset(self) -> int:
        """Return the seconds to add to a steady time, to get the time that players should see."""
        self._compare_with_host()
        behind = self._host_ahead if self._lag is None else -self._lag
        return round(behind) if abs(behind) > _NOTICEABLE_SECONDS else 0

    def is_late(self, interaction_id: int, *, replayed: bool) -> bool:
        """Return whether an interaction surely took too long to arrive, and learn from it.

        It did if it took three seconds longer than the quickest one so far. While there is none
        to compare with, only one that the gateway ``replayed`` is judged, by the host's clock.
        """
        self._compare_with_host()
        now = self.steady()
        lag = now - discord.utils.snowflake_time(interaction_id).timestamp()
        if min(abs(lag), abs(lag + self._host_ahead)) > DAY:  # This id agrees with neither clock.
            return False
        if self._lag is None:
            quickest = -self._host_ahead if replayed else lag
        else:
            quickest = self._lag + _DRIFT * (now - self._lag_seen_at)
        if lag <= quickest:
            self._lag, self._lag_seen_at = lag, now
        return lag - quickest > _TOO_LATE_SECONDS

    def forget_discords_time(self) -> None:
        """Drop the estimate of Discord's clock, which has proved wrong, and learn it afresh."""
        self._lag = None

    def _compare_with_host(self) -> None:
        """Notice when the steady clock has stood still, as it does while a laptop sleeps."""
        host_ahead = _host_time() - self.steady()
        if abs(host_ahead - self._host_ahead) > _NOTICEABLE_SECONDS:
            self._host_ahead = host_ahead
            self.forget_discords_time()


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()
