"""Pig for two."""

import functools
import itertools
from dataclasses import dataclass
from typing import Self

from dicecore import duel, duel_solver
from dicecore.accuracy import duel_accuracy

from .act import Now
from .match import Match, other_seat
from .refusal import RefusedError, Why
from .result import Result
from .turns import PigInTurns

_replay = functools.lru_cache(maxsize=256)(duel.replay)


@dataclass(frozen=True, kw_only=True)
class Duel(Match, PigInTurns):
    """A race to the goal."""

    kind = "duel"

    @property
    def state(self) -> duel.State:
        """The position."""
        return _replay(self.seed, self.moves, self.goal)

    @property
    def to_move(self) -> int | None:
        return None if self.state.finished else self.state.seat

    @property
    def winner_on_dice(self) -> int | None:
        return self.state.winner

    def turns_of(self, seat: int) -> list[tuple[int, ...]]:
        """Return the dice of each turn in which ``seat`` has rolled."""
        return self.throws[seat - 1 :: 2]

    def after_move(self, seat: int, move: str, now: Now) -> Self:
        self.check_turn(seat)
        if _replay(self.seed, self.moves + move, self.goal).ended_turn == ():
            raise RefusedError(Why.NOTHING_TO_BANK)
        return self.moved(self.moves + move, now)

    def moves_after_computers_turn(self) -> str:
        moves, state, seat = self.moves, self.state, self.state.seat
        while state.seat == seat and not state.finished:
            own, other = state.scores[seat - 1], state.scores[other_seat(seat) - 1]
            moves += duel_solver.best_move(self.goal, own, other, state.running_score)
            state = duel.replay(self.seed, moves, self.goal)
        return moves

    def accuracy(self, seat: int) -> float | None:
        return duel_accuracy(self.seed, self.moves, self.goal, seat)

    def result(self, seat: int) -> Result:
        return Result(
            dice=tuple(itertools.chain(*self.turns_of(seat))),
            verdict=self.verdict(seat),
            opponent=self.player(other_seat(seat)).key,
            score=self.state.scores[seat - 1],
        )
