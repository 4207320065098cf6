"""Best play in solo Pig.

A position's value is the number of turns still to play, the current one included. It depends
only on the points missing and the running score, so one table serves every goal. The table is
computed on first use.
"""

import functools

from . import RuleError, pig
from ._checks import check_score
from .dice import FACES

__all__ = ["best_move", "expected_turns", "hold_at", "move_values", "par"]

_CONVERGED = 1e-13


def par(goal: int) -> float:
    """Return the expected turns to reach ``goal``, from 1 to 100, under best play.

    >>> round(par(20), 2), round(par(100), 2)
    (2.66, 12.55)
    """
    return _table()[pig.check_goal(goal, lowest=1)][0]


def expected_turns(state: pig.State) -> float:
    """Return the turns that the whole game is expected to take, with best play from ``state``."""
    missing = state.goal - state.score
    if state.running_score >= missing:
        return float(state.turn)
    if missing > pig.MAX_GOAL:
        raise RuleError(f"The goal is at most {pig.MAX_GOAL}.")
    return state.turn - 1 + _table()[missing][state.running_score]


def move_values(state: pig.State) -> dict[str, float]:
    """Return the turns that the game is expected to take after each move. Lower is better.

    The keys are `pig.ROLL` and `pig.HOLD`.
    """
    return {
        pig.ROLL: sum(expected_turns(pig.roll(state, die)) for die in FACES) / len(FACES),
        pig.HOLD: expected_turns(pig.hold(state)),
    }


def best_move(state: pig.State) -> str:
    """Return `pig.ROLL` or `pig.HOLD`, whichever is expected to finish sooner.

    >>> best_move(pig.State(goal=100, running_score=20))
    'h'
    """
    values = move_values(state)
    return min(values, key=values.__getitem__)


def hold_at(goal: int, score: int) -> int | None:
    """Return the lowest running score at which best play holds with ``score`` points banked.

    The result is None if best play rolls on until a hold would reach the goal. At some higher
    running scores it may be best to roll again: `advice.solo_advice` gives the whole rule.
    Raises `RuleError` unless the goal is from 1 to 100 and the score is below it.
    """
    goal = pig.check_goal(goal, lowest=1)
    score = check_score(score, goal)
    for running_score in range(1, goal - score):
        if best_move(pig.State(goal, score=score, running_score=running_score)) == pig.HOLD:
            return running_score
    return None


@functools.cache
def _table() -> list[list[float]]:
    """Return every value, as ``table[points missing][running score]``."""
    table: list[list[float]] = [[]]
    for missing in range(1, pig.MAX_GOAL + 1):
        table.append([0.0] * missing)
        _solve(table, missing)
    return table


def _solve(table: list[list[float]], missing: int) -> None:
    """Fill in the row for ``missing`` points, given all rows for fewer."""
    row = table[missing]

    def successor(after: pig.State) -> tuple[int, list[float], int]:
        """Return the turns that a move used up, and the row and column that it leads to."""
        left = missing - after.score
        if after.running_score >= left:
            return after.turn, [0.0], 0
        return after.turn - 1, table[left], after.running_score

    states = [pig.State(missing, running_score=running) for running in reversed(range(missing))]
    moves = [
        (state, successor(pig.hold(state)), [successor(pig.roll(state, die)) for die in FACES])
        for state in states
    ]
    # A bust leads back to the start of this same row, so repeat until that value stops moving.
    previous = -1.0
    while abs(row[0] - previous) > _CONVERGED:
        previous = row[0]
        for state, (hold_turns, hold_row, hold_column), rolls in moves:
            rolled = sum([turns + values[at] for turns, values, at in rolls]) / len(FACES)
            row[state.running_score] = min(rolled, hold_turns + hold_row[hold_column])
