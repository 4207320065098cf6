"""When a server's daily post is due. These rules are pure: the caller passes in the time."""

from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from ..core.dates import HOUR, MINUTE, Calendar

NONCE_SECONDS = 2 * MINUTE
"""How long Discord surely drops a second message with the same nonce. It says "a few minutes"."""

QUIET_AFTER_DAYS = 7

_ONE_DAY = timedelta(days=1)
_RECHECK_SECONDS = 30  # While someone can still finish yesterday's set.


class DailyPost(NamedTuple):
    """A server's setting, and how its latest post went. The days are the server's own."""

    guild_id: int
    channel_id: int | None = None
    """None while the post is off. The rest is kept then, so that no day gets a second post."""
    hour: int = 9
    active_day: date = date.min
    """The latest day known to have had a finished set or a `/dicemod daily`."""
    sent_day: date = date.min
    """The latest day whose post Discord has confirmed."""
    refused_day: date = date.min
    """The day on which the channel refused the latest post, if it did."""
    tried_day: date = date.min
    """The latest day whose post may have arrived. It is saved just before the request is made."""
    tried_at: int = 0
    """When that post was first tried, which is when its nonce began to age."""
    channel_deleted: bool = False
    """Whether the post is off because its channel was deleted."""

    @property
    def refused_channel(self) -> int | None:
        """The channel that refused the latest post, if one did."""
        return self.channel_id if self.refused_day > date.min else None

    def is_settled(self, today: date, now: float) -> bool:
        """Whether today's post has been sent, or may have been and cannot safely be sent again."""
        nonce_has_lapsed = now - self.tried_at >= NONCE_SECONDS
        return self.sent_day >= today or (self.tried_day >= today and nonce_has_lapsed)

    def is_first_of_month(self, today: date) -> bool:
        """Whether no post has been sent yet in the month of ``today``."""
        return self.sent_day < today.replace(day=1)

    def trying(self, today: date, now: float) -> "DailyPost":
        """Return the post as it must be saved before a request for it is made."""
        if self.tried_day == today:
            return self
        return self._replace(tried_day=today, tried_at=int(now))

    def turned_on(self, channel_id: int, hour: int | None, today: date) -> "DailyPost":
        """Return the post as `/dicemod daily` sets it. With no ``hour``, the one it has stays."""
        return self._replace(
            channel_id=channel_id,
            hour=self.hour if hour is None else hour,
            active_day=today,
            refused_day=date.min,
            channel_deleted=False,
        )

    def turned_off(self, *, channel_deleted: bool = False) -> "DailyPost":
        """Return the post as it is once a moderator has stopped it, or its channel has gone."""
        return self._replace(channel_id=None, refused_day=date.min, channel_deleted=channel_deleted)


class ServerDay(NamedTuple):
    """All that decides a server's post, besides its `DailyPost`."""

    calendar: Calendar
    today: date
    absent_days: Set[date] = frozenset()
    """The days on which the bot was away, which never count as quiet."""
    last_set_closes_at: int = 0
    """While someone can still finish yesterday's set, when it closes."""


def has_gone_quiet(post: DailyPost, day: date, absent_days: Set[date]) -> bool:
    """Whether too many days without a finished set have passed by the morning of ``day``."""
    away = sum(post.active_day < one < day for one in absent_days)
    return (day - post.active_day).days - 1 - away >= QUIET_AFTER_DAYS


def due_time(post: DailyPost, server: ServerDay, now: float) -> int:
    """Return when to look at a server's post next. If that has passed, today's is due.

    Only today and tomorrow are ever considered, so a post that missed its day is not made up.
    """
    calendar, today = server.calendar, server.today
    tomorrow = max(_hour_of(post, calendar, today + _ONE_DAY), calendar.end_of(today))
    if post.is_settled(today, now) or post.refused_day >= today:
        return tomorrow
    if (at_its_hour := _hour_of(post, calendar, today)) > now:
        return at_its_hour
    if server.last_set_closes_at > now:
        return min(server.last_set_closes_at, int(now) + _RECHECK_SECONDS)
    has_said_so = has_gone_quiet(post, post.sent_day, server.absent_days)
    return tomorrow if has_said_so else at_its_hour


def _hour_of(post: DailyPost, calendar: Calendar, day: date) -> int:
    # Where summer time skips the hour, this is the one after it. If that would be tomorrow, as
    # in Greenland, the post comes an hour early instead. A repeated hour counts the first time.
    return min(calendar.start_of(day, post.hour), calendar.start_of(day + _ONE_DAY) - HOUR)
