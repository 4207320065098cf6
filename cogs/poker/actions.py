"""The buttons of dice poker. In ``marks``, bit *n* stands for the die at position *n*."""

from dataclasses import dataclass

from ..core.ui.actions import OnMove


@dataclass(frozen=True)
class Mark(OnMove):
    """A tap says what it wants of one die, not what the board showed, so quick taps all count."""

    names = ("poker:mark",)
    marks: int
    """The dice to mark: one, or on a board from format 1 all that are to be marked."""


@dataclass(frozen=True)
class Unmark(OnMove):
    names = ("poker:unmark",)
    marks: int


@dataclass(frozen=True)
class Reroll(OnMove):
    names = ("poker:reroll",)
    marks: int
    """The marks that the board showed. They count only on a board from format 1."""


class KeepAll(OnMove):
    names = ("poker:keep",)
