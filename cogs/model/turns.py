"""What solo Pig and the duel share."""

from dataclasses import dataclass

from dicecore.dice import stream
from dicecore.pig import HOLD

from .game import PigGame


@dataclass(frozen=True, kw_only=True)
class PigInTurns(PigGame):
    """Pig that is played turn by turn. Its moves are one string, such as ``"rrh"``."""

    @property
    def move_number(self) -> int:
        """How many moves have been made."""
        return len(self.moves)

    @property
    def has_dice(self) -> bool:
        """Whether anyone has rolled."""
        return bool(self.moves)

    @property
    def throws(self) -> list[tuple[int, ...]]:
        """The dice of each turn that has any."""
        dice = stream(self.seed)
        turns: list[tuple[int, ...]] = [()]
        for move in self.moves:
            if move != HOLD:
                turns[-1] += (next(dice),)
            if move == HOLD or turns[-1][-1] == 1:
                turns.append(())
        return [turn for turn in turns if turn]
