"""What the bot remembers of each puzzle message from one press to the next."""

from dataclasses import dataclass

from ..core.ui.message import Draw
from .question import Move, Question

_MOST_REMEMBERED = 2000


@dataclass
class Screen:
    """The state of one puzzle message. After quick taps it is ahead of what Discord shows."""

    question: Question | None = None
    marks: int = 0
    move: Move | None = None
    """The answer to ``question``, once there is one."""
    latest: Draw | None = None
    """What the message should show."""
    latest_arrived: bool = False
    """Whether Discord has confirmed the edit that shows ``latest``."""


class Screens:
    """The puzzle messages that were pressed most recently. The rest are forgotten."""

    def __init__(self) -> None:
        self._by_message: dict[int, Screen] = {}

    def of(self, message_id: int) -> Screen:
        """Return what is known of a message, which is nothing after a restart."""
        screen = self._by_message.pop(message_id, None) or Screen()
        self._by_message[message_id] = screen
        if len(self._by_message) > _MOST_REMEMBERED:
            del self._by_message[next(iter(self._by_message))]  # A dict keeps the oldest first.
        return screen
