"""Lengths of time in seconds, and a server's own days."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Calendar(NamedTuple):
    """When a server's days turn. They are not all 24 hours long, so ask here for their bounds."""

    zone: tzinfo = UTC
    earliest_day: date = date.min
    """The day that it was when the zone was last changed, since a day never comes round twice."""

    def day_at(self, moment: float) -> date:
        """Return the server's day at a Unix time that is now or later."""
        return max(datetime.fromtimestamp(moment, self.zone).date(), self.earliest_day)

    def start_of(self, day: date, hour: int = 0) -> int:
        """Return the Unix time at which ``day``, or that ``hour`` of it, begins."""
        return int(datetime.combine(day, time(hour), self.zone).timestamp())
