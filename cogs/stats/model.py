"""The moderators' statistics, as figures."""

from collections import Counter
from typing import NamedTuple

from dicecore.poker import Category

from ..core.games.player import Player
from ..core.games.result import Record, Status
from ..standings.model import Turns


class Selection(NamedTuple):
    """A server's games that started in a span of time. A channel or user of 0 means all."""

    guild_id: int
    since: int
    until: int
    channel_id: int = 0
    """With its threads."""
    user_id: int = 0
    is_computer: bool = False
    """Whether that user is the bot."""


class Timeline(NamedTuple):
    """The games of each kind that started in each ``step`` seconds from ``origin``."""

    origin: int
    step: int
    games: dict[str, list[int]]

    @property
    def totals(self) -> list[int]:
        """The games of all kinds in each step."""
        return [sum(counts) for counts in zip(*self.games.values(), strict=True)]


class Statistics(NamedTuple):
    """What a selection adds up to. With a member chosen, results and dice are theirs alone."""

    selection: Selection
    last_ending: int
    """The number of the latest game to have ended, so that an export can stop there too."""
    timeline: Timeline
    games: Counter[tuple[str, Status]]
    players: int
    busiest_channels: list[tuple[int, int]]
    busiest_players: list[tuple[Player, int]]
    turns: list[Turns]
    seats: dict[tuple[str, int], Record]
    """By kind and seat, in games for two."""
    hands: Counter[Category]
    faces: tuple[int, ...]
