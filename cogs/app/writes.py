"""Knowing what a board shows, when Discord may apply requests in any order."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..model.game import Game


@dataclass
class Overlap:
    """The requests to one game's boards that were under way at the same time."""

    under_way: int = 0
    versions: set[int] = field(default_factory=set)
    landed: bool = False
    """Whether any of them has put its version on the live board."""


class Writes:
    """A board is known to show a version only if no other version was on its way meanwhile."""

    def __init__(self) -> None:
        self.shown: dict[int, int] = {}
        """The version on each game's live board, until the sweep has saved it."""
        self._overlaps: dict[int, Overlap] = {}

    def under_way(self, game_id: int) -> bool:
        """Whether a request to one of a game's boards has yet to return."""
        return game_id in self._overlaps

    @contextlib.contextmanager
    def showing(self, game: Game) -> Iterator[Overlap]:
        """Mark the time in which ``game`` is being sent. Set ``landed`` once it is there."""
        overlap = self._overlaps.setdefault(game.id, Overlap())
        overlap.under_way += 1
        overlap.versions.add(game.display.version)
        try:
            yield overlap
        finally:
            overlap.under_way -= 1
            if not overlap.under_way:
                del self._overlaps[game.id]
                if overlap.landed and len(overlap.versions) == 1:
                    self.shown[game.id] = game.display.version
