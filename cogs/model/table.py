"""Pig at a table."""

import functools
import itertools
from dataclasses import dataclass, replace
from typing import Self

from dicecore import table

from .act import MINUTE, Now
from .game import Ending, PigGame
from .player import Player
from .refusal import RefusedError, Why
from .result import Result, Status, Verdict

_STALL_SECONDS = 10  # A timer that goes off this late shows that the bot was not listening.


@functools.lru_cache(maxsize=128)
def _replay(seed: bytes, players: int, moves: str, goal: int) -> table.State:
    return table.replay(seed, players, moves.split(), goal)


@dataclass(frozen=True, kw_only=True)
class Table(PigGame):
    """2 to 20 players and one die, seated in the order they came. Moves look like ``"2r 1h t"``."""

    kind = "table"
    seconds_to_start = 10 * MINUTE
    seconds_to_move = 20
    shares_dice = True
    choices_are_secret = True

    follows: int | None = None
    """The id of the table on whose Play again this one was opened."""

    @property
    def state(self) -> table.State:
        """The position, once started."""
        return _replay(self.seed, len(self.players), self.moves, self.goal)

    @property
    def left(self) -> frozenset[int]:
        """The seats of those who left during play."""
        return self.state.left if self.moves else frozenset()

    @property
    def move_number(self) -> int:
        return self.state.step if self.moves else 0

    @property
    def throws(self) -> list[tuple[int, ...]]:
        return [one.opening[:-1] + one.dice for one in self.state.rounds]

    @property
    def occupants(self) -> tuple[Player, ...]:
        left = self.left
        return tuple(one for seat, one in enumerate(super().occupants, 1) if seat not in left)

    def seat_of(self, user_id: int) -> int | None:
        """Someone who has left is an onlooker."""
        seat = super().seat_of(user_id)
        return None if seat in self.left else seat

    def joined_by(self, player: Player) -> Self:
        """Return it with ``player`` in the next seat. Raises `RefusedError`."""
        if not self.pending:
            raise RefusedError(Why.TABLE_CLOSED)
        if len(self.players) == table.MAX_PLAYERS:
            raise RefusedError(Why.TABLE_FULL)
        return replace(self, players=(*self.players, player)).redrawn()

    def started_by(self, seat: int, now: Now) -> Self:
        """Return it under way, at the wish of ``seat``. Raises `RefusedError`."""
        if seat != 1:
            raise RefusedError(Why.NOT_FIRST_AT_TABLE)
        if len(self.players) < table.MIN_PLAYERS:
            raise RefusedError(Why.TOO_FEW_AT_TABLE)
        return self.started(now).pinging_if_away(range(1, len(self.players) + 1), now)

    def after_move(self, seat: int, move: str, now: Now) -> Self:
        if seat in self.state.still_in - self.state.chosen:
            return self._after(f"{seat}{move}", now)
        raise RefusedError(Why.ALREADY_CHOSEN if seat in self.state.chosen else Why.OUT_OF_ROUND)

    def after_missed_move(self, seat: int) -> Self:
        """Any Roll or Hold brings back a player who is away."""
        if seat not in self.state.away:
            return self
        return replace(self, moves=f"{self.moves} {seat}{table.BACK}").redrawn()

    def left_by(self, seat: int, now: Now) -> Self:
        if self.pending and len(self.players) == 1:
            return self.ended(Ending.WITHDRAWN, now)
        if self.pending:
            return replace(self, players=self.players[: seat - 1] + self.players[seat:]).redrawn()
        if self.ending or seat in self.left:
            return self
        return self._after(f"{seat}{table.LEAVE}", now)

    def after_time_runs_out(self, now: Now) -> Self:
        if now.steady - (self.timer.deadline or 0) > _STALL_SECONDS:
            return replace(self, timer=self.fresh_timer(now)).redrawn()
        return self._after(table.TIME_UP, now)

    def after_outage(self, now: Now) -> Self:
        """A choice's few seconds start afresh."""
        game = super().after_outage(now)
        return replace(game, timer=self.fresh_timer(now)) if self.under_way else game

    def accuracy(self, seat: int) -> None:
        """No best play is known."""

    def result(self, seat: int) -> Result:
        verdict = Verdict.WIN if seat in self.state.winners else Verdict.LOSS
        return Result(
            dice=tuple(itertools.chain(*self.throws)),
            verdict=None if self.status is Status.VOID else verdict,
            score=None if seat in self.left else self.state.scores[seat - 1],
        )

    def _after(self, move: str, now: Now) -> Self:
        game = replace(self, moves=f"{self.moves} {move}".lstrip(), display=self.display.changed())
        if game.state.finished:
            return game.ended(Ending.FINISHED if game.state.winners else Ending.EXPIRED, now)
        # Only a throw or a round's end restarts the timer.
        return game if game.move_number == self.move_number else game.moved(game.moves, now)
