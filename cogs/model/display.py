"""What Discord shows of a game, and what it has yet to show or to say.

A change to a game only marks its display as behind. `app.painter` then makes Discord agree.
"""

import enum
from typing import NamedTuple, Self

# Often for ten minutes, so that a board is soon right after an outage, and then up to an hour.
_RETRY_SECONDS = (2, 3, 5, *[10] * 59, *[60] * 50)


class Ping(enum.StrEnum):
    """Why players are to be notified."""

    CHALLENGE = "challenge"
    """This one is part of the new board. The others are messages of their own."""
    TURN = "turn"
    LAST_CALL = "last_call"


class Display(NamedTuple):
    """A game's messages and pings."""

    board: int | None = None
    """The id of the one live board, or None until it has been posted."""
    old_boards: tuple[int, ...] = ()
    """Earlier boards that have not yet shrunk to a link."""
    version: int = 0
    """Counts the changes that show. It is 0 while the board is one from format 1."""
    shown: int = 0
    """The version that the board is known to show."""
    ping: Ping | None = None
    ping_seats: tuple[int, ...] = ()
    repaint_at: float | None = None
    """When the sweep should see to all this, or None if Discord agrees."""
    failures: int = 0

    @property
    def is_behind(self) -> bool:
        """Whether the board may not show the game as it is."""
        return self.shown != self.version

    @property
    def has_more_than_board(self) -> bool:
        """Whether anything is due besides the live board."""
        return bool(self.old_boards or self.ping)

    def changed(self) -> Self:
        """Return this with its board behind."""
        return self._replace(version=self.version + 1, repaint_at=0, failures=0)

    def pinging(self, ping: Ping, seats: tuple[int, ...]) -> Self:
        """Return this with a ping due for ``seats``, in place of any earlier one."""
        if not seats:
            return self.without_ping()
        return self._replace(ping=ping, ping_seats=seats, repaint_at=0, failures=0)

    def without_ping(self) -> Self:
        """Return this with no ping due."""
        return self._replace(ping=None, ping_seats=()) if self.ping else self

    def moved_to(self, board: int | None) -> Self:
        """Return this with another message as the live board. None asks for a new message."""
        old = tuple(one for one in (*self.old_boards, self.board) if one and one != board)
        return self._replace(board=board, old_boards=old).changed()

    def posted(self, message_id: int, version: int | None) -> Self:
        """Return this once a new message shows ``version``, or a version that is not known."""
        display = self.without_ping() if self.ping is Ping.CHALLENGE else self
        if message_id == self.board:  # A player was quick to press it.
            return display
        if self.board is not None and self.board > message_id:  # A later one arrived first.
            return display._replace(old_boards=(*self.old_boards, message_id)).changed()
        display = display.moved_to(message_id)
        return display._replace(shown=display.version) if version == self.version else display

    def rescheduled(self, now: float, *, failed: bool) -> Self:
        """Return this after one try to make Discord agree. Too many failures give up."""
        if not failed:
            due = self.is_behind or self.has_more_than_board
            return self._replace(repaint_at=0 if due else None, failures=0)
        if self.failures < len(_RETRY_SECONDS):
            wait = _RETRY_SECONDS[self.failures]
            return self._replace(repaint_at=now + wait, failures=self.failures + 1)
        board = self.board or next(reversed(self.old_boards), None)
        return type(self)(board, version=self.version, shown=self.version)
