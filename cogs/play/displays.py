"""Recording what Discord has shown and said."""

from dataclasses import dataclass, field, replace

from ..core.db.database import Database
from ..model.display import Ping
from ..model.game import Game, Step


@dataclass
class Attempt:
    """One try to make Discord agree with a game, and how far it got."""

    game: Game
    """As it was when the try began."""
    new_board: int | None = None
    cannot_post: bool = False
    shrunk: list[int] = field(default_factory=list)
    ping_is_settled: bool = False
    ping_was_sent: bool = False
    failed: bool = False
    """Whether something went wrong that might go right another time."""


async def load(db: Database, game_id: int) -> Game:
    """Return a game, after every change that is already on its way. Raises `RefusedError`."""
    return (await db.change(game_id, Step)).game


async def note_post(db: Database, shown: Game, message_id: int, now: float) -> Game:
    """Record that a new message shows a game as it was in ``shown``, and return it as it is."""

    def rule(game: Game) -> Step[Game]:
        display = game.display.posted(message_id, shown.display.version)
        return Step(replace(game, display=display.rescheduled(now, failed=False)))

    return (await db.change(shown.id, rule)).game


async def note_attempt(db: Database, attempt: Attempt, shown: int, now: float) -> None:
    """Record ``attempt``, after which the live board is known to show the version ``shown``."""
    await db.change(attempt.game.id, lambda game: Step(_after(game, attempt, shown, now)))


def _after(game: Game, attempt: Attempt, shown: int, now: float) -> Game:
    before, timer = attempt.game, game.timer
    display = game.display._replace(shown=max(game.display.shown, shown))
    # If the game has changed meanwhile, a press may have put buttons back on an old board.
    if display.version == before.display.version:
        remaining = tuple(one for one in display.old_boards if one not in attempt.shrunk)
        display = display._replace(old_boards=remaining)
    same_ping = (display.ping, game.move_number) == (before.display.ping, before.move_number)
    if attempt.ping_is_settled and same_ping:
        if display.ping is Ping.LAST_CALL and attempt.ping_was_sent:
            timer = timer.after_warning(now)
        display = display.without_ping()
        if timer.deadline != game.timer.deadline:
            display = display.changed()
    if attempt.new_board is not None:
        display = display.posted(attempt.new_board, version=None)
    elif attempt.cannot_post and display.board is None:
        if display.old_boards:
            display = display.moved_to(display.old_boards[-1])
        else:
            display = display._replace(shown=display.version)
    return replace(game, timer=timer, display=display.rescheduled(now, failed=attempt.failed))
