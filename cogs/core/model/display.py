"""What is saved about a game's messages: which they are, and what they have yet to show."""

import enum
from typing import NamedTuple, Self


class Ping(enum.StrEnum):
    """Why players are to be notified."""

    CHALLENGE = "challenge"
    """This one is part of the new board. The others are messages of their own."""
    ACCEPTED = "accepted"
    TURN = "turn"
    LAST_CALL = "last_call"
    RESULT = "result"


class Display(NamedTuple):
    """A game's messages and pings. A change to a game only marks them here as out of date."""

    board: int | None = None
    """The id of the one live board, or None until it has been posted."""
    board_deleted: bool = False
    """Whether Discord has said that this message is gone."""
    old_boards: tuple[int, ...] = ()
    """Earlier boards that have not yet shrunk to a link."""
    version: int = 0
    """Counts the changes that show."""
    shown_version: int = 0
    """The latest version that needs no more sending: it arrived, or never can."""
    ping: Ping | None = None
    ping_seats: tuple[int, ...] = ()
    sync_at: float | None = None
    """When to send what is due: 0 is at once, and None is when nothing is."""
    failures: int = 0
    """How many tries in a row have failed."""

    @property
    def is_behind(self) -> bool:
        """Whether the board may not show the game as it is."""
        return self.shown_version != self.version

    @property
    def latest_board(self) -> int | None:
        """The live board, or while a new one is due, the one that it is to replace."""
        return self.board or next(reversed(self.old_boards), None)

    def changed(self) -> Self:
        """Return this with its board behind."""
        return self._replace(version=self.version + 1, sync_at=0, failures=0)

    def shown(self, version: int) -> Self:
        """Return this with its board known to have reached ``version``."""
        return self._replace(shown_version=max(self.shown_version, version))

    def with_ping(self, ping: Ping, seats: tuple[int, ...]) -> Self:
        """Return this with a ping due for ``seats``, in place of any earlier one."""
        if not seats:
            return self.without_ping()
        return self._replace(ping=ping, ping_seats=seats, sync_at=0, failures=0)

    def without_ping(self) -> Self:
        """Return this with no ping due."""
        return self._replace(ping=None, ping_seats=()) if self.ping else self

    def moved_to(self, board: int | None) -> Self:
        """Return this with another message as the live board. None asks for a new message."""
        earlier = self.old_boards if self.board_deleted else (*self.old_boards, self.board)
        old = tuple(one for one in earlier if one and one != board)
        return self._replace(board=board, board_deleted=False, old_boards=old).changed()


NO_MESSAGES = Display()
"""For a game that has nowhere to be shown, as once its channel is deleted."""
