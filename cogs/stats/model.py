"""What `/stats` was asked for, and what it found."""

from collections import Counter
from typing import NamedTuple

from dicecore.poker import Category

from ..core.dates import DAY
from ..core.model.player import Player
from ..core.model.result import Record, Status
from .timeline import Timeline


class Selection(NamedTuple):
    """A server's games that started in a period. A ``since``, channel or user of 0 means all."""

    guild_id: int
    since: int
    until: int
    channel_id: int = 0
    """With its threads."""
    user_id: int = 0
    is_computer: bool = False
    """Whether that user is the bot."""

    @property
    def days(self) -> int:
        """How long the period is."""
        return (self.until - self.since) // DAY


class Activity(NamedTuple):
    """Who played. A player is a person who started a game or finished a daily set."""

    players: int
    new: int
    """How many of the players had never played before the period."""
    players_before: int
    """How many played in the period before, which is as long as this one."""
    returned: int
    """How many of those are among the players."""
    busiest: list[tuple[Player, int]]
    """Those with the most games, and how many."""
    daily_sets: int
    last_played_before: int | None
    """When anyone last played before the period. It tells a quiet period from an empty record."""


class SoloTurns(NamedTuple):
    """Finished and abandoned solo games to one goal."""

    goal: int
    games: int
    turns: int
    abandoned: int


class Statistics(NamedTuple):
    """What a selection adds up to. With a member chosen, results and dice are theirs alone."""

    selection: Selection
    last_ending: int
    """The number of the latest game to have ended, so that an export can stop there too."""
    activity: Activity
    games: Counter[tuple[str, Status]]
    """By kind and status."""
    timeline: Timeline
    games_by_bar: list[Counter[str]]
    """By kind, for each bar of the timeline."""
    busiest_channels: list[tuple[int, int]]
    solo_turns: list[SoloTurns]
    seats: dict[tuple[str, int], Record]
    """By kind and seat, in games for two."""
    hands: Counter[Category]
    faces: tuple[int, ...]
    """How often each face was thrown, from 1 to 6."""
