"""What an ended game leaves for reports."""

import enum
from typing import NamedTuple


class Status(enum.StrEnum):
    """How a game counts in reports."""

    FINISHED = "finished"
    ABANDONED = "abandoned"
    VOID = "void"
    """No result for anyone."""
    LIVE = "live"


class Verdict(enum.StrEnum):
    """How a game against others went for one player."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Result(NamedTuple):
    """One player's part in an ended game. What a kind of game does not have stays None."""

    dice: tuple[int, ...]
    """Every die that was thrown for this player."""
    verdict: Verdict | None = None
    opponent: int | None = None
    """The other player's key, in a game for two."""
    score: int | None = None
    turns: int | None = None
    """In solo Pig, an unfinished turn included."""
    poker_hand: str | None = None
    """The final hand, such as "22555"."""


class Record(NamedTuple):
    """Results against others."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        """The three added up."""
        return sum(self)
