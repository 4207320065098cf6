"""Solo Pig."""

import functools
import itertools
from dataclasses import dataclass
from typing import Self

from dicecore import pig
from dicecore.accuracy import pig_accuracy

from .act import DAY, Now
from .game import Ending, RankedBy
from .refusal import RefusedError, Why
from .result import Result
from .turns import PigInTurns

_replay = functools.lru_cache(maxsize=512)(pig.replay)


@dataclass(frozen=True, kw_only=True)
class Solo(PigInTurns):
    """One player, who wants the goal in as few turns as possible."""

    kind = "pig"
    seconds_to_move = DAY
    ranked_by = RankedBy.TURNS
    shows_deadline = False

    @property
    def state(self) -> pig.State:
        """The position."""
        return _replay(self.seed, self.moves, self.goal)

    @property
    def leaving_costs(self) -> bool:
        return self.under_way and self.has_dice

    def after_move(self, seat: int, move: str, now: Now) -> Self:
        game = self.moved(self.moves + move, now)
        if game.state.ended_turn == ():
            raise RefusedError(Why.NOTHING_TO_BANK)
        return game.ended(Ending.FINISHED, now) if game.state.finished else game

    def after_time_runs_out(self, now: Now) -> Self:
        return self.ended(Ending.EXPIRED, now, forfeit=1 if self.has_dice else None)

    def accuracy(self, seat: int) -> float | None:
        return pig_accuracy(self.seed, self.moves, self.goal)

    def result(self, seat: int) -> Result:
        dice = tuple(itertools.chain(*self.throws))
        return Result(dice, score=self.state.score, turns=self.state.turn)
