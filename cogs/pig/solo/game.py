"""A game of solo Pig."""

import functools
import itertools
from dataclasses import dataclass
from typing import Self

from dicecore import pig
from dicecore.accuracy import pig_accuracy
from dicecore.ranking import MIN_SKILL_GOAL

from ...core.dates import DAY
from ...core.model.game import Ending
from ...core.model.ranking import RankedBy, Ranking
from ...core.model.result import Result
from ...core.text import translatable
from .. import actions
from ..game import MOST_MOVES, PigInTurns, check_something_to_bank

SECONDS_TO_MOVE = DAY
LONGER_GOAL = 50
"""What is offered after a game so short that it had no real choices."""

_replay = functools.lru_cache(maxsize=512)(pig.replay)


@dataclass(frozen=True, kw_only=True)
class Solo(PigInTurns):
    """One player, who wants the goal in as few turns as possible."""

    kind = "pig"
    emoji = "🐷"
    title = translatable("Solo Pig")
    start_command = "pig start"
    start_button = actions.PlaySolo()
    default_goal = pig.DEFAULT_GOAL
    ranking = Ranking(RankedBy.TURNS, skill_from_goal=MIN_SKILL_GOAL)

    @property
    def state(self) -> pig.State:
        """The position."""
        return _replay(self.seed, self.moves, self.goal)

    @property
    def can_finish(self) -> bool:
        """Whether a hold would reach the goal."""
        return self.state.score + self.state.running_score >= self.goal

    @property
    def seconds_allowed(self) -> int:
        return SECONDS_TO_MOVE

    def leaving_costs(self, seat: int) -> bool:
        return self.under_way and self.has_dice

    def after_move(self, seat: int, move: str, now: float) -> Self:
        check_something_to_bank(move, self.state.running_score)
        game = self.moved(self.moves + move, now)
        if game.state.finished:
            return game.ended(Ending.FINISHED, now)
        if game.move_number >= MOST_MOVES:
            return game.ended(Ending.TOO_LONG, now, forfeit=seat)
        return game

    def after_time_runs_out(self, now: float) -> Self:
        if self.can_finish:
            return self.after_move(1, pig.HOLD, now)
        return self.ended(Ending.EXPIRED, now, forfeit=1 if self.has_dice else None)

    def accuracy(self, seat: int) -> float | None:
        return pig_accuracy(self.seed, self.moves, self.goal)

    def result(self, seat: int) -> Result:
        dice = tuple(itertools.chain(*self.turns))
        return Result(dice, score=self.state.score, turns=self.state.turn)
