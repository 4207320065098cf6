"""The buttons of dice poker. In ``marks``, bit *n* stands for the die at position *n*."""

from dataclasses import dataclass

from ..core.model.actions import OnMove


@dataclass(frozen=True)
class Mark(OnMove):
    """A tap says what it wants of one die, not what the board showed, so quick taps all count."""

    names = ("poker:mark",)
    marks: int
    """The die to mark. A board posted by version 1 gives all the marked dice here."""


@dataclass(frozen=True)
class Unmark(OnMove):
    names = ("poker:unmark",)
    marks: int


@dataclass(frozen=True)
class Reroll(OnMove):
    names = ("poker:reroll",)
    marks: int
    """Always 0 now, since marks are saved. Boards posted by version 1 carried them here."""


class KeepAll(OnMove):
    names = ("poker:keep",)
