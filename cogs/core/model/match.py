"""What games for two share: a challenge, a pace, turns with a last call, and a winner."""

import abc
import enum
from dataclasses import dataclass, field, replace
from typing import Self

from ..dates import DAY, HOUR, MINUTE, Now
from ..errors import RefusedError
from .display import Ping
from .game import Ending, Game, RankedBy
from .player import COMPUTER, Player
from .result import Record, Status, Verdict
from .timer import Timer


class Pace(enum.StrEnum):
    """Whether the two players are online together."""

    LIVE = "live"
    DAY = "day"


SECONDS_TO_ACCEPT = {Pace.LIVE: 5 * MINUTE, Pace.DAY: DAY}
SECONDS_TO_MOVE = {Pace.LIVE: 10 * MINUTE, Pace.DAY: DAY}
SECONDS_AT_LAST_CALL = {Pace.LIVE: 3 * MINUTE, Pace.DAY: 3 * HOUR}


def other_seat(seat: int) -> int:
    """Return 2 for 1, and 1 for 2."""
    return 2 if seat == 1 else 1


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    """A challenge, and then a game for two. An open challenge has one player."""

    ranked_by = RankedBy.RECORD

    challenger_seat: int = 1
    pace: Pace = Pace.LIVE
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

    @abc.abstractmethod
    def moves_after_sure_win(self) -> str | None:
        """Return `moves` with the one move added that wins without a throw, if there is one."""

    @property
    def challenger(self) -> Player:
        """Whoever asked for the game."""
        return self.player(self.challenger_seat)

    @property
    def opponent(self) -> Player | None:
        """Whoever was challenged or accepted, or None for an open challenge."""
        return self.player(other_seat(self.challenger_seat)) if len(self.players) == 2 else None

    @property
    def has_computer(self) -> bool:
        """Whether one of the two is the computer, which waits a day and pings nobody."""
        return COMPUTER in self.players

    @property
    def winner(self) -> int | None:
        """The seat that won, on the dice or by forfeit."""
        return other_seat(self.forfeit) if self.forfeit else self.winner_on_dice

    @property
    def seconds_allowed(self) -> int:
        if self.started_at is None:
            return SECONDS_TO_ACCEPT[self.pace]
        return SECONDS_TO_MOVE[Pace.DAY if self.has_computer else self.pace]

    @property
    def occupants(self) -> tuple[Player, ...]:
        return (self.challenger,) if self.pending else super().occupants

    def awaits(self, seat: int) -> bool:
        return seat != self.challenger_seat if self.pending else seat == self.to_move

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
            raise RefusedError("It is not your turn. The board will show when it is.")

    def with_record(self, record: Record) -> Self:
        """Return an ended game with its two players' record."""
        return replace(self, record=record)

    def moved(self, moves: str, now: Now) -> Self:
        """Also play the computer's turn, end the game, or ping the next player, as is due."""
        game = super().moved(moves, now)
        seat = game.to_move
        if seat is None:
            return game.ended(Ending.FINISHED, now)
        if game.player(seat) == COMPUTER:
            return game.moved(game.moves_after_computers_turn(), now)
        return game if game.has_computer else game.pinging_if_idle([seat], now)

    def fresh_timer(self, now: Now) -> Timer:
        deadline = now.steady + self.seconds_allowed
        last_call = None if self.has_computer else deadline - SECONDS_AT_LAST_CALL[self.pace]
        return Timer(deadline, remind_at=last_call)

    def left_by(self, seat: int, now: Now) -> Self:
        if self.pending:
            ending = Ending.WITHDRAWN if seat == self.challenger_seat else Ending.DECLINED
            return self.ended(ending, now)
        return super().left_by(seat, now)

    def after_outage(self, now: Now) -> Self:
        """A last call from longer ago than a move lasts warns nobody, so it is made again."""
        game = super().after_outage(now)
        if self.timer.warned and now.steady - (self.timer.paused_at or 0) > self.seconds_allowed:
            return replace(game, timer=game.timer._replace(remind_at=now.steady, warned=False))
        return game

    def after_alarm(self, now: Now) -> Self:
        if self.timer.remind_at is None or self.to_move is None:
            return super().after_alarm(now)
        display = self.display.with_ping(Ping.LAST_CALL, (self.to_move,))
        return replace(self, timer=self.timer._replace(remind_at=None), display=display)

    def after_ping(self, now: Now) -> Self:
        if self.display.ping is not Ping.LAST_CALL:
            return self
        game = replace(self, timer=self.timer.after_warning(now.steady))
        return game if game.timer.deadline == self.timer.deadline else game.marked_for_redraw()

    def after_time_runs_out(self, now: Now) -> Self:
        """A sure win is played out, and nobody loses to a person unwarned."""
        if moves := self.moves_after_sure_win():
            return self.moved(moves, now)
        loses = self.timer.warned or self.has_computer
        return self.ended(Ending.EXPIRED, now, forfeit=self.to_move if loses else None)
