"""What every kind of game has: a seed, moves, players, a timer, a display, and one way to end.

A game never changes in place. Each method that moves it on returns a new one, to be saved.
"""

import abc
import enum
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from dicecore import ranking
from dicecore.dice import new_seed

from ..dates import MINUTE, Now
from ..errors import RefusedError
from ..text import Text
from .display import Display, Ping
from .player import COMPUTER, Player
from .request import Request
from .result import Result, Status
from .timer import Timer

_LOOKED_AWAY_SECONDS = MINUTE
_BOARD_WAS_BEHIND = Text("That board was out of date, so no move was made. It is up to date now.")


class Ending(enum.StrEnum):
    """How a game, a challenge or an unstarted table ended."""

    FINISHED = "finished"
    QUIT = "quit"
    EXPIRED = "expired"
    STOPPED = "stopped"
    """By a moderator."""
    TOO_LONG = "too_long"
    CHANNEL_DELETED = "channel_deleted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    ERASED = "erased"
    """Its server's records were erased. It is kept only until its board says so."""


class RankedBy(enum.Enum):
    """What the leaderboard by results compares."""

    TURNS = enum.auto()
    """Average turns, at each goal."""
    RECORD = enum.auto()
    """Wins and losses against people, at any goal."""
    WINS = enum.auto()


