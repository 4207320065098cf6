"""A Pig duel."""

import functools
import itertools
from dataclasses import dataclass
from typing import Self

from dicecore import duel, duel_solver
from dicecore.accuracy import duel_accuracy
from dicecore.pig import HOLD
from dicecore.ranking import MIN_SKILL_GOAL

from ...core.model.game import Ending
from ...core.model.match import Match
from ...core.model.ranking import RankedBy, Ranking
from ...core.model.result import Result
from ...core.text import translatable
from .. import actions
from ..game import MOST_MOVES, PigInTurns, check_something_to_bank

_replay = functools.lru_cache(maxsize=256)(duel.replay)


@dataclass(frozen=True, kw_only=True)
class Duel(Match, PigInTurns):
    """A race to the goal."""

    kind = "duel"
    emoji = "⚔️"
    title = translatable("Pig duel")
    start_command = "pig challenge"
    start_button = actions.PlayDuel()
    default_goal = duel.DEFAULT_GOAL
    ranking = Ranking(RankedBy.RECORD, skill_from_goal=MIN_SKILL_GOAL)

    @property
    def state(self) -> duel.State:
        """The position."""
        return _replay(self.seed, self.moves, self.goal)

    @property
    def can_finish(self) -> bool:
        """Whether a hold would reach the goal."""
        return self.state.scores[self.state.seat - 1] + self.state.running_score >= self.goal

    @property
    def to_move(self) -> int | None:
        return None if self.state.finished else self.state.seat

    @property
    def winner_on_dice(self) -> int | None:
        return self.state.winner

    def turns_of(self, seat: int) -> list[tuple[int, ...]]:
        """Return the dice of each turn in which ``seat`` has rolled."""
        return self.turns[seat - 1 :: 2]

    def after_move(self, seat: int, move: str, now: float) -> Self:
        self.check_turn(seat)
        check_something_to_bank(move, self.state.running_score)
        game = self.moved(self.moves + move, now)
        return game.ended(Ending.TOO_LONG, now) if game.move_number >= MOST_MOVES else game

    def moves_after_computers_turn(self) -> str:
        moves, state, seat = self.moves, self.state, self.state.seat
        while state.seat == seat and not state.finished:
            moves += duel_solver.best_move(*state.position)
            state = duel.replay(self.seed, moves, self.goal)
        return moves

    def moves_after_sure_win(self) -> str | None:
        return self.moves + HOLD if self.can_finish else None

    def accuracy(self, seat: int) -> float | None:
        return duel_accuracy(self.seed, self.moves, self.goal, seat)

    def result(self, seat: int) -> Result:
        dice = tuple(itertools.chain(*self.turns_of(seat)))
        return super().result(seat)._replace(dice=dice, score=self.state.scores[seat - 1])
