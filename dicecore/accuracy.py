"""How well a player chose, with the dice left out.

A choice's *cost* is the best option's value less the chosen one's. Its *stake* is the best
option's value less the mean of all the distinct options, which is what choosing blindly would
cost. Accuracy is ``1 - total cost / total stake``, and at least 0: perfect play scores exactly 1,
and blind play about 0. With nothing at stake there is no accuracy, and the result is None.

Each function takes the arguments of that game's ``replay``, and the game need not be finished.
"""

import functools
import statistics
from collections.abc import Iterable

from . import duel, duel_solver, pig, pig_solver, poker, poker_solver
from ._checks import check_count, check_seat
from .review import TIE

__all__ = ["duel_accuracy", "is_choice", "pig_accuracy", "poker_accuracy"]


def is_choice(missing: int, running_score: int, move: str) -> bool:
    """Return whether a Pig move counts: a turn's first roll and a hold that reaches the goal don't.

    ``missing`` is the goal less the player's banked score.
    """
    missing, running_score = check_count(missing), check_count(running_score)
    if move == pig.ROLL:
        return running_score > 0
    if move == pig.HOLD:
        return running_score < missing
    raise pig.no_such_move(move)


def pig_accuracy(seed: bytes, moves: str, goal: int) -> float | None:
    """Return the accuracy of a solo Pig game, from 0 to 1.

    >>> round(pig_accuracy(bytes(range(32)), "rrrrrrrh", 50), 2)
    0.91
    """
    *before, _ = pig.history(seed, moves, goal)
    choices = []
    for state, move in zip(before, moves, strict=True):
        missing = state.goal - state.score
        if is_choice(missing, state.running_score, move):
            choices.append((move, _turns_saved_by_rolling(missing, state.running_score)))
    return _roll_or_hold_accuracy(choices)


def duel_accuracy(seed: bytes, moves: str, goal: int, seat: int) -> float | None:
    """Return the accuracy of ``seat`` in a duel, from 0 to 1."""
    seat = check_seat(seat)
    *before, _ = duel.history(seed, moves, goal)
    choices = []
    for state, move in zip(before, moves, strict=True):
        missing = state.goal - state.scores[seat - 1]
        if state.seat == seat and is_choice(missing, state.running_score, move):
            chances = duel_solver.move_values(*state.position)
            choices.append((move, chances[pig.ROLL] - chances[pig.HOLD]))
    return _roll_or_hold_accuracy(choices)


def poker_accuracy(seed: bytes, moves: Iterable[Iterable[int]], seat: int) -> float | None:
    """Return the accuracy of ``seat`` in a poker game, from 0 to 1."""
    seat = check_seat(seat)
    state = poker.replay(seed, moves)
    if len(state.turns) < seat or (turn := state.turns[seat - 1]).kept is None:
        return None
    chances = poker_solver.keep_chances(turn.dealt, None if seat == 1 else state.against)
    best = max(chances.values())
    stake = statistics.fmean([best - chance for chance in chances.values()])
    return _accuracy(best - chances[turn.kept], stake)


@functools.lru_cache(maxsize=8192)  # Room for every position short of the goal.
def _turns_saved_by_rolling(missing: int, running_score: int) -> float:
    turns = pig_solver.move_values(pig.State(missing, running_score=running_score))
    return turns[pig.HOLD] - turns[pig.ROLL]


def _roll_or_hold_accuracy(choices: Iterable[tuple[str, float]]) -> float | None:
    """Return the accuracy of a list of Pig choices.

    Each is the move made, and how much better rolling was than holding (negative if it was worse).
    """
    cost = stake = 0.0
    for move, gain in choices:
        if abs(gain) > TIE:
            stake += abs(gain) / 2  # The mean of two options lies halfway between them.
            if move != (pig.ROLL if gain > 0 else pig.HOLD):
                cost += abs(gain)
    return _accuracy(cost, stake)


def _accuracy(cost: float, stake: float) -> float | None:
    return max(0.0, 1 - cost / stake) if stake else None
