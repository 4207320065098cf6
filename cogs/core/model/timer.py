"""A game's timer. Its times are on the steady clock: see `Now`."""

from typing import NamedTuple, Self

_SECONDS_AFTER_WARNING = 60


class Timer(NamedTuple):
    """When time runs out, and whether the player has been warned."""

    deadline: float | None = None
    """None once the game has ended."""
    remind_at: float | None = None
    """When the last call is due, if there is one still to make."""
    warned: bool = False
    """Whether the last call reached Discord."""
    paused_at: float | None = None
    """Since when the players cannot reach the bot."""
    waits_for_board: bool = False
    """Whether the move's time has yet to begin, because no board shows it. Meanwhile `deadline`
    is when to give up waiting."""

    def is_due(self, now: float) -> bool:
        """Whether the last call, or else the deadline, has come."""
        alarm = self.remind_at or self.deadline
        return alarm is not None and self.paused_at is None and alarm <= now

    def after_warning(self, now: float) -> Self:
        """Return this once the last call has been sent. A late one still leaves time to move."""
        deadline = self.deadline and max(self.deadline, now + _SECONDS_AFTER_WARNING)
        return self._replace(warned=True, deadline=deadline)

    def resumed(self, now: float, longest: int) -> Self:
        """Return this running again, with the time that was left, but at most ``longest``."""
        if self.paused_at is None or self.deadline is None:
            return self
        shift = min(now - self.paused_at, now + longest - self.deadline)
        remind_at = self.remind_at and self.remind_at + shift
        return self._replace(deadline=self.deadline + shift, remind_at=remind_at, paused_at=None)
