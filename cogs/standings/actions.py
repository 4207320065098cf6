"""The buttons under a leaderboard."""

from dataclasses import dataclass

from ..core.actions import Action
from .model import By, Period


@dataclass(frozen=True)
class SwitchLeaderboard(Action):
    """A button that switches the leaderboard in place for the member who asked for it."""

    name = "standings:switch"
    kind: str
    goal: int
    by: By
    period: Period
    caller_id: int
