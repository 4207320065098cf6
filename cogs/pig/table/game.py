"""A game of Pig at a table."""

import functools
import itertools
from dataclasses import dataclass, replace
from typing import Self

from dicecore import table

from ...core.dates import MINUTE, Now
from ...core.errors import RefusedError
from ...core.model.actions import OnMove
from ...core.model.game import Ending, MoveResult, RankedBy
from ...core.model.player import Player
from ...core.model.request import Request
from ...core.model.result import Result, Status, Verdict
from ...core.model.timer import Timer
from ...core.text import Text, translatable
from ..game import PigGame

SECONDS_TO_CHOOSE = 20
SECONDS_TO_START = 10 * MINUTE
SECONDS_WITHOUT_BOARD = 10 * MINUTE
OPENERS_SECONDS = MINUTE
"""For how long only whoever has sat longest may start it."""
MOST_ROUNDS = 100

_DOUBLE_TAP_SECONDS = 1
_STALL_SECONDS = 10  # A timer that goes off this late shows that the bot was not listening.
_BACK = Text("You are back, and the table waits for you again. That made no move.")
_BACK_AND_CHOSEN = Text("You are back, and your choice counts.")


@functools.lru_cache(maxsize=32)
def _replay(seed: bytes, players: int, moves: str, goal: int) -> table.State:
    return table.replay(seed, players, moves.split(), goal)


