"""What games for two share: a challenge, turns with a reminder, and a winner."""

import abc
from dataclasses import dataclass, field, replace
from typing import Self

from .act import MINUTE, Now
from .display import Ping
from .game import Ending, Game, RankedBy
from .player import COMPUTER, Player
from .refusal import RefusedError, Why
from .result import Record, Status, Verdict
from .timer import Timer

LAST_CALL_SECONDS = 3 * MINUTE


def other_seat(seat: int) -> int:
    """Return 2 for 1, and 1 for 2."""
    return 2 if seat == 1 else 1


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    """A challenge, and then a game for two. An open challenge has one player."""

    seconds_to_start = 5 * MINUTE
    seconds_to_move = 10 * MINUTE
    ranked_by = RankedBy.RECORD

    challenger_seat: int = 1
    record: Record = field(default_factory=Record)
    """Once ended: player 1's results against player 2, in all their games of this kind."""

    @property
    @abc.abstractmethod
    def to_move(self) -> int | None:
        """The seat whose turn it is by the rules, or None once the dice have decided."""

    @property
    @abc.abstractmethod
    def winner_on_dice(self) -> int | None:
        """The seat that won by the rules, or None."""

    @abc.abstractmethod
    def moves_after_computers_turn(self) -> str:
        """Return `moves` with a perfect turn for the seat to move added."""

    @property
    def challenger(self) -> Player:
        """Whoever asked for the game."""
        return self.player(self.challenger_seat)

    @property
    def opponent(self) -> Player | None:
        """Whoever was challenged or accepted, or None for an open challenge."""
        return self.player(other_seat(self.challenger_seat)) if len(self.players) == 2 else None

    @property
    def winner(self) -> int | None:
        """The seat that won, on the dice or by forfeit."""
        return other_seat(self.forfeit) if self.forfeit else self.winner_on_dice

    @property
    def occupants(self) -> tuple[Player, ...]:
        return (self.challenger,) if self.pending else super().occupants

    def verdict(self, seat: int) -> Verdict | None:
        """Return how an ended game went for ``seat``, or None if it had no result."""
        if self.status is Status.VOID:
            return None
        return {seat: Verdict.WIN, None: Verdict.DRAW}.get(self.winner, Verdict.LOSS)

    def against(self, opponent: Player, challenger_seat: int | None = None) -> Self:
        """Return the challenge with ``opponent`` seated. It can also move the challenger."""
        challenger_seat = challenger_seat or self.challenger_seat
        players = (
            (self.challenger, opponent) if challenger_seat == 1 else (opponent, self.challenger)
        )
        return replace(self, players=players, challenger_seat=challenger_seat)

    def check_turn(self, seat: int) -> None:
        """Raise `RefusedError` unless ``seat`` is to move."""
        if self.to_move != seat:
            raise RefusedError(Why.NOT_YOUR_TURN)

    def moved(self, moves: str, now: Now) -> Self:
        """Also play the computer's turn, end the game, or ping the next player, as is due."""
        game = super().moved(moves, now)
        seat = game.to_move
        if seat is None:
            return game.ended(Ending.FINISHED, now)
        if game.player(seat) == COMPUTER:
            return game.moved(game.moves_after_computers_turn(), now)
        return game.pinging_if_away(range(seat, seat + 1), now)

    def fresh_timer(self, now: Now) -> Timer:
        deadline = now.steady + self.seconds_to_move
        return Timer(deadline, remind_at=deadline - LAST_CALL_SECONDS)

    def left_by(self, seat: int, now: Now) -> Self:
        if self.pending:
            return self.ended(
                Ending.WITHDRAWN if seat == self.challenger_seat else Ending.DECLINED, now
            )
        return super().left_by(seat, now)

    def with_record(self, record: Record) -> Self:
        return replace(self, record=record)

    def after_outage(self, now: Now) -> Self:
        """A last call from long ago warns nobody, so it is made again."""
        game = super().after_outage(now)
        if self.timer.warned and now.steady - (self.timer.paused_at or 0) > self.seconds_to_move:
            return replace(game, timer=game.timer._replace(remind_at=now.steady, warned=False))
        return game

    def after_alarm(self, now: Now) -> Self:
        if self.timer.remind_at is None or self.to_move is None:
            return super().after_alarm(now)
        display = self.display.pinging(Ping.LAST_CALL, (self.to_move,))
        return replace(self, timer=self.timer._replace(remind_at=None), display=display)

    def after_time_runs_out(self, now: Now) -> Self:
        """Nobody loses on time unwarned."""
        return self.ended(Ending.EXPIRED, now, forfeit=self.to_move if self.timer.warned else None)
