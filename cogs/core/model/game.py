"""What every kind of game has: a seed, moves, players, a timer, and one way to end.

A game never changes in place. Each method that moves it on returns a new one, to be saved.
"""

import abc
import enum
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeVar

from dicecore.dice import new_seed

from ..actions import Action
from ..errors import RefusedError
from .display import Display
from .player import COMPUTER, Player
from .ranking import Ranking
from .request import Request, is_dm
from .result import Result, Status
from .timer import Timer


class Ending(enum.StrEnum):
    """How a game, a challenge or an unstarted table ended."""

    FINISHED = "finished"
    QUIT = "quit"
    EXPIRED = "expired"
    STOPPED = "stopped"
    """By a moderator."""
    TOO_LONG = "too_long"
    CHANNEL_DELETED = "channel_deleted"
    RESTORED = "restored"
    """It was live in a backup that the host put in place."""
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    ERASED = "erased"
    """Its server's records were erased. It is kept only until its board says so."""


@dataclass(frozen=True, kw_only=True)
class Game(abc.ABC):
    """A game, or what leads up to one. Seats count from 1. Each field is a column of `games`."""

    kind: ClassVar[str]
    """The name of this kind of game in the database, in commands and in the export."""
    emoji: ClassVar[str]
    title: ClassVar[str]
    """Its name for members, in English and marked for translation."""
    start_button: ClassVar[Action]
    """What its button in the menu does."""
    start_command: ClassVar[str]
    show_command: ClassVar[str]
    default_goal: ClassVar[int] = 0
    ranking: ClassVar[Ranking]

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
    """When each player last acted here, by their key."""
    ended_at: int | None = None
    ending: Ending | None = None
    forfeit: int | None = None
    """The seat that lost by quitting or on time."""
    timer: Timer = field(default_factory=Timer)
    display: Display = field(default_factory=Display)
    """Its messages. The rules leave this alone: `updates` marks it when the game is saved."""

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
    def after_time_runs_out(self, now: float) -> Self:
        """Return the started game as it is once its deadline has passed."""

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
    def shown_deadline(self) -> float | None:
        """The deadline, if its board shows one."""
        return self.timer.deadline if self.pending else None

    @property
    def link(self) -> str:
        """The address of the live board, or of its channel if no link can lead to the board."""
        server = "@me" if is_dm(self.guild_id) else self.guild_id
        channel, display = f"https://discord.com/channels/{server}/{self.channel_id}", self.display
        has_board = display.board and not display.board_deleted and not self.private
        return f"{channel}/{display.board}" if has_board else channel

    # Who plays.

    @property
    def seats(self) -> range:
        """The seats that are taken."""
        return range(1, len(self.players) + 1)

    @property
    def occupants(self) -> tuple[Player, ...]:
        """The people for whom this is a live game, and who cannot start another like it here."""
        return () if self.ending else tuple(one for one in self.players if one != COMPUTER)

    def player(self, seat: int) -> Player:
        """Return whoever sits in ``seat``."""
        return self.players[seat - 1]

    def seat_of(self, user_id: int) -> int | None:
        """Return the seat that a Discord user has or had, or None for an onlooker."""
        return next((seat for seat in self.seats if self.player(seat).user_id == user_id), None)

    def playing_seat_of(self, user_id: int) -> int | None:
        """Like `seat_of`, but None for someone who has left a game that goes on without them."""
        return self.seat_of(user_id)

    def seat_for(self, request: Request) -> int:
        """Return the seat of whoever made ``request``. Raises `RefusedError` for an onlooker."""
        if seat := self.playing_seat_of(request.user_id):
            return seat
        raise RefusedError(
            "You are not in this game. Start your own with the button below or `/{start}`, or "
            "bring yours back with `/{show}`.",
            start=self.start_command,
            show=self.show_command,
        ).offering(self.title, self.start_button)

    def awaits(self, seat: int) -> bool:
        """Whether the game cannot go on until ``seat`` does something."""
        return self.under_way

    def leaving_costs(self, seat: int) -> bool:
        """Whether ``seat`` would lose something by leaving now."""
        return self.under_way

    def last_acted(self, seat: int) -> float:
        """Return when ``seat`` last acted here, or 0 if never."""
        return self.acted_at.get(self.player(seat).key, 0)

    def record_activity(self, seat: int, now: float) -> Self:
        """Return the game with a note that ``seat`` has just acted. Pings and `/pig` go by that."""
        return replace(self, acted_at={**self.acted_at, self.player(seat).key: now})

    # How it moves on.

    @classmethod
    def opened(cls, request: Request, player: Player, **fields: object) -> Self:
        """Return a game that ``player`` has asked for, and that is not yet started or stored."""
        game = cls(
            guild_id=request.guild_id,
            channel_id=request.channel.id,
            seed=new_seed(),
            players=(player,),
            created_at=int(request.now),
            acted_at={player.key: request.now},
            display=Display().changed(),
            **fields,  # type: ignore[arg-type]
        )
        return game.with_timer_started(request.now)

    def started(self, now: float) -> Self:
        """Return the game under way."""
        return replace(self, started_at=int(now)).moved("", now)

    def moved(self, moves: str, now: float) -> Self:
        """Return the game with ``moves`` as all its moves, and a fresh timer for the next."""
        return replace(self, moves=moves, timer=self.fresh_timer(now))

    def ended(self, ending: Ending, now: float, forfeit: int | None = None) -> Self:
        """Return the game ended. One that has already ended stays as it is."""
        if self.ending is not None:
            return self
        return replace(self, ending=ending, ended_at=int(now), forfeit=forfeit, timer=Timer())

    def left_by(self, seat: int, now: float) -> Self:
        """Return the game as it is once ``seat`` has quit, resigned or left."""
        return self.ended(Ending.QUIT, now, forfeit=seat if self.leaving_costs(seat) else None)

    # Its timer.

    def fresh_timer(self, now: float) -> Timer:
        """Return the timer for a move that begins ``now``."""
        return Timer(now + self.seconds_allowed)

    def with_timer_started(self, now: float) -> Self:
        """Return the game with all of `seconds_allowed` left."""
        timer = Timer(now + self.seconds_allowed, paused_at=self.timer.paused_at)
        return replace(self, timer=timer)

    def after_outage(self, now: float) -> Self:
        """Return the game with its paused timer running again."""
        return replace(self, timer=self.timer.resumed(now, self.seconds_allowed))


G = TypeVar("G", bound=Game)
