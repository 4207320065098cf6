"""What is due for a game's messages, and what follows from each try. Every function is pure."""

import enum
from dataclasses import replace
from typing import NamedTuple

from ..dates import MINUTE
from ..model.display import Display, Ping
from ..model.game import Ending, Game
from ..model.match import Match
from ..retry import retry_delay

_MOST_FAILURES = 8640  # About a day. It holds only for an ended game, whose players wait no more.
_BAD_TOKEN_RETRY_SECONDS = 10 * MINUTE


class JobKind(enum.Enum):
    """The four things that can be due."""

    POST_BOARD = enum.auto()
    EDIT_BOARD = enum.auto()
    SHRINK_OLD_BOARD = enum.auto()
    SEND_PING = enum.auto()


class Job(NamedTuple):
    """One request to Discord. It says nothing of its content, which is drawn when it is sent."""

    kind: JobKind
    message_id: int | None = None
    """The message to edit, or None for one that is to be sent."""


class Outcome(enum.Enum):
    """How a request went."""

    DONE = enum.auto()
    REFUSED = enum.auto()
    """Discord said no, and asking again would not help."""
    MESSAGE_GONE = enum.auto()
    """Like that, because the message has been deleted."""
    FAILED = enum.auto()
    """It was lost, or Discord is in trouble. It may work later."""
    BAD_TOKEN = enum.auto()
    """It will work once the host has replaced the bot's token."""
    TRY_AGAIN = enum.auto()
    """At once: it was out of date before it went, or there is another way to send it."""


def jobs_due(display: Display) -> list[Job]:
    """Return what must be done for Discord to agree with a game."""
    if (display.board is None and display.is_behind) or (display.board_deleted and display.ping):
        return [Job(JobKind.POST_BOARD)]  # All the rest links to it.
    jobs = [Job(JobKind.EDIT_BOARD, display.board)] if display.is_behind else []
    if display.ping:
        jobs.append(Job(JobKind.SEND_PING))
    return jobs + [Job(JobKind.SHRINK_OLD_BOARD, old) for old in display.old_boards]


def urgency(game: Game, job: Job) -> int:
    """Return a job's place among those that wait for one channel. The lowest goes first."""
    if job.kind is JobKind.SHRINK_OLD_BOARD:
        return 3
    if game.ending:
        return 2
    return 0 if game.timer.waits_for_board else 1


def after_job(
    game: Game, drawn: Game, job: Job, outcome: Outcome, now: float, message_id: int | None = None
) -> Game:
    """Return ``game`` with the outcome of a job on record.

    ``drawn`` is the game as the job showed it, and ``game`` may have moved on since. A post that
    is done also has its ``message_id``.
    """
    display, arrived = game.display, outcome is Outcome.DONE
    if outcome is Outcome.TRY_AGAIN:
        return game
    if outcome is Outcome.BAD_TOKEN:
        return replace(game, display=display._replace(sync_at=now + _BAD_TOKEN_RETRY_SECONDS))
    if outcome is Outcome.FAILED:
        return replace(game, display=_retried_later(game, now))
    match job.kind:
        case JobKind.POST_BOARD if message_id is not None:
            # If an earlier try arrived after all, Discord answers with that one, however old.
            game = after_post(game, None, message_id, now)
        case JobKind.POST_BOARD:
            game = replace(game, display=_without_new_board(display))
        case JobKind.EDIT_BOARD:
            if outcome is Outcome.MESSAGE_GONE and job.message_id == display.board:
                display = display._replace(board_deleted=True)
            game = replace(game, display=display.shown(drawn.display.version))
            game = after_seen(game, drawn, now) if arrived else game
        case JobKind.SHRINK_OLD_BOARD:
            remaining = tuple(one for one in display.old_boards if one != job.message_id)
            game = replace(game, display=display._replace(old_boards=remaining))
        case JobKind.SEND_PING if _is_same_ping(game, drawn):
            game = _after_ping(game, now) if arrived else game
            game = replace(game, display=game.display.without_ping())
    return _resting_if_done(game)


def after_post(game: Game, drawn: Game | None, message_id: int, now: float) -> Game:
    """Return ``game`` once a new board shows it as ``drawn``, or as it was at some unknown time."""
    display = game.display.without_ping() if game.display.ping is Ping.CHALLENGE else game.display
    if display.board is not None and display.board > message_id:  # A later one arrived first.
        display = display._replace(old_boards=(*display.old_boards, message_id), sync_at=0)
    elif display.board != message_id:  # They are equal if a player was quick to press it.
        is_current = drawn is not None and drawn.display.version == display.version
        display = display.moved_to(message_id)
        display = display.shown(display.version) if is_current else display
    game = replace(game, display=display)
    return _resting_if_done(after_seen(game, drawn, now) if drawn else game)


def after_redraw(game: Game, drawn: Game, board: int, now: float) -> Game:
    """Return ``game`` once a response has drawn it on ``board``, which may be an old one by now."""
    display = game.display
    if display.board and board not in (display.board, *display.old_boards):
        display = display._replace(old_boards=(*display.old_boards, board), sync_at=0)
    return after_seen(replace(game, display=display), drawn, now)


def after_unwanted_ephemeral(game: Game, message_id: int, now: float) -> Game:
    """Return a public ``game`` once Discord has made its new board ephemeral, unasked.

    With one person in it, it goes on there as a private game. Any other keeps its last public
    board, or is withdrawn if it never had one.
    """
    if game.under_way and sum(player.user_id is not None for player in game.players) == 1:
        return after_post(replace(game, private=True), None, message_id, now)
    if game.pending and not (game.display.board or game.display.old_boards):
        return replace(game.ended(Ending.WITHDRAWN, now), display=Display())
    return _resting_if_done(replace(game, display=_without_new_board(game.display)))


def after_seen(game: Game, drawn: Game, now: float) -> Game:
    """Return ``game`` once a board has shown ``drawn``. A timer that waited for that now runs."""
    if game.timer.waits_for_board and game.move_number == drawn.move_number:
        return game.with_timer_started(now)
    return game


def _is_same_ping(game: Game, drawn: Game) -> bool:
    return (game.display.ping, game.move_number) == (drawn.display.ping, drawn.move_number)


def _after_ping(game: Game, now: float) -> Game:
    """Called after a ping is delivered."""
    if isinstance(game, Match):
        return game.after_last_call(now) if game.display.ping is Ping.LAST_CALL else game
    # A ping for twenty pushes the board off the screen, so the board moves below it.
    return replace(game, timer=game.fresh_timer(now), display=game.display.moved_to(None))


def _without_new_board(display: Display) -> Display:
    """Make do with the latest old board, if there is one, since no new one can be posted."""
    if display.board_deleted:
        display = display.moved_to(None)
    if display.board is not None:
        return display
    if display.old_boards:
        return display.moved_to(display.old_boards[-1])
    return display.shown(display.version)


def _retried_later(game: Game, now: float) -> Display:
    """Plan the next try, or give up on all that is due."""
    display, failures = game.display, game.display.failures + 1
    if display.sync_at is None or display.sync_at > now:  # Another job of this try failed first.
        return display
    if failures <= _MOST_FAILURES or not game.ending:
        return display._replace(sync_at=now + retry_delay(failures), failures=failures)
    return Display(display.latest_board, version=display.version, shown_version=display.version)


def _resting_if_done(game: Game) -> Game:
    if jobs_due(game.display):
        return game
    return replace(game, display=game.display._replace(sync_at=None, failures=0))
