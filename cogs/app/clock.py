"""The time, by three clocks that may all differ: the host's, a steady one, and Discord's."""

import time

import discord

from ..model.act import DAY, Now

_TOO_LATE_SECONDS = 3  # Discord takes no answer after this.
_DRIFT = 1e-4  # How fast two working clocks may move apart.
_NOTICEABLE_SECONDS = 3


class Clock:
    """The bot's only source of time.

    The steady clock starts from the host's and then only counts seconds, so a host's clock that
    jumps ends no game. Discord's is learnt from the times in the ids of interactions.
    """

    def __init__(self) -> None:
        self._start = discord.utils.utcnow().timestamp() - time.monotonic()
        self._lag: float | None = None
        """How far the steady clock was ahead of the id of the quickest interaction."""
        self._lag_seen_at = 0.0

    def now(self) -> Now:
        """Return this moment."""
        return Now(int(discord.utils.utcnow().timestamp()), self.steady())

    def steady(self) -> float:
        """Return the steady clock's time."""
        return round(self._start + time.monotonic(), 3)

    def offset(self) -> int:
        """Return the seconds to add to a steady time, for the time that players should see."""
        if self._lag is None:
            ahead = self.steady() - discord.utils.utcnow().timestamp()
        else:
            ahead = self._lag
        return -round(ahead) if abs(ahead) > _NOTICEABLE_SECONDS else 0

    def is_late(self, interaction_id: int, *, replayed: bool) -> bool:
        """Return whether an interaction surely took too long to arrive, and learn from it.

        It has if it took that much longer than the quickest one. If there has been none, only one
        that the gateway ``replayed`` is judged, by the host's clock.
        """
        now = self.steady()
        lag = now - discord.utils.snowflake_time(interaction_id).timestamp()
        if abs(lag) > DAY:  # Clocks so far apart tell nothing.
            return False
        if self._lag is None:
            quickest = 0 if replayed else lag
        else:
            quickest = self._lag + _DRIFT * (now - self._lag_seen_at)
        if lag <= quickest:
            self._lag, self._lag_seen_at = lag, now
        return lag - quickest > _TOO_LATE_SECONDS

    def start_afresh(self) -> None:
        """Forget Discord's clock, because it has taken an answer that seemed too late."""
        self._lag = None
