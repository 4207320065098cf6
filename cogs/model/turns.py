"""What solo Pig and the duel share: their moves are one string, played turn by turn."""

from dicecore.dice import stream
from dicecore.pig import HOLD


def dice_by_turn(seed: bytes, moves: str) -> list[tuple[int, ...]]:
    """Return the dice of each turn. The last is the turn being played, and may be empty."""
    dice = stream(seed)
    turns: list[tuple[int, ...]] = [()]
    for move in moves:
        if move != HOLD:
            turns[-1] += (next(dice),)
        if move == HOLD or turns[-1][-1] == 1:
            turns.append(())
    return turns
