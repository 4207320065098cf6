"""Pig at a table: 2 to 20 players share one die, and all choose at once.

Seats count from 1. A move is a seat and what it does, or the clock:

- ``"3r"``, ``"12h"``: that seat chooses `pig.ROLL` or `pig.HOLD`.
- ``"3x"``: it leaves (`LEAVE`).
- ``"3b"``: it was away and is back, without choosing (`BACK`).
- ``"t"``: everyone who has not chosen holds (`TIME_UP`).
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import RuleError
from ._checks import check_die, whole_number
from .dice import stream
from .pig import HOLD, ROLL, check_goal

__all__ = [
    "BACK",
    "DEFAULT_GOAL",
    "LEAVE",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "TIME_UP",
    "Round",
    "State",
    "Throw",
    "play",
    "replay",
    "start",
]

DEFAULT_GOAL = 50
MIN_PLAYERS = 2
MAX_PLAYERS = 20

LEAVE = "x"
BACK = "b"
TIME_UP = "t"

_SEAT_MOVES = {
    f"{seat}{action}": (seat, action)
    for seat in range(1, MAX_PLAYERS + 1)
    for action in (ROLL, HOLD, LEAVE, BACK)
}
_MOST_OPENING_THROWS = 1000  # No real die shows 1 so often, but a stuck one must not hang us.


class Throw(NamedTuple):
    """One step of a round: who held, who rolled, and the die thrown. Seats are ascending."""

    running_score: int
    """The running score when the players chose."""
    held: tuple[int, ...]
    """The seats that held, and so banked the running score."""
    timed_out: tuple[int, ...]
    """Those of `held` that made no choice: their time ran out, or they were away."""
    rolled: tuple[int, ...]
    die: int | None
    """None if nobody rolled."""


class Round(NamedTuple):
    """What has happened in one round."""

    opening: tuple[int, ...]
    """The throws of the first die: any 1s, then the face that stood."""
    throws: tuple[Throw, ...] = ()

    @property
    def dice(self) -> tuple[int, ...]:
        """The round's first die that was not a 1, and every later die."""
        return (self.opening[-1], *(throw.die for throw in self.throws if throw.die is not None))


class State(NamedTuple):
    """A table between two moves. Make one with `start` or `replay`."""

    goal: int
    scores: tuple[int, ...]
    """The points banked, by ``seat - 1``. Those of a player who has left stay, but never count."""
    rounds: tuple[Round, ...] = ()
    """Every round so far. The last is being played, or ended the game."""
    running_score: int = 0
    still_in: frozenset[int] = frozenset()
    """The seats that have not banked in this round; none in a finished game."""
    chosen: frozenset[int] = frozenset()
    """The seats that have answered the current choice."""
    rolling: frozenset[int] = frozenset()
    """Those of `chosen` that will roll: a secret until the choice is settled."""
    late: frozenset[int] = frozenset()
    """The seats whose time ran out in a round, and that will be away if it does in the next."""
    away: frozenset[int] = frozenset()
    """The seats that nobody waits for: they hold once the others have chosen."""
    left: frozenset[int] = frozenset()
    step: int = 0
    """Counts the times that the table has been asked to roll or hold and has moved on.

    It tells an answer to the current question from a late answer to an earlier one.
    """
    finished: bool = False
    winners: tuple[int, ...] = ()
    """Ascending seats; none in a live game, or in one that ended with no result."""

    @property
    def waiting(self) -> frozenset[int]:
        """The seats that must still choose. A live game always has one."""
        return self.still_in - self.chosen - self.away


def start(players: int, dice: Iterator[int], goal: int = DEFAULT_GOAL) -> State:
    """Open the first round with the next of ``dice``.

    Raises `RuleError` unless there are 2 to 20 ``players`` and ``goal`` is from 20 to 100.
    """
    refusal = f"A table has {MIN_PLAYERS} to {MAX_PLAYERS} players."
    scores = (0,) * whole_number(players, MIN_PLAYERS, MAX_PLAYERS, refusal)
    game = _MutableState(State(check_goal(goal), scores), dice)
    game.open_round()
    return game.state()


def play(state: State, move: str, dice: Iterator[int]) -> State:
    """Return the position after ``move`` and all that follows: a throw, a new round, the end.

    Raises `RuleError`, without using a die, for a move that is not allowed.
    """
    game = _MutableState(state, dice)
    game.play(move)
    return game.state()


def replay(seed: bytes, players: int, moves: Iterable[str], goal: int = DEFAULT_GOAL) -> State:
    """Return the position that ``moves``, such as ``["2r", "1h"]``, reach with ``seed``.

    >>> replay(bytes(range(32)), 2, ["1r", "2h"]).scores  # Seat 2 banks 4, and seat 1 rolls a 1.
    (0, 4)
    """
    dice = stream(seed)
    game = _MutableState(start(players, dice, goal), dice)
    for move in moves:
        game.play(move)
    return game.state()


