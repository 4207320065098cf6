"""Pig for two: the players take turns, and the first to bank the goal wins.

Seats are 1 and 2, and player 1 starts. A move is `pig.ROLL` or `pig.HOLD`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from . import RuleError
from ._checks import check_die
from .pig import check_goal, follow_moves, points_banked

__all__ = ["DEFAULT_GOAL", "State", "history", "hold", "replay", "roll", "start"]

DEFAULT_GOAL = 50


class State(NamedTuple):
    """A duel between two moves. Make one with `start` or `replay`."""

    goal: int
    scores: tuple[int, int] = (0, 0)
    """The points banked by player 1 and by player 2."""
    seat: int = 1
    """Whose turn it is; in a finished game, the winner."""
    running_score: int = 0
    dice: tuple[int, ...] = ()
    """The dice of the turn being played."""
    ended_turn: tuple[int, ...] | None = None
    """The dice of the turn that the latest move ended, or None if it ended none."""

    @property
    def finished(self) -> bool:
        """Whether the goal has been banked."""
        return max(self.scores) >= self.goal

    @property
    def winner(self) -> int | None:
        """The winning seat, or None in an unfinished game."""
        return self.seat if self.finished else None

    @property
    def position(self) -> tuple[int, int, int, int]:
        """For the solver: the goal, the mover's score, the opponent's, the running score."""
        score, opponent_score = self.scores if self.seat == 1 else self.scores[::-1]
        return self.goal, score, opponent_score, self.running_score

    @property
    def bust(self) -> bool:
        """Whether the latest move rolled a 1."""
        return self.ended_turn is not None and 1 in self.ended_turn

    @property
    def banked(self) -> int | None:
        """What the latest move banked: 0 for a bust, None if the turn goes on."""
        return points_banked(self.ended_turn)


def start(goal: int = DEFAULT_GOAL) -> State:
    """Return the opening position. Raises `RuleError` unless ``goal`` is from 20 to 100."""
    return State(check_goal(goal))


def roll(state: State, die: int) -> State:
    """Return the position after rolling ``die``. Raises `RuleError` in a finished game."""
    if state.finished:
        raise RuleError("The game is over.")
    die = check_die(die)
    dice = (*state.dice, die)
    if die == 1:
        return State(state.goal, state.scores, _other(state.seat), ended_turn=dice)
    return State(state.goal, state.scores, state.seat, state.running_score + die, dice)


def hold(state: State) -> State:
    """Return the position after banking. Raises `RuleError` in a finished game."""
    if state.finished:
        raise RuleError("The game is over.")
    first, second = state.scores
    if state.seat == 1:
        first += state.running_score
    else:
        second += state.running_score
    seat = state.seat if max(first, second) >= state.goal else _other(state.seat)
    return State(state.goal, (first, second), seat, ended_turn=state.dice)


def history(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> Iterator[State]:
    """Yield the opening position, then the position after each of both players' ``moves``."""
    return follow_moves(start(goal), seed, moves, roll, hold)


def replay(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> State:
    """Return the position that ``moves``, such as ``"rrh"``, reach with the dice of ``seed``.

    >>> state = replay(bytes(range(32)), "rhrrr")  # Player 1 banks 4, and player 2 rolls a 1.
    >>> state.seat, state.scores, state.running_score
    (1, (4, 0), 8)
    """
    *_, state = history(seed, moves, goal)
    return state


def _other(seat: int) -> int:
    return 2 if seat == 1 else 1
