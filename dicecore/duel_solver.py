"""Best play in a Pig duel. A chance is that of the player to move, with best play on both sides.

It depends only on the points that each player is missing and on the running score, so one table
serves every goal. The table is computed on first use, and holds only the chances at the start of
a turn: the rest of a turn is one short pass from those.

Every function raises `RuleError` unless the goal is from 1 to 100, both scores are below it, and
no number is negative.
"""

import functools
import math

from . import pig
from ._checks import check_score, whole_number

__all__ = ["best_move", "hold_at", "move_values", "win_chance"]

_Table = list[list[float]]
"""The chance at the start of a turn, as ``table[points missing][opponent's points missing]``."""

_CONVERGED = 1e-13


def win_chance(goal: int, score: int, opponent_score: int, running_score: int = 0) -> float:
    """Return the chance that the player to move wins.

    >>> round(win_chance(100, 0, 0), 4)  # Going first is worth a little.
    0.5306
    """
    return max(move_values(goal, score, opponent_score, running_score).values())


def best_move(goal: int, score: int, opponent_score: int, running_score: int = 0) -> str:
    """Return `pig.ROLL` or `pig.HOLD`, whichever gives the better chance.

    >>> best_move(50, 0, 0, 25), best_move(50, 0, 30, 25)
    ('h', 'r')
    """
    values = move_values(goal, score, opponent_score, running_score)
    return max(values, key=values.__getitem__)


def hold_at(goal: int, score: int, opponent_score: int) -> int | None:
    """Return the lowest running score at which best play holds with these banked scores.

    The result is None if best play rolls on until a hold would reach the goal. At some higher
    running scores it may be best to roll again: `advice.duel_advice` gives the whole rule.
    """
    goal = pig.check_goal(goal, lowest=1)
    score, opponent_score = check_score(score, goal), check_score(opponent_score, goal)
    for running_score in range(1, goal - score):
        if best_move(goal, score, opponent_score, running_score) == pig.HOLD:
            return running_score
    return None


def move_values(
    goal: int, score: int, opponent_score: int, running_score: int = 0
) -> dict[str, float]:
    """Return the chance of winning after each move, with `pig.ROLL` and `pig.HOLD` as keys."""
    goal = pig.check_goal(goal, lowest=1)
    missing = goal - check_score(score, goal)
    opponent_missing = goal - check_score(opponent_score, goal)
    running = whole_number(running_score, 0, math.inf, "A running score is a whole number from 0.")

    opponent = _table()[opponent_missing]
    bust = 1 - opponent[missing]
    if running >= missing:
        return {pig.ROLL: (bust + 5) / 6, pig.HOLD: 1.0}
    chances = _turn_chances(missing, opponent_missing)
    return {
        pig.ROLL: (bust + sum(chances[running + 2 : running + 7])) / 6,
        pig.HOLD: 1 - opponent[missing - running],
    }


@functools.lru_cache(maxsize=256)  # Every move of one turn needs the same list.
def _turn_chances(missing: int, opponent_missing: int) -> list[float]:
    """Return the chance at each running score of one turn."""
    opponent = _table()[opponent_missing]
    chances, _ = _solve_turn(missing, opponent, bust=1 - opponent[missing])
    return chances


@functools.cache
def _table() -> _Table:
    size = pig.MAX_GOAL + 1
    table = [[0.0] * size for _ in range(size)]
    # Banking only lowers what is missing, so each pair needs only those before it.
    for more in range(1, size):
        for fewer in range(1, more + 1):
            table[more][fewer], table[fewer][more] = _solve_pair(table, more, fewer)
    return table


def _solve_pair(table: _Table, missing: int, opponent_missing: int) -> tuple[float, float]:
    """Return a player's chance on starting a turn, and the opponent's on starting one instead.

    A bust leads from each to the other, so this guesses what a bust is worth, and corrects the
    guess by Newton's method until the two turns agree with it.
    """
    bust = 1 - table[opponent_missing][missing - 1]  # A neighbour makes a close first guess.
    while True:
        mine, my_risk = _solve_turn(missing, table[opponent_missing], bust)
        theirs, their_risk = _solve_turn(opponent_missing, table[missing], 1 - mine[0])
        error = 1 - theirs[0] - bust
        if abs(error) < _CONVERGED:
            return mine[0], theirs[0]
        bust += error / (1 - my_risk * their_risk)


def _solve_turn(missing: int, opponent: list[float], bust: float) -> tuple[list[float], float]:
    """Return the chance at each running score, and how often this turn ends in a bust.

    ``opponent`` is the opponent's row of the table, and ``bust`` the chance left after a 1.
    """
    chances = [1.0] * (missing + 7)
    risks = [0.0] * (missing + 7)
    # Summed over a roll of 2 to 6. Sliding the sums along is much quicker than adding afresh.
    chances_ahead, risks_ahead = 5.0, 0.0
    for running in reversed(range(missing)):
        chances_ahead += chances[running + 2] - chances[running + 7]
        risks_ahead += risks[running + 2] - risks[running + 7]
        rolling = (bust + chances_ahead) / 6
        holding = 1 - opponent[missing - running]
        if running and holding > rolling:
            chances[running] = holding
        else:
            chances[running] = rolling
            risks[running] = (1 + risks_ahead) / 6
    return chances, risks[0]
