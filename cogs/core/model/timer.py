"""A game's timer. Its times are Unix seconds."""

from typing import NamedTuple, Self


class Timer(NamedTuple):
    """When time runs out, and whether the player has been warned."""

    deadline: float | None = None
    """None once the game has ended."""
    remind_at: float | None = None
    """When to ping the player who is to move, if there is still a reminder to send."""
    warned: bool = False
    """Whether the last call reached Discord."""
    paused_at: float | None = None
    """Since when the players cannot reach the bot."""
    waits_for_board: bool = False
    """Whether the move's time has yet to begin, because no board shows it. Meanwhile `deadline`
    is when to give up waiting."""

    def is_due(self, now: float) -> bool:
        """Whether a reminder, or else the deadline, has come."""
        alarm = self.remind_at or self.deadline
        return alarm is not None and self.paused_at is None and alarm <= now

    def resumed(self, now: float, longest: int) -> Self:
        """Return this running again, with the time that was left, but at most ``longest``."""
        if self.paused_at is None or self.deadline is None:
            return self
        shift = min(now - self.paused_at, now + longest - self.deadline)
        remind_at = self.remind_at and self.remind_at + shift
        return self._replace(deadline=self.deadline + shift, remind_at=remind_at, paused_at=None)
