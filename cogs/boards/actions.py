"""What each button does, and what it carries. A press needs nothing that is kept in memory.

Posted messages keep their ids for ever: add new ones, but never change or drop one.
"""

import dataclasses
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..model.standings import By, Period

_LARGEST = 2**63 - 1  # What SQLite can store.


@dataclass(frozen=True)
class Action:
    """A button's ``custom_id`` is its name and then its fields, joined by colons."""

    names: ClassVar[tuple[str, ...]]
    """The name that new buttons get, then any that earlier releases gave them."""

    @property
    def custom_id(self) -> str:
        """The id to put on the button."""
        return ":".join([self.names[0], *map(str, vars(self).values())])

    @classmethod
    def from_words(cls, words: list[str]) -> Self:
        """Read the fields from an id. Raises `ValueError` if they do not fit."""
        types: list[Any] = [field.type for field in dataclasses.fields(cls)]
        values = [read(word) for read, word in zip(types, words, strict=True)]
        if any(isinstance(value, int) and not 0 <= value <= _LARGEST for value in values):
            raise ValueError("A number is out of range.")
        return cls(*values)


@dataclass(frozen=True)
class OnGame(Action):
    """A button that is about one game."""

    game: int


@dataclass(frozen=True)
class OnMove(OnGame):
    """A button that makes a move, unless another has been made since it was drawn."""

    move_number: int


@dataclass(frozen=True)
class OnQuestion(Action):
    """An answer to a question about an erasure."""

    token: int
    asker: int


# Any game.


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


# Challenges.


class Accept(OnGame):
    names = ("match:accept", "poker:accept")


class Decline(OnGame):
    names = ("match:decline", "poker:decline")


class PlayComputer(OnGame):
    names = ("match:computer",)


class Rematch(OnGame):
    names = ("match:rematch", "poker:rematch")


# Pig.


class Roll(OnMove):
    names = ("pig:roll",)


class Hold(OnMove):
    names = ("pig:hold",)


class PlayAgain(OnGame):
    names = ("pig:again",)


class JoinTable(OnGame):
    names = ("table:join",)


class StartTable(OnGame):
    names = ("table:start",)


class NextTable(OnGame):
    names = ("table:again",)


# Poker. In `marks`, bit n stands for the die at position n.


@dataclass(frozen=True)
class Mark(OnMove):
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


class KeepAll(OnMove):
    names = ("poker:keep",)


# Reports and help.


@dataclass(frozen=True)
class Rank(Action):
    names = ("standings:rank",)
    kind: str
    goal: int
    by: By
    period: Period


@dataclass(frozen=True)
class ExportAll(Action):
    """The first release's button, which does not know what its report counted."""

    names = ("stats:export",)
    since: int
    channel: int
    user: int


@dataclass(frozen=True)
class Export(ExportAll):
    names = ("stats:csv",)
    until: int
    last_ending: int


class Privacy(Action):
    names = ("help:privacy",)


# Erasures.


class ForgetMe(OnQuestion):
    names = ("erase:me",)


@dataclass(frozen=True)
class ForgetMember(OnQuestion):
    names = ("erase:member",)
    user: int


class Reset(OnQuestion):
    names = ("erase:server",)


class Cancel(OnQuestion):
    names = ("erase:cancel",)
