"""Who did something, where and when."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Act:
    """One command or press, in plain values."""

    id: int
    guild_id: int
    channel_id: int
    user_id: int
    name: str
    now: int
    board: int | None = None
    """The message that was pressed, or None for a command."""
