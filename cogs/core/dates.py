"""Lengths of time in seconds, and a server's own days."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Calendar(NamedTuple):
    """When a server's days turn. They are not all 24 hours long, so ask here for their bounds."""

    zone: tzinfo = UTC
    earliest_day: date = date.min
    """The day that it was when the zone was last changed, since a day never comes round twice."""
    earliest_end: int = 0
    """When that day would have ended in the old zone. A new zone never cuts it short."""

    def day_at(self, moment: float) -> date:
        """Return the server's day at a Unix time that is now or later."""
        if moment < self.earliest_end:
            return self.earliest_day
        return max(self.date_in_zone(moment), self.earliest_day)

    def end_of(self, day: date) -> int:
        """Return the Unix time at which the server's ``day`` ends, for today or a later day."""
        return max(self.start_of(day + timedelta(days=1)), self.earliest_end)

    def date_in_zone(self, moment: float) -> date:
        """Return the zone's date at any Unix time, whatever the server's zone was then."""
        return datetime.fromtimestamp(moment, self.zone).date()

    def start_of(self, day: date, hour: int = 0) -> int:
        """Return the Unix time at which the zone's clocks reach ``day``, or that ``hour`` of it."""
        return int(datetime.combine(day, time(hour), self.zone).timestamp())