class _MutableState:
    """A `State` that changes in place, so that a replay need not copy it for hundreds of moves."""

    def __init__(self, state: State, dice: Iterator[int]) -> None:
        self.dice = dice
        self.goal = state.goal
        self.scores = list(state.scores)
        self.rounds = list(state.rounds)
        self.running_score = state.running_score
        self.still_in = set(state.still_in)
        self.undecided = set(state.still_in - state.chosen)
        self.rolling = set(state.rolling)
        self.late = set(state.late)
        self.away = set(state.away)
        self.seats = set(range(1, len(state.scores) + 1))
        self.present = self.seats - state.left
        self.step = state.step
        self.finished = state.finished
        self.winners = state.winners

    def state(self) -> State:
        return State(
            goal=self.goal,
            scores=tuple(self.scores),
            rounds=tuple(self.rounds),
            running_score=self.running_score,
            still_in=frozenset(self.still_in),
            chosen=frozenset(self.still_in - self.undecided),
            rolling=frozenset(self.rolling),
            late=frozenset(self.late),
            away=frozenset(self.away),
            left=frozenset(self.seats - self.present),
            step=self.step,
            finished=self.finished,
            winners=self.winners,
        )

    def play(self, move: str) -> None:
        if self.finished:
            raise RuleError("The game is over.")
        if move == TIME_UP:
            self.time_up()
            return
        if move not in _SEAT_MOVES:
            raise RuleError(f"A move is like '3{ROLL}' or {TIME_UP!r}, not {move!r}.")
        seat, action = _SEAT_MOVES[move]
        if seat not in self.present:
            raise RuleError(f"Nobody is in seat {seat}.")
        if action == LEAVE:
            self.leave(seat)
        elif action == BACK:
            self.come_back(seat)
        else:
            self.choose(seat, action)

    def choose(self, seat: int, action: str) -> None:
        if seat not in self.undecided:
            why = "has already chosen" if seat in self.still_in else "is out until the next round"
            raise RuleError(f"Seat {seat} {why}.")
        self.undecided.remove(seat)
        self.away.discard(seat)
        if action == ROLL:
            self.rolling.add(seat)
        else:
            self.late.discard(seat)
        if self.undecided <= self.away:
            self.settle()

    def time_up(self) -> None:
        self.away |= self.undecided & self.late
        self.late = (self.late | self.undecided) - self.away
        self.settle()

    def come_back(self, seat: int) -> None:
        if seat not in self.away:
            raise RuleError(f"Seat {seat} is not away.")
        self.away.remove(seat)

    def leave(self, seat: int) -> None:
        groups = (self.present, self.still_in, self.undecided, self.rolling, self.late, self.away)
        for group in groups:
            group.discard(seat)
        if len(self.present) == 1 or self.present == self.away or not self.still_in:
            self.step += 1
            self.end_round()
        elif self.undecided <= self.away:
            self.settle()

    def settle(self) -> None:
        """Bank for all who are not rolling, and throw one die for the rest."""
        held = tuple(sorted(self.still_in - self.rolling))
        for seat in held:
            self.scores[seat - 1] += self.running_score
        die = self.throw() if self.rolling else None
        timed_out, rolled = tuple(sorted(self.undecided)), tuple(sorted(self.rolling))
        throw = Throw(self.running_score, held, timed_out, rolled, die)
        opening, throws = self.rounds[-1]
        self.rounds[-1] = Round(opening, (*throws, throw))
        self.step += 1
        if die is None or die == 1:
            self.late -= self.rolling  # They have seen this round out in time.
            self.end_round()
        else:
            self.ask(rolled, self.running_score + die)

    def end_round(self) -> None:
        """Finish the game, or open the next round."""
        best = max(self.scores[seat - 1] for seat in self.present)
        if best >= self.goal or len(self.present) == 1:
            self.finish(seat for seat in self.present if self.scores[seat - 1] == best)
        elif self.present == self.away:
            self.finish(winners=())
        else:
            self.open_round()

    def finish(self, winners: Iterable[int]) -> None:
        self.finished = True
        self.winners = tuple(sorted(winners))
        self.ask(seats=(), running_score=0)

    def open_round(self) -> None:
        opening = [self.throw()]
        while opening[-1] == 1:
            if len(opening) == _MOST_OPENING_THROWS:
                raise RuleError("The die shows nothing but 1.")
            opening.append(self.throw())
        self.rounds.append(Round(tuple(opening)))
        self.ask(self.present, opening[-1])

    def ask(self, seats: Iterable[int], running_score: int) -> None:
        """Ask ``seats`` whether to roll or hold, and forget their earlier answers."""
        self.running_score = running_score
        self.still_in = set(seats)
        self.undecided = set(self.still_in)
        self.rolling = set()

    def throw(self) -> int:
        die = next(self.dice, None)
        if die is None:
            raise RuleError("The dice ran out.")
        return check_die(die)
