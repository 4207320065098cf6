"""The buttons under a leaderboard."""

from dataclasses import dataclass

from ..core.ui.actions import Action
from .model import By, Period


@dataclass(frozen=True)
class Rank(Action):
    names = ("standings:rank",)
    kind: str
    goal: int
    by: By
    period: Period
