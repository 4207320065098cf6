"""The time, as Discord has it. The host's own clock may be wrong, and may jump."""

import time
from datetime import date

import discord

from .dates import DAY, Calendar

_TOO_LATE_SECONDS = 3  # Discord takes no response after this.
_DATE_ERROR_SECONDS = 2  # A `Date` header is cut to the second, and its server may be one off.
_TICK = 1e-6


class Clock:
    """The bot's only source of time. It counts seconds, and is set from what Discord sends.

    The `Date` header of a response sets it to the second, from login on. The id of an interaction
    holds the millisecond at which it was made, and sets it more finely.
    """

    def __init__(self) -> None:
        self._offset: float | None = None
        self._date_offset: float | None = None
        self._is_set_by_an_interaction = False
        self._latest = 0.0

    def now(self) -> float:
        """Return the Unix time. It never repeats, so it also tells what came first."""
        if self._offset is None:  # The host's clock is only a first guess.
            self._offset = discord.utils.utcnow().timestamp() - time.monotonic()
        self._latest = max(self._offset + time.monotonic(), self._latest + _TICK)
        return self._latest

    def utc_day(self) -> date:
        """Return today's date in UTC. A server's own day comes from its `Calendar`."""
        return Calendar().day_at(self.now())

    def set_from_response(self, dated_at: float, seconds_taken: float) -> None:
        """Take the `Date` of a response, unless it agrees with the last one that was taken.

        It disagrees once the machine has slept, or its count of seconds has drifted.
        """
        offset, error = dated_at - time.monotonic(), _DATE_ERROR_SECONDS + seconds_taken
        if self._date_offset is None or abs(offset - self._date_offset) > error:
            self._offset = self._date_offset = offset
            self._is_set_by_an_interaction, self._latest = False, 0

    def set_from_interaction(self, created_at: float) -> None:
        """Take the time of an interaction that has only just been made."""
        self._offset = created_at - time.monotonic()
        self._is_set_by_an_interaction, self._latest = True, min(self._latest, created_at)

    def is_late(self, created_at: float, *, is_replayed: bool) -> bool:
        """Return whether an interaction is surely too old for a response, and learn from it.

        The first one is believed, unless the gateway is replaying what the bot has missed.
        """
        age = self.now() - created_at
        if age > DAY:  # No session lasts through that, so this id does not hold a true time.
            return False
        if age < 0 or not (self._is_set_by_an_interaction or is_replayed):
            self.set_from_interaction(created_at)
            return False
        return age > _TOO_LATE_SECONDS