@dataclass(frozen=True, kw_only=True)
class Table(PigGame):
    """2 to 20 players and one die, seated in the order they came. Moves look like ``"2r 1h t"``."""

    kind = "table"
    emoji = "🎪"
    title = translatable("Pig table")
    start_command = "pig table"
    ranked_by = RankedBy.WINS
    skill_from_goal = None
    shares_dice = True

    follows: int | None = None
    """The id of the first table in the chain of Play again that led to this one."""
    round_ended_by: int | None = None
    """The seat whose press ended the last round, until the next throw."""

    @property
    def state(self) -> table.State:
        """The position, once started."""
        return _replay(self.seed, len(self.players), self.moves, self.goal)

    @property
    def left(self) -> frozenset[int]:
        """The seats of those who left during play."""
        return self.state.left if self.moves else frozenset()

    @property
    def seconds_allowed(self) -> int:
        return SECONDS_TO_START if self.started_at is None else SECONDS_TO_CHOOSE

    @property
    def move_number(self) -> int:
        """Only a throw or a round's end is a move, so choices made at one instant all count."""
        return self.state.step if self.moves else 0

    @property
    def occupants(self) -> tuple[Player, ...]:
        left = self.left
        return tuple(one for seat, one in enumerate(super().occupants, 1) if seat not in left)

    def playing_seat_of(self, user_id: int) -> int | None:
        seat = self.seat_of(user_id)
        return None if seat in self.left else seat

    def refusal_for_onlooker(self) -> RefusedError:
        """A latecomer is led to the next game, since a rival table would split the players."""
        if not self.under_way:
            return super().refusal_for_onlooker()
        return RefusedError(
            "You are not in this game. To be in the next, press Play again when it ends. Or open "
            "your own with `/pig table`."
        )

    def awaits(self, seat: int) -> bool:
        return self.under_way and seat in self.state.waiting

    def accuracy(self, seat: int) -> None:
        """No best play is known."""

    def result(self, seat: int) -> Result:
        verdict = Verdict.WIN if seat in self.state.winners else Verdict.LOSS
        thrown = (one.opening[:-1] + one.dice for one in self.state.rounds)
        return Result(
            dice=tuple(itertools.chain(*thrown)),
            verdict=None if self.status is Status.VOID else verdict,
            score=None if seat in self.left else self.state.scores[seat - 1],
        )

    # Before it starts.

    def joined_by(self, player: Player, now: Now) -> Self:
        """Return it with ``player`` in the next seat, and more time. Raises `RefusedError`."""
        if self.started_at is None and self.ending:
            raise RefusedError("This table has closed. Open another with `/pig table`.")
        if not self.pending or len(self.players) == table.MAX_PLAYERS:
            raise RefusedError(
                "This game has no seat for you now. To be in the next, press Play again on its "
                "board when it ends: {link}",
                link=self.link,
            )
        game = replace(self, players=(*self.players, player)).with_timer_started(now)
        return game.acted_in_by(len(game.players), now).marked_for_redraw()

    def started_by(self, seat: int, now: Now) -> Self:
        """Return it under way, at the wish of ``seat``. Raises `RefusedError`."""
        if len(self.players) < table.MIN_PLAYERS:
            raise RefusedError("A table needs two players. Wait for someone to join.")
        if seat != 1 and 0 <= (waited := now.date - self.created_at) < OPENERS_SECONDS:
            raise RefusedError(
                "For now, only the first player on the list can start. You can in {n} second.",
                "For now, only the first player on the list can start. You can in {n} seconds.",
                n=OPENERS_SECONDS - waited,
            )
        return self.acted_in_by(seat, now).started(now).pinging_if_idle(self.seats, now)

    def after_ping(self, now: Now) -> Self:
        """A ping for twenty pushes the board off the screen, so the board moves below it."""
        return replace(self, timer=self.fresh_timer(now)).shown_on(None)

    # Choosing.

    def after_move(self, seat: int, move: str, now: Now) -> Self:
        if seat in self.state.chosen:
            raise RefusedError(
                "You have already chosen, and your first answer stands. Wait for the others."
            )
        if seat not in self.state.still_in:
            raise RefusedError("You have banked in this round. Wait for the next one.")
        return self._after(f"{seat}{move}", now)

    def after_press(
        self, request: Request, seat: int, button: OnMove, move: str
    ) -> MoveResult[Self]:
        if not self.under_way:
            return self.stale_press(request)
        if button.move_number != self.move_number:
            return self._back_if_away(seat) or self.stale_press(request)
        if self._is_double_tap(request, seat):
            return MoveResult(self)
        game, note = self.after_command(request, seat, move)
        if game.under_way and len(game.state.rounds) > len(self.state.rounds):
            game = replace(game, round_ended_by=seat)
        return MoveResult(game, note)

    def after_command(self, request: Request, seat: int, move: str) -> MoveResult[Self]:
        if seat not in self.state.still_in and (back := self._back_if_away(seat)):
            return back
        game, _ = super().after_command(request, seat, move)
        return MoveResult(game, _BACK_AND_CHOSEN if seat in self.state.away else None)

    def for_command_response(self) -> Self:
        """The reply is ephemeral, since Discord shows a command's name above a public one."""
        return self

    def left_by(self, seat: int, now: Now) -> Self:
        if self.pending and len(self.players) == 1:
            return self.ended(Ending.WITHDRAWN, now)
        if self.pending:
            return replace(
                self, players=self.players[: seat - 1] + self.players[seat:]
            ).marked_for_redraw()
        if self.ending or seat in self.left:
            return self
        return self._after(f"{seat}{table.LEAVE}", now)

    # Time.

    def fresh_timer(self, now: Now) -> Timer:
        """A choice's time begins only once the board shows it. The wait for that is not renewed."""
        if self.timer.waits_for_board:
            return self.timer
        return Timer(now.steady + SECONDS_WITHOUT_BOARD, waits_for_board=True)

    def after_time_runs_out(self, now: Now) -> Self:
        if self.timer.waits_for_board:
            return self.ended(Ending.EXPIRED, now)
        if now.steady - (self.timer.deadline or 0) > _STALL_SECONDS:
            return self.after_outage(now)
        return self._after(table.TIME_UP, now)

    def after_outage(self, now: Now) -> Self:
        """A choice's few seconds start afresh, once the board has been drawn again."""
        if self.pending:
            return super().after_outage(now)
        timer = Timer(now.steady + SECONDS_WITHOUT_BOARD, waits_for_board=True)
        if self.timer.waits_for_board:
            timer = self.timer.resumed(now.steady, SECONDS_WITHOUT_BOARD)
        return replace(self, timer=timer).marked_for_redraw()

    def _is_double_tap(self, request: Request, seat: int) -> bool:
        if seat in self.state.chosen:
            return request.is_repeat
        just_pressed = request.now.steady - self.last_acted(seat) < _DOUBLE_TAP_SECONDS
        return seat == self.round_ended_by and just_pressed

    def _back_if_away(self, seat: int) -> MoveResult[Self] | None:
        """Any Roll or Hold brings back a player who is away, even if it can make no move."""
        if seat not in self.state.away:
            return None
        return MoveResult(
            replace(self, moves=f"{self.moves} {seat}{table.BACK}").marked_for_redraw(), _BACK
        )

    def _after(self, move: str, now: Now) -> Self:
        game = replace(self, moves=f"{self.moves} {move}".lstrip()).marked_for_redraw()
        if game.state.finished:
            return game.ended(Ending.FINISHED if game.state.winners else Ending.EXPIRED, now)
        if len(game.state.rounds) > MOST_ROUNDS:
            return game.ended(Ending.TOO_LONG, now)
        if game.move_number == self.move_number:
            return game
        return replace(game, round_ended_by=None).moved(game.moves, now)
