"""The rule to remember in Pig: at which running scores best play holds.

One number is not always enough. As the running score grows, best play can hold, roll again and
hold again. So advice lists every running score at which it holds, and is true of them all.
"""

import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from . import duel_solver, pig, pig_solver
from ._checks import check_count, check_score

__all__ = ["Advice", "duel_advice", "solo_advice"]


@dataclass(frozen=True, slots=True)
class Advice:
    """How best play goes through one turn, and where in that turn the player stands."""

    holds: tuple[range, ...]
    """The running scores short of the goal at which best play holds, lowest first."""
    points_needed: int
    """The running score that reaches the goal. From there on, a hold wins."""
    running_score: int

    @property
    def hold_wins(self) -> bool:
        """Whether holding now reaches the goal."""
        return self.running_score >= self.points_needed

    @property
    def roll_on_from(self) -> int | None:
        """The running score from which best play rolls on to the goal, once the player is there.

        It is 0 if best play never holds early with these scores. It is None while a hold short of
        the goal is best now or may be later in the turn, and also when a hold wins.
        """
        start = self.holds[-1].stop if self.holds else 0
        return start if start <= self.running_score < self.points_needed else None


def solo_advice(goal: int, score: int, running_score: int = 0) -> Advice:
    """Return the advice for a solo player with ``score`` banked.

    Raises `RuleError` unless the goal is from 1 to 100 and the score is below it.

    >>> solo_advice(75, 0).holds  # Hold at 18 to 20, roll at 21 to 23, and hold from 24.
    (range(18, 21), range(24, 75))
    >>> solo_advice(20, 0, running_score=22).hold_wins
    True
    """
    goal = pig.check_goal(goal, lowest=1)
    points_needed = goal - check_score(score, goal)
    return Advice(_solo_holds(points_needed), points_needed, check_count(running_score))


def duel_advice(goal: int, score: int, opponent_score: int, running_score: int = 0) -> Advice:
    """Return the advice for the player to move in a duel.

    Raises `RuleError` unless the goal is from 1 to 100 and both scores are below it.

    >>> duel_advice(50, 0, 0).holds
    (range(21, 46),)
    >>> duel_advice(50, 0, 0, running_score=47).roll_on_from
    46
    """
    goal = pig.check_goal(goal, lowest=1)
    points_needed = goal - check_score(score, goal)
    holds = _ranges_to_hold(
        duel_solver.best_move(goal, score, opponent_score, running)
        for running in range(points_needed)
    )
    return Advice(holds, points_needed, check_count(running_score))


@functools.cache  # A long game's review asks hundreds of times.
def _solo_holds(points_needed: int) -> tuple[range, ...]:
    return _ranges_to_hold(
        pig_solver.best_move(pig.State(points_needed, running_score=running))
        for running in range(points_needed)
    )


def _ranges_to_hold(best_moves: Iterable[str]) -> tuple[range, ...]:
    """Given the best move at each running score from 0, return the unbroken ranges of holds."""
    holds, start = [], 0
    for move, repeats in itertools.groupby(best_moves):
        stop = start + len(list(repeats))
        if move == pig.HOLD:
            holds.append(range(start, stop))
        start = stop
    return tuple(holds)
