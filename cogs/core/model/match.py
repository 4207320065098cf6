"""What games for two share: a challenge, a pace, turns with a last call, and a winner."""

import abc
import enum
from dataclasses import dataclass, field, replace
from typing import Self

from ..dates import DAY, HOUR, MINUTE
from ..errors import RefusedError
from .game import Ending, Game
from .player import COMPUTER, Player
from .ranking import RankedBy, Ranking
from .result import Record, Result, Status, Verdict
from .timer import Timer


class Pace(enum.StrEnum):
    """Whether the two players are online together."""

    LIVE = "live"
    DAY = "day"


SECONDS_TO_ACCEPT = DAY
FRESH_SECONDS = 5 * MINUTE
"""For how long whoever made a challenge is taken to be still there."""
SECONDS_TO_MOVE = {Pace.LIVE: 10 * MINUTE, Pace.DAY: DAY}
SECONDS_AT_LAST_CALL = {Pace.LIVE: 3 * MINUTE, Pace.DAY: 3 * HOUR}

_LONG_OUTAGE_SECONDS = MINUTE


def other_seat(seat: int) -> int:
    """Return 2 for 1, and 1 for 2."""
    return 2 if seat == 1 else 1


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    """A challenge, and then a game for two. An open challenge has one player."""

    ranking = Ranking(RankedBy.RECORD)

    challenger_seat: int = 1
    challenger_absent: bool = False
    """Whether the challenge was accepted late, and its maker has not moved since."""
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

    def moves_after_sure_win(self) -> str | None:
        """Return `moves` with the one move added that wins without a throw, if there is one."""
        return None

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
            return SECONDS_TO_ACCEPT
        return SECONDS_TO_MOVE[Pace.DAY if self.has_computer else self.pace]

    @property
    def seconds_at_last_call(self) -> int:
        """How long a player has left once they have had the last call."""
        return SECONDS_AT_LAST_CALL[self.pace]

    @property
    def shown_deadline(self) -> float | None:
        return self.timer.deadline

    @property
    def occupants(self) -> tuple[Player, ...]:
        return (self.challenger,) if self.pending else super().occupants

    def awaits(self, seat: int) -> bool:
        return seat != self.challenger_seat if self.pending else seat == self.to_move

    def leaving_costs(self, seat: int) -> bool:
        """Nobody loses a game that began in their absence, before they have moved in it."""
        return self.under_way and not (self.challenger_absent and seat == self.challenger_seat)

    def is_fresh(self, now: float) -> bool:
        """Whether the challenge was made so lately that its maker is probably still there."""
        return now - self.created_at <= FRESH_SECONDS

    def result(self, seat: int) -> Result:
        """Give the verdict and the opponent. A subclass adds at least the dice."""
        verdict = {seat: Verdict.WIN, None: Verdict.DRAW}.get(self.winner, Verdict.LOSS)
        opponent = self.player(other_seat(seat)).key
        return Result((), None if self.status is Status.VOID else verdict, opponent)

    def against(self, opponent: Player, challenger_seat: int | None = None) -> Self:
        """Return the challenge with ``opponent`` seated. It can also move the challenger."""
        challenger_seat = challenger_seat or self.challenger_seat
        players = (
            (self.challenger, opponent) if challenger_seat == 1 else (opponent, self.challenger)
        )
        return replace(self, players=players, challenger_seat=challenger_seat)

    def accepted_by(self, opponent: Player, now: float) -> Self:
        """Return the challenge under way. One that is no longer fresh gets a day for each move."""
        game = self.against(opponent).record_activity(other_seat(self.challenger_seat), now)
        if not self.is_fresh(now):
            game = replace(game, pace=Pace.DAY, challenger_absent=True)
        return game.started(now)

    def check_turn(self, seat: int) -> None:
        """Raise `RefusedError` unless ``seat`` is to move."""
        if self.to_move != seat:
            raise RefusedError("It is not your turn. The board will show when it is.")

    def moved(self, moves: str, now: float) -> Self:
        """Also play the computer's turn, or end the game, as is due."""
        game = super().moved(moves, now)
        if self.challenger_absent and moves and self.to_move == self.challenger_seat:
            game = replace(game, challenger_absent=False)
        if game.to_move is None:
            return game.ended(Ending.FINISHED, now)
        if game.player(game.to_move) == COMPUTER:
            return game.moved(game.moves_after_computers_turn(), now)
        return game

    def left_by(self, seat: int, now: float) -> Self:
        if self.pending:
            ending = Ending.WITHDRAWN if seat == self.challenger_seat else Ending.DECLINED
            return self.ended(ending, now)
        return super().left_by(seat, now)

    def fresh_timer(self, now: float) -> Timer:
        deadline = now + self.seconds_allowed
        return Timer(deadline, None if self.has_computer else deadline - self.seconds_at_last_call)

    def after_last_call(self, now: float) -> Self:
        """Called after the last call is delivered. However late it came, it gives its full time."""
        deadline = max(self.timer.deadline or 0, now + self.seconds_at_last_call)
        paused_at = self.timer.paused_at and now  # The call has got through, so any outage is over.
        return replace(self, timer=Timer(deadline, warned=True, paused_at=paused_at))

    def after_outage(self, now: float) -> Self:
        """A player who could not answer the last call may have given up, so it is made afresh."""
        paused_at = self.timer.paused_at or now
        was_noticed_late = paused_at >= (self.timer.deadline or now)
        if self.timer.warned and (now - paused_at > _LONG_OUTAGE_SECONDS or was_noticed_late):
            return replace(self, timer=Timer(now + self.seconds_at_last_call, remind_at=now))
        return super().after_outage(now)

    def after_time_runs_out(self, now: float) -> Self:
        """A sure win is played out, and nobody loses to a person unwarned."""
        if moves := self.moves_after_sure_win():
            return self.moved(moves, now)
        seat = self.to_move or 1
        loses = (self.timer.warned or self.has_computer) and self.leaving_costs(seat)
        return self.ended(Ending.EXPIRED, now, forfeit=seat if loses else None)