@dataclass(frozen=True, kw_only=True)
class Game(abc.ABC):
    """A game, or what leads up to one. Seats count from 1. Each field is a column of `games`."""

    kind: ClassVar[str]
    """The name of this kind of game in the database, in commands and in the export."""
    emoji: ClassVar[str]
    title: ClassVar[str]
    """Its name for members, in English and marked for translation."""
    start_command: ClassVar[str]
    show_command: ClassVar[str]
    ranked_by: ClassVar[RankedBy]
    skill_from_goal: ClassVar[int | None] = ranking.MIN_SKILL_GOAL
    """The lowest goal that counts on the skill board, or None for a game that has no such board."""
    skill_seats: ClassVar[int] = 1
    """Into how many seats, each needing its own games, the skill board splits a player's games."""
    shares_dice: ClassVar[bool] = False
    """Whether all players get the same dice, so that an audit must count them once."""
    shows_deadline: ClassVar[bool] = True

    id: int = 0
    guild_id: int
    channel_id: int
    seed: bytes = field(repr=False)
    goal: int = 0
    private: bool = False
    players: tuple[Player, ...]
    created_at: int
    started_at: int | None = None
    moves: str = ""
    acted_at: Mapping[int, float] = field(default_factory=dict)
    """When each player last acted here, by their key, on the steady clock."""
    command_id: int | None = None
    """The latest slash command that made a move, since Discord may deliver one twice."""
    ended_at: int | None = None
    ending: Ending | None = None
    forfeit: int | None = None
    """The seat that lost by quitting or on time."""
    timer: Timer = field(default_factory=Timer)
    display: Display = field(default_factory=Display)

    # What each kind of game must say for itself.

    @property
    @abc.abstractmethod
    def seconds_allowed(self) -> int:
        """How long it waits: to be started, or once started, for a move."""

    @property
    @abc.abstractmethod
    def move_number(self) -> int:
        """What a button carries, so that a press on a board from before a move can be told."""

    @abc.abstractmethod
    def after_time_runs_out(self, now: Now) -> Self:
        """Return a started game once its deadline has passed."""

    @abc.abstractmethod
    def accuracy(self, seat: int) -> float | None:
        """Return how well ``seat`` chose, from 0 to 1, or None with nothing to judge."""

    @abc.abstractmethod
    def result(self, seat: int) -> Result:
        """Return the part of ``seat`` in an ended game."""

    # Where it stands.

    @property
    def pending(self) -> bool:
        """Whether it has neither started nor ended."""
        return self.started_at is None and self.ending is None

    @property
    def under_way(self) -> bool:
        """Whether it has started and not ended."""
        return self.started_at is not None and self.ending is None

    @property
    def has_results(self) -> bool:
        """Whether it has started and ended, and so belongs in the records."""
        return self.started_at is not None and self.ending is not None

    @property
    def has_dice(self) -> bool:
        """Whether any die has been thrown."""
        return self.started_at is not None

    @property
    def status(self) -> Status:
        """How it counts in reports."""
        if self.ending is None:
            return Status.LIVE
        if self.ending is Ending.FINISHED:
            return Status.FINISHED
        return Status.ABANDONED if self.forfeit else Status.VOID

    @property
    def seats(self) -> range:
        """The seats that are taken."""
        return range(1, len(self.players) + 1)

    @property
    def occupants(self) -> tuple[Player, ...]:
        """Those whom it keeps from another game of its kind in its channel."""
        return () if self.ending else tuple(one for one in self.players if one != COMPUTER)

    @property
    def leaving_costs(self) -> bool:
        """Whether a player would lose something by leaving now."""
        return self.under_way

    @property
    def counts_for_skill(self) -> bool:
        """Whether games like this one are on a skill board."""
        return self.skill_from_goal is not None and self.goal >= self.skill_from_goal

    @property
    def link(self) -> str:
        """The address of the live board, or of its channel if no link can lead to the board."""
        channel = f"https://discord.com/channels/{self.guild_id}/{self.channel_id}"
        board = self.display.board
        return channel if board is None or self.private else f"{channel}/{board}"

    def player(self, seat: int) -> Player:
        """Return whoever sits in ``seat``."""
        return self.players[seat - 1]

    def seat_of(self, user_id: int) -> int | None:
        """Return the seat that a Discord user has or had, or None for an onlooker."""
        return next((seat for seat in self.seats if self.player(seat).user_id == user_id), None)

    def playing_seat_of(self, user_id: int) -> int | None:
        """Like `seat_of`, but None for someone who has left a game that goes on without them."""
        return self.seat_of(user_id)

    def is_at(self, move_number: int) -> bool:
        """Whether a button with that number is from a board drawn since the latest move."""
        return self.under_way and self.move_number == move_number

    def refusal_for_onlooker(self) -> RefusedError:
        """Return what to tell someone without a seat who presses a player's button."""
        return RefusedError(
            "You are not in this game. Start your own with `/{start}`, or bring it back with "
            "`/{show}`.",
            start=self.start_command,
            show=self.show_command,
        )

    def awaits(self, seat: int) -> bool:
        """Whether the game cannot go on until ``seat`` does something."""
        return self.under_way

    def last_acted(self, seat: int) -> float:
        """Return when ``seat`` last acted here, or 0 if never."""
        return self.acted_at.get(self.player(seat).key, 0)

    def skill(self, seat: int) -> float | None:
        """Return the accuracy that an ended game puts on the record of ``seat``, if any."""
        if self.forfeit == seat:
            return 0.0
        return self.accuracy(seat) if self.ending is Ending.FINISHED else None

    # How it moves on.

    @classmethod
    def opened(cls, request: Request, player: Player, **fields: object) -> Self:
        """Return a game that ``player`` has asked for, and that is not yet started or stored."""
        game = cls(
            guild_id=request.guild_id,
            channel_id=request.channel.id,
            seed=new_seed(),
            players=(player,),
            created_at=request.now.date,
            acted_at={player.key: request.now.steady},
            display=Display().changed(),
            **fields,  # type: ignore[arg-type]
        )
        return game.with_timer_started(request.now)

    def started(self, now: Now) -> Self:
        """Return it under way."""
        return replace(self, started_at=now.date).moved("", now)

    def moved(self, moves: str, now: Now) -> Self:
        """Return it with ``moves`` as all its moves, a fresh timer, and its board behind."""
        display = self.display.without_ping().changed()
        return replace(self, moves=moves, timer=self.fresh_timer(now), display=display)

    def fresh_timer(self, now: Now) -> Timer:
        """Return the timer for a move that begins ``now``."""
        return Timer(now.steady + self.seconds_allowed)

    def with_timer_started(self, now: Now) -> Self:
        """Return it with all of `seconds_allowed` left."""
        timer = Timer(now.steady + self.seconds_allowed, paused_at=self.timer.paused_at)
        return replace(self, timer=timer)

    def ended(self, ending: Ending, now: Now, forfeit: int | None = None) -> Self:
        """Return it ended. One that has already ended stays as it is."""
        if self.ending is not None:
            return self
        return replace(
            self,
            ending=ending,
            ended_at=now.date,
            forfeit=forfeit,
            acted_at={},
            command_id=None,
            timer=Timer(),
            display=self.display.without_ping().changed(),
        )

    def left_by(self, seat: int, now: Now) -> Self:
        """Return it once ``seat`` has quit, resigned or left."""
        return self.ended(Ending.QUIT, now, forfeit=seat if self.leaving_costs else None)

    def without_channel(self, now: Now) -> Self:
        """Return it ended with no result and no boards, because its channel has been deleted."""
        return replace(self.ended(Ending.CHANNEL_DELETED, now), display=Display())

    def after_alarm(self, now: Now) -> Self:
        """Return it once its timer has gone off."""
        return self.ended(Ending.EXPIRED, now) if self.pending else self.after_time_runs_out(now)

    def after_outage(self, now: Now) -> Self:
        """Return it with its paused timer running again."""
        game = replace(self, timer=self.timer.resumed(now.steady, self.seconds_allowed))
        # A board posted by version 1 holds its marked dice in its buttons, so it is not redrawn.
        return game.marked_for_redraw() if self.shows_deadline and self.display.version else game

    def after_ping(self, now: Now) -> Self:
        """Return it once the ping that is due has reached Discord."""
        return self

    def acted_in_by(self, seat: int, now: Now) -> Self:
        """Return it with a note that ``seat`` has just acted. Pings and `/pig` go by that."""
        return replace(self, acted_at={**self.acted_at, self.player(seat).key: now.steady})

    def with_name(self, seat: int, name: str) -> Self:
        """Return it with today's display name for ``seat``."""
        if self.player(seat).name == name:
            return self
        players = list(self.players)
        players[seat - 1] = self.player(seat)._replace(name=name)
        return replace(self, players=tuple(players)).marked_for_redraw()

    def pinging_if_idle(self, seats: Iterable[int], now: Now) -> Self:
        """Return it with a ping due for those of ``seats`` who may have looked away."""
        since = now.steady - _LOOKED_AWAY_SECONDS
        away = tuple(seat for seat in seats if self.last_acted(seat) < since)
        return replace(self, display=self.display.with_ping(Ping.TURN, away))

    def marked_for_redraw(self) -> Self:
        """Return it with its board due to be drawn again."""
        return replace(self, display=self.display.changed())

    def shown_on(self, message_id: int | None) -> Self:
        """Return it with that message as its live board. None asks for a new message."""
        if message_id is not None and message_id == self.display.board:
            return self
        return replace(self, display=self.display.moved_to(message_id))

    def stale_press(self, request: Request) -> "MoveResult[Self]":
        """Return the result of a press on a board from before the latest move."""
        is_double_click = request.is_repeat and request.message_id == self.display.board
        return MoveResult(self, None if is_double_click else _BOARD_WAS_BEHIND)


G = TypeVar("G", bound=Game)
G_co = TypeVar("G_co", bound=Game, covariant=True)


class MoveResult(NamedTuple, Generic[G_co]):
    """A game after a command or a press, and anything that the member must also be told."""

    game: G_co
    note: Text | None = None
