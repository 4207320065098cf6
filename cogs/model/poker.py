"""Dice poker."""

import functools
import itertools
from dataclasses import dataclass, replace
from typing import Self

from dicecore import poker, poker_solver
from dicecore.accuracy import poker_accuracy
from dicecore.dice import stream

from .act import Now
from .match import Match, other_seat
from .result import Result, Status

_KEEP_ALL = "-"
_replay = functools.lru_cache(maxsize=256)(poker.replay)


def positions(marks: int) -> tuple[int, ...]:
    """Return the positions of the marked dice. Bit *n* of ``marks`` stands for position *n*."""
    return tuple(at for at in range(poker.HAND_SIZE) if marks >> at & 1)


@dataclass(frozen=True, kw_only=True)
class Poker(Match):
    """Five dice and one re-roll each. A turn is one word: ``"024"`` re-rolls, ``"-"`` keeps."""

    kind = "poker"
    skill_from_goal = 0
    skill_seats = 2

    marks: int | None = None
    """The dice marked for a re-roll, or None if none has been tapped in this turn."""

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
    def throws(self) -> list[tuple[int, ...]]:
        dice = stream(self.seed)
        sizes = (len(thrown) for turn in self.state.turns for thrown in (turn.dealt, turn.got))
        return [tuple(itertools.islice(dice, size)) for size in sizes if size]

    @property
    def to_move(self) -> int | None:
        return self.state.to_move

    @property
    def winner_on_dice(self) -> int | None:
        return self.state.winner

    def with_marks(self, seat: int, marks: int) -> Self:
        """Return it with ``marks`` marked. That is no move. Raises `RefusedError`."""
        self.check_turn(seat)
        return replace(self, marks=marks).redrawn()

    def after_reroll(self, seat: int, marks: int, now: Now) -> Self:
        """Return it once ``seat`` has re-rolled ``marks``, or none. Raises `RefusedError`."""
        self.check_turn(seat)
        return replace(self, marks=None).moved(self._moves_after(positions(marks)), now)

    def moves_after_computers_turn(self) -> str:
        dealt = self.state.turns[-1].dealt
        kept, _ = poker_solver.best_keep(dealt, self.state.against)
        return self._moves_after(poker.positions_to_reroll(dealt, kept))

    def accuracy(self, seat: int) -> float | None:
        return poker_accuracy(self.seed, self.rerolls, seat)

    def result(self, seat: int) -> Result:
        result = Result((), self.verdict(seat), opponent=self.player(other_seat(seat)).key)
        if seat > len(self.state.turns):
            return result
        turn = self.state.turns[seat - 1]
        counts = turn.final is not None and self.status is not Status.VOID
        hand = "".join(map(str, turn.final or ())) if counts else None
        return result._replace(dice=turn.dealt + turn.got, hand=hand)

    def _moves_after(self, reroll: tuple[int, ...]) -> str:
        return f"{self.moves} {''.join(map(str, reroll)) or _KEEP_ALL}".lstrip()
