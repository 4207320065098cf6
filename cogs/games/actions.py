"""The buttons that several kinds of game have."""

from dataclasses import dataclass

from ..core.model.actions import Action, OnGame


@dataclass(frozen=True)
class Rules(Action):
    names = ("game:rules",)
    kind: str


class Leave(OnGame):
    names = ("game:leave", "pig:quit", "poker:resign")


class ConfirmLeaving(OnGame):
    names = ("game:confirm",)


class KeepPlaying(Action):
    names = ("game:stay",)


class Review(OnGame):
    names = ("game:review", "pig:review", "poker:review")


class CheckDice(OnGame):
    names = ("game:check",)


class Accept(OnGame):
    names = ("match:accept", "poker:accept")


class Decline(OnGame):
    names = ("match:decline", "poker:decline")


class PlayComputer(OnGame):
    names = ("match:computer",)


class Rematch(OnGame):
    names = ("match:rematch", "poker:rematch")
