"""A game as it is stored: its seed, its moves, and who plays it where."""

import enum
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dicecore import pig, poker


class Kind(enum.StrEnum):
    """The two games."""

    PIG = "pig"
    POKER = "poker"


class Ending(enum.StrEnum):
    """How a game or a challenge ended."""

    FINISHED = "finished"
    QUIT = "quit"
    EXPIRED = "expired"
    STOPPED = "stopped"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Player(NamedTuple):
    """Someone in a seat. The computer and former players have no id and no name."""

    key: int
    user_id: int | None = None
    name: str | None = None


COMPUTER = Player(0)


@dataclass(frozen=True)
class Game:
    """A game or a challenge. The `games` table documents the fields."""

    id: int
    kind: Kind
    guild_id: int
    channel_id: int
    seed: bytes = field(repr=False)
    goal: int
    host: int
    created_at: int
    players: tuple[Player, ...]
    moved_at: int
    deadline: int | None
    started_at: int | None = None
    moves: str = ""
    boards: tuple[int, ...] = ()
    command_id: int | None = None
    ended_at: int | None = None
    ending: Ending | None = None
    forfeit: int | None = None
    record: tuple[int, ...] = ()
    repaints: int = 0

    def player(self, seat: int) -> Player:
        """Return whoever sits in ``seat``."""
        return self.players[seat - 1]

    def seat_of(self, user_id: int) -> int | None:
        """Return the seat of a Discord user, or None for an onlooker."""
        for seat, player in enumerate(self.players, start=1):
            if player.user_id == user_id:
                return seat
        return None

    @property
    def pending(self) -> bool:
        """Whether this is a challenge that waits for an answer."""
        return self.started_at is None and self.ending is None

    @property
    def has_dice(self) -> bool:
        """Whether any die has been dealt or rolled."""
        return bool(self.moves) if self.kind is Kind.PIG else self.started_at is not None

    @property
    def abandoned(self) -> bool:
        """Whether a player quit or walked away once there were dice."""
        return self.forfeit is not None and self.has_dice

    @property
    def move_number(self) -> int:
        """How many moves have been made."""
        return len(self.moves if self.kind is Kind.PIG else self.moves.split())

    @cached_property
    def pig(self) -> pig.State:
        """The position of a Pig game."""
        return pig.replay(self.seed, self.moves, self.goal)

    @property
    def rerolls(self) -> list[tuple[int, ...]]:
        """The moves of a poker game, as the rules take them."""
        return [tuple(map(int, word.strip("-"))) for word in self.moves.split()]

    def moves_after(self, positions: tuple[int, ...]) -> str:
        """Return `moves` with a poker re-roll of ``positions`` added."""
        return f"{self.moves} {''.join(map(str, positions)) or '-'}".lstrip()

    @cached_property
    def poker(self) -> poker.State:
        """The position of a poker game."""
        return poker.replay(self.seed, self.rerolls)

    @property
    def winner(self) -> int | None:
        """The seat that won a poker game, on the dice or by forfeit."""
        return other_seat(self.forfeit) if self.forfeit else self.poker.winner


def other_seat(seat: int) -> int:
    """Return 2 for 1, and 1 for 2."""
    return 3 - seat
