"""What the three kinds of Pig share."""

import abc
from dataclasses import dataclass
from typing import Self

from dicecore.dice import stream
from dicecore.pig import HOLD

from ..core.errors import RefusedError
from ..core.model.game import Game

MOST_MOVES = 2000
"""A solo game or a duel ends after this many, since every press replays it from the start."""


@dataclass(frozen=True, kw_only=True)
class PigGame(Game):
    """A game that is played with Roll and Hold. A move is `dicecore.pig.ROLL` or `HOLD`."""

    show_command = "pig show"

    @abc.abstractmethod
    def after_move(self, seat: int, move: str, now: float) -> Self:
        """Return the game once ``seat`` has rolled or held. Raises `RefusedError`."""


@dataclass(frozen=True, kw_only=True)
class PigInTurns(PigGame):
    """Pig that is played turn by turn. Its moves are one string, such as ``"rrh"``."""

    @property
    def move_number(self) -> int:
        return len(self.moves)

    @property
    def has_dice(self) -> bool:
        return bool(self.moves)

    @property
    def turns(self) -> list[tuple[int, ...]]:
        """The dice of each turn that has any."""
        dice = stream(self.seed)
        turns: list[tuple[int, ...]] = [()]
        for move in self.moves:
            if move != HOLD:
                turns[-1] += (next(dice),)
            if move == HOLD or turns[-1][-1] == 1:
                turns.append(())
        return [turn for turn in turns if turn]


def check_something_to_bank(move: str, running_score: int) -> None:
    """Raise `RefusedError` for a hold at 0, which the rules allow but nobody means to make."""
    if move == HOLD and not running_score:
        raise RefusedError("There is nothing to bank yet. Roll first.")
