"""Who asked for something, where and when, in plain values that need no Discord to test."""

from dataclasses import dataclass
from typing import NamedTuple

from ..text import Text


class Channel(NamedTuple):
    """Where a game is played."""

    id: int
    name: str | None = None
    parent_id: int | None = None
    """The channel or forum that a thread is in."""
    is_private_thread: bool = False


class Place(NamedTuple):
    """A channel, and the server that it is in. A DM or group DM counts as a server of its own."""

    guild_id: int
    """The server's id, or minus a DM's. Records are kept apart by this."""
    channel: Channel
    has_bot: bool = True
    """Whether the bot is a member. If not, it has only the tokens of interactions there."""
    has_app: bool = True
    """Whether a server has added the app, with or without the bot. Only then has it moderators."""
    is_bots_dm: bool = False
    """Whether this is the member's DM with the bot, where there is nobody else to play."""


def is_dm(guild_id: int) -> bool:
    """Whether a `Place.guild_id` stands for a DM or a group DM."""
    return guild_id < 0


@dataclass
class Request:
    """One slash command or press. A handler's `Context` is one, with the means to answer it."""

    place: Place
    user_id: int
    name: str
    now: float
    message_id: int | None = None
    """The message that was pressed, or None for a command."""
    is_on_ephemeral: bool = False
    """Whether only the member sees that message."""
    is_repeat: bool = False
    """Whether the member's previous press on that message was the very same button."""
    note: Text | None = None
    """Set this to tell the member something in private, once their board has been shown."""

    @property
    def guild_id(self) -> int:
        """Short for ``place.guild_id``."""
        return self.place.guild_id

    @property
    def channel(self) -> Channel:
        """Short for ``place.channel``."""
        return self.place.channel
