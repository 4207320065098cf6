"""What every kind of game has: a seed, moves, players, a timer, a display, and one way to end.

A game never changes in place. Each method that moves it on returns a new one, for `play` to save.
"""

import abc
import enum
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from dicecore import ranking
from dicecore.dice import new_seed

from .act import MINUTE, Act, Now
from .display import Display, Ping
from .player import COMPUTER, Player
from .refusal import RefusedError
from .result import Record, Result, Status
from .timer import Timer

_LOOKED_AWAY_SECONDS = MINUTE


class Ending(enum.StrEnum):
    """How a game, a challenge or an unstarted table ended."""

    FINISHED = "finished"
    QUIT = "quit"
    EXPIRED = "expired"
    STOPPED = "stopped"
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


@dataclass(frozen=True, kw_only=True)
class Game(abc.ABC):
    """A game, or what leads up to one. Seats count from 1."""

    kind: ClassVar[str]
    """The name of this kind of game in the database, in commands and in the export."""
    seconds_to_move: ClassVar[int]
    seconds_to_start: ClassVar[int] = 0
    shows_deadline: ClassVar[bool] = True
    shares_dice: ClassVar[bool] = False
    """Whether all players get the same dice, so that an audit must count them once."""
    ranked_by: ClassVar[RankedBy | None] = None
    """None for a game with no leaderboards."""
    skill_from_goal: ClassVar[int] = ranking.MIN_SKILL_GOAL
    """The lowest goal that counts on the skill board."""
    skill_seats: ClassVar[int] = 1
    """Into how many seats, each needing its own games, the skill board splits a player's games."""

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
    """When each player last did something here, by their key, in steady seconds."""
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
    def move_number(self) -> int:
        """What a button carries, so that a press on a board from before a move can be told."""

    @property
    @abc.abstractmethod
    def throws(self) -> list[tuple[int, ...]]:
        """All dice so far, in the order thrown, grouped as the board showed them."""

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
    def occupants(self) -> tuple[Player, ...]:
        """Those whom it keeps from another game of its kind in its channel."""
        return () if self.ending else tuple(one for one in self.players if one != COMPUTER)

    @property
    def leaving_costs(self) -> bool:
        """Whether a player would lose something by leaving now."""
        return self.under_way

    def player(self, seat: int) -> Player:
        """Return whoever sits in ``seat``."""
        return self.players[seat - 1]

    def seat_of(self, user_id: int) -> int | None:
        """Return the seat of a Discord user, or None for an onlooker."""
        for seat, player in enumerate(self.players, start=1):
            if player.user_id == user_id:
                return seat
        return None

    def skill(self, seat: int) -> float | None:
        """Return what an ended game adds to the skill of ``seat``, or None if it does not count."""
        if self.forfeit == seat:
            return 0.0
        return self.accuracy(seat) if self.ending is Ending.FINISHED else None

    # How it moves on.

    @classmethod
    def opened(cls, act: Act, players: tuple[Player, ...], goal: int = 0) -> Self:
        """Return a game that is not yet started, stored or shown."""
        return cls(
            guild_id=act.guild_id,
            channel_id=act.channel.id,
            seed=new_seed(),
            goal=goal,
            players=players,
            created_at=act.now.date,
            acted_at={one.key: act.now.steady for one in players if one.user_id == act.user_id},
            timer=Timer(act.now.steady + cls.seconds_to_start),
            display=Display().changed(),
        )

    def started(self, now: Now) -> Self:
        """Return it under way."""
        return replace(self, started_at=now.date).moved("", now)

    def moved(self, moves: str, now: Now) -> Self:
        """Return it with ``moves`` as all its moves, and a fresh timer."""
        display = self.display.without_ping().changed()
        return replace(self, moves=moves, timer=self.fresh_timer(now), display=display)

    def fresh_timer(self, now: Now) -> Timer:
        """Return the timer for a move that begins ``now``."""
        return Timer(now.steady + self.seconds_to_move)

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
        """Return it once ``seat`` has walked out."""
        return self.ended(Ending.QUIT, now, forfeit=seat if self.leaving_costs else None)

    def with_record(self, record: Record) -> Self:
        """Return an ended game with its two players' record, if it shows one."""
        return self

    def after_alarm(self, now: Now) -> Self:
        """Return it once its timer has gone off."""
        return self.ended(Ending.EXPIRED, now) if self.pending else self.after_time_runs_out(now)

    def after_outage(self, now: Now) -> Self:
        """Return it with its paused timer running again."""
        longest = self.seconds_to_start if self.pending else self.seconds_to_move
        game = replace(self, timer=self.timer.resumed(now.steady, longest))
        # A board from format 1 holds its marked dice itself, and a repaint would lose them.
        return game.redrawn() if self.shows_deadline and self.display.version else game

    def touched_by(self, act: Act, seat: int) -> Self:
        """Return it with a note that ``seat`` has just acted, and under which name."""
        player = self.player(seat)
        game = replace(self, acted_at={**self.acted_at, player.key: act.now.steady})
        if player.name == act.name:
            return game
        players = (*self.players[: seat - 1], player._replace(name=act.name), *self.players[seat:])
        return replace(game, players=players).redrawn()

    def pinging_if_away(self, seats: range, now: Now) -> Self:
        """Return it with a ping due for those of ``seats`` who may have looked away."""
        since = now.steady - _LOOKED_AWAY_SECONDS
        away = tuple(seat for seat in seats if self.acted_at.get(self.player(seat).key, 0) < since)
        return replace(self, display=self.display.pinging(Ping.TURN, away))

    def redrawn(self) -> Self:
        """Return it with its board due to be drawn again."""
        return replace(self, display=self.display.changed())

    def shown_on(self, message_id: int | None) -> Self:
        """Return it with that message as its live board. None asks for a new message."""
        if message_id is not None and message_id == self.display.board:
            return self
        return replace(self, display=self.display.moved_to(message_id))


@dataclass(frozen=True, kw_only=True)
class PigGame(Game):
    """A game that is played with Roll and Hold."""

    choices_are_secret: ClassVar[bool] = False

    @abc.abstractmethod
    def after_move(self, seat: int, move: str, now: Now) -> Self:
        """Return it once ``seat`` has rolled or held. Raises `RefusedError`."""

    def after_missed_move(self, seat: int) -> Self:
        """Return it once ``seat`` has pressed Roll or Hold without making a move."""
        return self


G = TypeVar("G", bound=Game)
G_co = TypeVar("G_co", bound=Game, covariant=True)


class Step(NamedTuple, Generic[G_co]):
    """A game after an act, and anything that the member must also be told in private."""

    game: G_co
    note: RefusedError | None = None
