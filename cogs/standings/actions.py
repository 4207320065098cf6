"""The buttons under a leaderboard."""

from dataclasses import dataclass

from ..core.model.actions import Action
from .model import By, Period


@dataclass(frozen=True)
class ShowLeaderboard(Action):
    """A button from version 2.0, which does not say whose leaderboard it is on."""

    names = ("standings:rank",)
    kind: str
    goal: int
    by: By
    period: Period


@dataclass(frozen=True)
class SwitchLeaderboard(ShowLeaderboard):
    """A button that switches the leaderboard in place for the member who asked for it."""

    names = ("standings:switch",)
    caller_id: int
