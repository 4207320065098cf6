"""Who did something, where and when."""

from typing import NamedTuple

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Now(NamedTuple):
    """One moment on the bot's two clocks. Both count Unix seconds."""

    date: int
    """The host's clock, which dates records. It can jump."""
    steady: float
    """A clock that never jumps while the bot runs, which times everything else."""


class Channel(NamedTuple):
    """Where a game is played."""

    id: int
    name: str | None = None
    parent_id: int | None = None
    """The channel or forum that a thread is in."""


class Act(NamedTuple):
    """One command or press, in plain values."""

    id: int
    guild_id: int
    channel: Channel
    user_id: int
    name: str
    now: Now
    message_id: int | None = None
    """The message that was pressed, or None for a command."""
    repeated: bool = False
    """Whether the member's previous press on that message was the very same button."""
