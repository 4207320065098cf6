"""A game of Pig at a table."""

import functools
import itertools
from dataclasses import dataclass, replace
from typing import Self

from dicecore import table

from ...core.dates import MINUTE
from ...core.errors import RefusedError
from ...core.model.game import Ending
from ...core.model.player import Player
from ...core.model.ranking import RankedBy, Ranking
from ...core.model.request import Request
from ...core.model.result import Result, Status, Verdict
from ...core.model.timer import Timer
from ...core.text import translatable
from .. import actions
from ..game import PigGame

SECONDS_TO_CHOOSE = 20
SECONDS_TO_START = 10 * MINUTE
SECONDS_WITHOUT_BOARD = 10 * MINUTE
OPENERS_SECONDS = MINUTE
"""For how long only whoever has sat longest may start it."""
MOST_ROUNDS = 100

_DOUBLE_TAP_SECONDS = 1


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
    start_button = actions.PlayTable()
    default_goal = table.DEFAULT_GOAL
    ranking = Ranking(RankedBy.WINS, skill_from_goal=None)

    round_began_at: float | None = None
    """When the round before this one ended."""

    @property
    def state(self) -> table.State:
        """The position, once started."""
        return _replay(self.seed, len(self.players), self.moves, self.goal)

    @property
    def left(self) -> frozenset[int]:
        """The seats of those who left during play."""
        return self.state.left if self.moves else frozenset()

    @property
    def has_room(self) -> bool:
        """Whether someone could join now."""
        return self.pending and len(self.players) < table.MAX_PLAYERS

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

    def seat_for(self, request: Request) -> int:
        if seat := self.playing_seat_of(request.user_id):
            return seat
        if self.has_room:
            raise RefusedError("You are not at this table. Press **Join** to sit down.")
        raise self._no_seat()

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

    def joined_by(self, player: Player, now: float) -> Self:
        """Return the table with ``player`` seated, and more time. Raises `RefusedError`."""
        if not self.has_room:
            raise self._no_seat()
        game = replace(self, players=(*self.players, player)).with_timer_started(now)
        return game.record_activity(len(game.players), now)

    def started_by(self, seat: int, now: float) -> Self:
        """Return the table under way, at the wish of ``seat``. Raises `RefusedError`."""
        if len(self.players) < table.MIN_PLAYERS:
            raise RefusedError(
                "A table needs two players. Wait for someone to join, or press **Play the "
                "computer**."
            )
        if seat != 1 and 0 <= (waited := int(now) - self.created_at) < OPENERS_SECONDS:
            raise RefusedError(
                "For now, only the first player on the list can start. You can in {n} second.",
                "For now, only the first player on the list can start. You can in {n} seconds.",
                n=OPENERS_SECONDS - waited,
            )
        return self.record_activity(seat, now).started(now)

    def _no_seat(self) -> RefusedError:
        if self.ending:
            refusal = RefusedError("This table has closed. Press **Pig table** for the next one.")
        else:
            refusal = RefusedError(
                "This game has no seat for you now. To be in the next, press **Play again** when "
                "it ends, or **Pig table** to wait there already."
            )
        return refusal.offering(self.title, self.start_button)

    # Choosing.

    def after_move(self, seat: int, move: str, now: float) -> Self:
        if seat in self.state.chosen:
            raise RefusedError(
                "You have already chosen, and your first answer stands. Wait for the others."
            )
        if seat not in self.state.still_in:
            raise RefusedError("You have banked in this round. Wait for the next one.")
        return self._after(f"{seat}{move}", now)

    def has_just_chosen_in_last_round(self, seat: int, now: float) -> bool:
        """Whether a press by ``seat`` now would be a second tap that has landed in a new round."""
        return now - _DOUBLE_TAP_SECONDS < self.last_acted(seat) <= (self.round_began_at or 0)

    def with_player_back(self, seat: int) -> Self:
        """Return the table waiting again for ``seat``, who was away. That is no move."""
        return replace(self, moves=f"{self.moves} {seat}{table.BACK}")

    def left_by(self, seat: int, now: float) -> Self:
        if self.pending and len(self.players) == 1:
            return self.ended(Ending.WITHDRAWN, now)
        if self.pending:
            return replace(self, players=self.players[: seat - 1] + self.players[seat:])
        if self.ending or seat in self.left:
            return self
        return self._after(f"{seat}{table.LEAVE}", now)

    # Time.

    def fresh_timer(self, now: float) -> Timer:
        """A choice's time begins only once the board shows it. The wait for that is not renewed."""
        if self.timer.waits_for_board:
            return self.timer
        return Timer(now + SECONDS_WITHOUT_BOARD, waits_for_board=True)

    def after_time_runs_out(self, now: float) -> Self:
        if self.timer.waits_for_board:
            return self.ended(Ending.EXPIRED, now)
        return self._after(table.TIME_UP, now)

    def after_outage(self, now: float) -> Self:
        """A choice's few seconds start afresh, once the board has been drawn again."""
        if self.pending:
            return super().after_outage(now)
        if self.timer.waits_for_board:
            return replace(self, timer=self.timer.resumed(now, SECONDS_WITHOUT_BOARD))
        return replace(self, timer=self.fresh_timer(now))

    def _after(self, move: str, now: float) -> Self:
        game = replace(self, moves=f"{self.moves} {move}".lstrip())
        if game.state.finished:
            return game.ended(Ending.FINISHED if game.state.winners else Ending.EXPIRED, now)
        if len(game.state.rounds) > MOST_ROUNDS:
            return game.ended(Ending.TOO_LONG, now)
        if game.move_number == self.move_number:
            return game
        if len(game.state.rounds) > len(self.state.rounds):
            game = replace(game, round_began_at=now)
        return game.moved(game.moves, now)
