"""Cutting a period into the bars of a chart, along a server's own hours, days and months."""

import enum
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ..core.dates import DAY, HOUR, MINUTE, Calendar

_MOST_BARS = 36  # Few enough to read on a phone.


class Unit(enum.Enum):
    """How long a bar lasts. The value is its usual length in seconds."""

    HOUR = HOUR
    DAY = DAY
    WEEK = 7 * DAY
    MONTH = 30 * DAY
    YEAR = 365 * DAY


class Timeline(NamedTuple):
    """The Unix time at which each bar starts. A bar lasts until the next one starts."""

    calendar: Calendar
    unit: Unit
    starts: list[int]


def covering(calendar: Calendar, since: int, until: int) -> Timeline:
    """Return the bars that hold a period, in the shortest unit that needs few enough of them."""
    unit = next((unit for unit in Unit if (until - since) / unit.value < _MOST_BARS), Unit.YEAR)
    first = datetime.fromtimestamp(since, calendar.zone)
    if unit is Unit.HOUR:
        # In some zones an hour starts when it is half past in UTC.
        on_the_hour = since - first.minute * MINUTE - first.second
        return Timeline(calendar, unit, list(range(on_the_hour, until + 1, HOUR)))

    # Go by the calendar and not by seconds, since summer time makes days of 23 and 25 hours.
    last = datetime.fromtimestamp(until, calendar.zone)
    days = (first.date() + timedelta(n) for n in range((last.date() - first.date()).days + 1))
    first_days = sorted({_first_day(unit, day) for day in days})
    return Timeline(calendar, unit, [calendar.start_of(day) for day in first_days])


def _first_day(unit: Unit, day: date) -> date:
    """Return the first day of the bar that holds ``day``. Weeks start on Monday."""
    match unit:
        case Unit.WEEK:
            return day - timedelta(day.weekday())
        case Unit.MONTH:
            return day.replace(day=1)
        case Unit.YEAR:
            return day.replace(month=1, day=1)
        case _:
            return day
