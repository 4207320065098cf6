"""Counting streaks. One missed day is forgiven, and two in a row end a streak."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from itertools import pairwise


def current(played: Iterable[date], today: date, absent: Container[date]) -> int:
    """Return the streak that stands ``today``, which is not missed until it is over.

    ``played`` has the days with a finished set, oldest first. The bot was away on those in
    ``absent``, so nobody has missed them.
    """
    days = [day for day in played if day <= today]
    if not days or _is_broken(days[-1], today, absent):
        return 0
    return _lengths(days, absent)[-1]


def best(played: Iterable[date], absent: Container[date]) -> int:
    """Return the longest streak that there has been."""
    return max(_lengths(played, absent))


def days_between(first: date, last: date) -> list[date]:
    """Return the days after ``first`` and before ``last``."""
    return [first + timedelta(days) for days in range(1, (last - first).days)]


def _lengths(played: Iterable[date], absent: Container[date]) -> list[int]:
    """Return the length of each streak, oldest first."""
    lengths, previous = [0], None
    for day in played:
        if previous and _is_broken(previous, day, absent):
            lengths.append(0)
        lengths[-1] += 1
        previous = day
    return lengths


def _is_broken(first: date, last: date, absent: Container[date]) -> bool:
    """Whether two days in a row were missed between ``first`` and ``last``."""
    pairs = pairwise(days_between(first, last))
    return any(one not in absent and other not in absent for one, other in pairs)
