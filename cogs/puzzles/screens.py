"""What the bot remembers of each puzzle message from one press to the next."""

from dataclasses import dataclass

from ..core.ui.message import Message
from .question import Move, Question


@dataclass
class Screen:
    """The state of one puzzle message. After quick taps it is ahead of what Discord shows."""

    question: Question | None = None
    marks: int = 0
    move: Move | None = None
    """The answer to ``question``, once there is one."""
    latest: Message | None = None
    """What the message should show."""
    version: int = 0
    """Counts the presses."""
