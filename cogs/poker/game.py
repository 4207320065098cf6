"""A game of dice poker."""

import functools
from dataclasses import dataclass, replace
from typing import Self

from dicecore import poker, poker_solver
from dicecore.accuracy import poker_accuracy

from ..core.errors import RefusedError
from ..core.model.match import Match
from ..core.model.ranking import RankedBy, Ranking
from ..core.model.result import Result, Status
from ..core.text import translatable
from . import actions

_KEEP_ALL = "-"
_replay = functools.lru_cache(maxsize=256)(poker.replay)


def positions(marks: int) -> tuple[int, ...]:
    """Return the positions of the marked dice. Bit *n* of ``marks`` stands for position *n*."""
    return tuple(at for at in range(poker.HAND_SIZE) if marks >> at & 1)


@dataclass(frozen=True, kw_only=True)
class Poker(Match):
    """Five dice and one re-roll each. A turn is one word: ``"024"`` re-rolls, ``"-"`` keeps."""

    kind = "poker"
    emoji = "🎲"
    title = translatable("Dice poker")
    start_command = "poker challenge"
    show_command = "poker show"
    start_button = actions.Play()
    ranking = Ranking(RankedBy.RECORD, skill_seats=2)

    marks: int = 0
    """The dice that are marked for a re-roll: see `positions`."""

    @property
    def rerolls(self) -> tuple[tuple[int, ...], ...]:
        """The moves, as the rules take them."""
        return tuple(tuple(map(int, word.strip(_KEEP_ALL))) for word in self.moves.split())

    @property
    def state(self) -> poker.State:
        """The position."""
        return _replay(self.seed, self.rerolls)

    @property
    def move_number(self) -> int:
        return len(self.moves.split())

    @property
    def to_move(self) -> int | None:
        return self.state.to_move

    @property
    def winner_on_dice(self) -> int | None:
        return self.state.winner

    def with_marks(self, marks: int) -> Self:
        """Return the game with other dice marked. That is no move."""
        return replace(self, marks=marks)

    def reroll(self, now: float) -> Self:
        """Return the game with the marked dice thrown again. Raises `RefusedError` if none is."""
        if not (marked := positions(self.marks)):
            raise RefusedError("No die is marked. Tap the dice that you want to re-roll.")
        return self.with_marks(0).moved(self._moves_after(marked), now)

    def keep_all(self, now: float) -> Self:
        """Return the game with the dice kept, whatever is marked."""
        return self.with_marks(0).moved(self._moves_after(()), now)

    def moves_after_computers_turn(self) -> str:
        dealt = self.state.turns[-1].dealt
        kept, _ = poker_solver.best_keep(dealt, self.state.against)
        return self._moves_after(poker.positions_to_reroll(dealt, kept))

    def moves_after_sure_win(self) -> str | None:
        dealt, against = self.state.turns[-1].dealt, self.state.against
        is_ahead = against is not None and poker.hand_value(dealt) > poker.hand_value(against)
        return self._moves_after(()) if is_ahead else None

    def accuracy(self, seat: int) -> float | None:
        return poker_accuracy(self.seed, self.rerolls, seat)

    def result(self, seat: int) -> Result:
        result = super().result(seat)
        if seat > len(self.state.turns):
            return result
        turn = self.state.turns[seat - 1]
        counts = turn.final is not None and self.status is not Status.VOID
        hand = "".join(map(str, turn.final or ())) if counts else None
        return result._replace(dice=turn.dealt + turn.got, poker_hand=hand)

    def _moves_after(self, reroll: tuple[int, ...]) -> str:
        return f"{self.moves} {''.join(map(str, reroll)) or _KEEP_ALL}".lstrip()
