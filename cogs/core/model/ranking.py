"""How a kind of game appears on leaderboards."""

import enum
from typing import NamedTuple


class RankedBy(enum.Enum):
    """What the leaderboard by results compares."""

    TURNS = enum.auto()
    """Average turns, at each goal."""
    RECORD = enum.auto()
    """Wins and losses against people, at any goal."""
    WINS = enum.auto()


class Ranking(NamedTuple):
    """The rules of one kind's two leaderboards."""

    by: RankedBy | None
    skill_from_goal: int | None = 0
    """The lowest goal that counts on the skill board, or None if there is no such board."""
    skill_seats: int = 1
    """Into how many seats, each needing its own games, the skill board splits a player's games."""

    def counts_for_skill(self, goal: int) -> bool:
        """Whether a game to ``goal`` is on the skill board."""
        return self.skill_from_goal is not None and goal >= self.skill_from_goal
