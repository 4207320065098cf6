"""The buttons of dice poker."""

from dataclasses import dataclass

from ..core.actions import Action, OnMove


class Play(Action):
    name = "poker:play"


@dataclass(frozen=True)
class Mark(OnMove):
    """A tap says what it wants of one die, not what the board showed, so quick taps all count."""

    name = "poker:mark"
    die: int
    """Bit *n* stands for the die at position *n*."""


class Unmark(Mark):
    name = "poker:unmark"


class Reroll(OnMove):
    name = "poker:reroll"


class KeepAll(OnMove):
    name = "poker:keep"
