"""What the registry holds for each kind of game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from ..model.game import G
from .message import Message
from .writer import Writer


class DiceRow(NamedTuple):
    """Dice that were thrown one after another, as Check the dice lists them."""

    label: str
    dice: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class GameRenderer(Generic[G]):
    """A kind of game's class, and the functions that put it into words. None of them does I/O."""

    game_class: type[G]
    board: Callable[[G, Writer], Message]
    rules: Callable[[Writer], list[str]]
    cost_of_leaving: Callable[[G, int, Writer], list[str]]
    """Takes a game that a seat has left, and says what that cost them."""
    winning_button: Callable[[G, int], str | None] = lambda _game, _seat: None
    """Gives the label, in English, of a button with which a seat would win at once."""
    review: Callable[[G, int | None, Writer], Message]
    """Takes the reader's seat, if they played."""
    dice_rows: Callable[[G, Writer], list[DiceRow]]
    """Gives every die of a game, in the order thrown."""
    sorts_dice: bool = False
    """Whether its board shows each row of dice in ascending order."""
    shares_dice: bool = False
    """Whether all players get the same dice, so that an audit must count them once."""


Registry = Mapping[str, GameRenderer[Any]]
"""Every kind of game, by `Game.kind`."""
