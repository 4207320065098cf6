"""Who did something, where and when, in plain values that need no Discord to test."""

from typing import NamedTuple

from ..dates import Now


class Channel(NamedTuple):
    """Where a game is played."""

    id: int
    name: str | None = None
    parent_id: int | None = None
    """The channel or forum that a thread is in."""
    is_private_thread: bool = False


class Request(NamedTuple):
    """One slash command or press. `PigPoker.request_from` makes it from an interaction."""

    id: int
    guild_id: int
    channel: Channel
    user_id: int
    name: str
    now: Now
    message_id: int | None = None
    """The message that was pressed, or None for a command."""
    is_repeat: bool = False
    """Whether the member's previous press on that message was the very same button."""
