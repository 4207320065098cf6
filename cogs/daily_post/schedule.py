"""When a server's daily post is due. These rules are pure: the caller passes in the time."""

from datetime import date, timedelta
from typing import NamedTuple

from ..core.dates import HOUR, MINUTE, Calendar

NONCE_SECONDS = 2 * MINUTE
"""How long Discord surely drops a second message with the same nonce. It says "a few minutes"."""

QUIET_AFTER_DAYS = 7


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

    def is_settled(self, today: date, now: int) -> bool:
        """Whether today's post has been sent, or may have been and cannot safely be sent again."""
        nonce_has_lapsed = not 0 <= now - self.tried_at < NONCE_SECONDS
        return self.sent_day >= today or (self.tried_day >= today and nonce_has_lapsed)

    def is_quiet(self, today: date) -> bool:
        """Whether the server has gone too long without playing to get a post today."""
        return (today - self.active_day).days > QUIET_AFTER_DAYS

    def is_first_of_month(self, today: date) -> bool:
        """Whether no post has been sent yet in the month of ``today``."""
        return self.sent_day < today.replace(day=1)

    def trying(self, today: date, now: int) -> "DailyPost":
        """Return the post as it must be saved before a request for it is made."""
        return self if self.tried_day == today else self._replace(tried_day=today, tried_at=now)


def due_time(post: DailyPost, calendar: Calendar, now: int) -> int:
    """Return the Unix time of a server's next post. If that has passed, today's is due.

    Only today and tomorrow are ever considered, so a post that missed its day is not made up.
    """
    day = calendar.day_at(now)
    if post.is_settled(day, now) or post.is_quiet(day) or post.refused_day >= day:
        day += timedelta(days=1)
    # Where summer time skips the hour, this is the one after it. If that would be tomorrow, as
    # in Greenland, the post comes an hour early instead. A repeated hour counts the first time.
    last_hour = calendar.start_of(day + timedelta(days=1)) - HOUR
    return min(calendar.start_of(day, post.hour), last_hour)
