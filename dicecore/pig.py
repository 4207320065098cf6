"""Solo Pig: reach the goal in as few turns as possible."""

from collections.abc import Iterator
from typing import NamedTuple

from . import RuleError
from .dice import FACES, stream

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


# A named tuple, since a replay makes one for every move and a frozen dataclass is slower to make.
class State(NamedTuple):
    """A position. Make one with `start` or `replay`."""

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
        if self.ended_turn is None:
            return None
        return 0 if self.bust else sum(self.ended_turn)


def start(goal: int = DEFAULT_GOAL) -> State:
    """Return the opening position. Raises `RuleError` unless ``goal`` is from 20 to 100."""
    if type(goal) is not int or not MIN_GOAL <= goal <= MAX_GOAL:
        raise RuleError(f"The goal is a whole number from {MIN_GOAL} to {MAX_GOAL}.")
    return State(goal)


def roll(state: State, die: int) -> State:
    """Return the position after rolling ``die``. Raises `RuleError` in a finished game."""
    _check_unfinished(state)
    if type(die) is not int or die not in FACES:
        raise RuleError("A die shows 1 to 6.")
    dice = (*state.dice, die)
    if die == 1:
        return State(state.goal, state.turn + 1, state.score, ended_turn=dice)
    return State(state.goal, state.turn, state.score, state.running_score + die, dice)


def hold(state: State) -> State:
    """Return the position after banking. Raises `RuleError` in a finished game."""
    _check_unfinished(state)
    score = state.score + state.running_score
    turn = state.turn if score >= state.goal else state.turn + 1
    return State(state.goal, turn, score, ended_turn=state.dice)


def history(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> Iterator[State]:
    """Yield the opening position, then the position after each `ROLL` or `HOLD` in ``moves``."""
    dice = stream(seed)
    state = start(goal)
    yield state
    for move in moves:
        if move == ROLL:
            state = roll(state, next(dice))
        elif move == HOLD:
            state = hold(state)
        else:
            raise RuleError(f"A move is {ROLL!r} or {HOLD!r}, not {move!r}.")
        yield state


def replay(seed: bytes, moves: str, goal: int = DEFAULT_GOAL) -> State:
    """Return the position that ``moves``, such as ``"rrh"``, reach with the dice of ``seed``."""
    *_, state = history(seed, moves, goal)
    return state


def _check_unfinished(state: State) -> None:
    if state.finished:
        raise RuleError("The game is over.")
