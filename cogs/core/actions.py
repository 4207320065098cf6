"""What a button does, and what it carries. A press needs nothing that is kept in memory."""

import dataclasses
from dataclasses import dataclass
from typing import Any, ClassVar, Self

_LARGEST = 2**63 - 1  # What SQLite can store.


@dataclass(frozen=True)
class Action:
    """A button's ``custom_id``, as a value: its name and then its fields, joined by colons.

    Each feature has its own in ``actions.py``. A posted message keeps its ids, so an action that
    stays on finished boards or menus should not change.
    """

    name: ClassVar[str]
    """Two words with a colon between, such as ``poker:keep``."""

    @property
    def custom_id(self) -> str:
        """The id to put on the button."""
        return ":".join([self.name, *map(str, vars(self).values())])

    @classmethod
    def from_words(cls, words: list[str]) -> Self:
        """Read the fields from the rest of an id. Raises `ValueError` if they do not fit."""
        types: list[Any] = [field.type for field in dataclasses.fields(cls)]
        values = [read(word) for read, word in zip(types, words, strict=True)]
        if any(isinstance(value, int) and not 0 <= value <= _LARGEST for value in values):
            raise ValueError("A number is out of range.")
        return cls(*values)


@dataclass(frozen=True)
class OnGame(Action):
    """A button that is about one game."""

    game_id: int


@dataclass(frozen=True)
class OnMove(OnGame):
    """A button that makes a move, unless another has been made since it was drawn."""

    move_number: int


class MoreGames(Action):
    """Shows the menu in private. It is the way on from wherever there is no other."""

    name = "menu:more"
