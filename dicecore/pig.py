"""Solo Pig: reach the goal in as few turns as possible."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from . import RuleError
from ._checks import check_die, whole_number
from .dice import stream

__all__ = [
    "DEFAULT_GOAL",
    "HOLD",
    "MAX_GOAL",
    "MIN_GOAL",
    "ROLL",
    "State",
    "history",
    "hold",
    "replay",
    "roll",
    "start",
]

DEFAULT_GOAL = 20
MIN_GOAL = 20
MAX_GOAL = 100

ROLL = "r"
HOLD = "h"

_AnyState = TypeVar("_AnyState")


# A named tuple, since a replay makes one for every move and a frozen dataclass is slower to make.
class State(NamedTuple):
    """A solo game between two moves. Make one with `start` or `replay`."""

    goal: int
    turn: int = 1
    """The turn being played; in a finished game, the number of turns taken."""
    score: int = 0
    """The points banked so far."""
    running_score: int = 0
    dice: tuple[int, ...] = ()
    """The dice of the turn being played."""
    ended_turn: tuple[int, ...] | None = None
    """The dice of the turn that the latest move ended, or None if it ended none."""

    @property
    def finished(self) -> bool:
        """Whether the goal has been banked."""
        return self.score >= self.goal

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
    """Return the position after rolling ``die``. Raises `RuleError` in a finished game.

    >>> state = roll(roll(start(), 6), 5)
    >>> state.running_score, hold(state).score, roll(state, 1).running_score
    (11, 11, 0)
    """
    goal, turn, score, running_score, dice, _ = state
    if score >= goal:
        raise RuleError("The game is over.")
    die = check_die(die)
    if die == 1:
        return State(goal, turn + 1, score, ended_turn=(*dice, die))
    return State(goal, turn, score, running_score + die, (*dice, die))


def hold(state: State) -> State:
    """Return the position after banking. Raises `RuleError` in a finished game."""
    goal, turn, score, running_score, dice, _ = state
    if score >= goal:
        raise RuleError("The game is over.")
    score += running_score
    return State(goal, turn if score >= goal else turn + 1, score, ended_turn=dice)


def history(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> Iterator[State]:
    """Yield the opening position, then the position after each `ROLL` or `HOLD` in ``moves``."""
    return follow_moves(start(goal), seed, moves, roll, hold)


def replay(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> State:
    """Return the position that ``moves``, such as ``"rrh"``, reach with the dice of ``seed``.

    >>> state = replay(bytes(range(32)), "rhrrr")  # The dice are 4, 1, 2 and 6.
    >>> state.turn, state.score, state.running_score
    (3, 4, 8)
    """
    *_, state = history(seed, moves, goal)
    return state


# The functions below are also used by duels, tables and the solvers.


def follow_moves(
    state: _AnyState,
    seed: bytes,
    moves: str,
    roll: Callable[[_AnyState, int], _AnyState],
    hold: Callable[[_AnyState], _AnyState],
) -> Iterator[_AnyState]:
    """Yield ``state``, then the position after each move.

    Solo Pig and duels each pass in their own ``roll`` and ``hold`` functions.
    """
    dice = stream(seed)
    yield state
    for move in moves:
        if move == ROLL:
            state = roll(state, next(dice))
        elif move == HOLD:
            state = hold(state)
        else:
            raise no_such_move(move)
        yield state


def no_such_move(move: str) -> RuleError:
    """Return the error to raise for a ``move`` that is neither `ROLL` nor `HOLD`."""
    return RuleError(f"A move is {ROLL!r} or {HOLD!r}, not {move!r}.")


def points_banked(ended_turn: tuple[int, ...] | None) -> int | None:
    """Return what a turn with these dice banked, or None if no turn has just ended."""
    if ended_turn is None:
        return None
    return 0 if 1 in ended_turn else sum(ended_turn)


def check_goal(goal: int, lowest: int = MIN_GOAL) -> int:
    """Return ``goal`` as a plain int. Raises `RuleError` unless it is from ``lowest`` to 100."""
    refusal = f"The goal is a whole number from {lowest} to {MAX_GOAL}."
    return whole_number(goal, lowest, MAX_GOAL, refusal)
