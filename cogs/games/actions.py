"""The buttons that several kinds of game have."""

from dataclasses import dataclass

from ..core.actions import Action, OnGame


@dataclass(frozen=True)
class Rules(Action):
    name = "game:rules"
    kind: str


class Leave(OnGame):
    name = "game:leave"


class ConfirmLeaving(OnGame):
    name = "game:confirm"


class KeepPlaying(Action):
    name = "game:stay"


class BringBack(OnGame):
    name = "game:show"


class Review(OnGame):
    name = "game:review"


class CheckDice(OnGame):
    name = "game:check"


class Accept(OnGame):
    name = "match:accept"


class Decline(OnGame):
    name = "match:decline"


class PlayComputer(OnGame):
    """Turns an open challenge into a game against the computer."""

    name = "match:computer"


@dataclass(frozen=True)
class ChallengeComputer(Action):
    """Starts a game against the computer, in a new message. Refusals offer it."""

    name = "match:new"
    kind: str
    goal: int


class Rematch(OnGame):
    name = "match:rematch"
