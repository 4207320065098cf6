"""What a change to a game makes due: a redraw of its board, and pings. Every function is pure.

`GameStore` applies this to whatever it saves, so no rule and no handler has to think of it.
"""

from dataclasses import replace

from ..dates import MINUTE
from .display import NO_MESSAGES, Display, Ping
from .game import G, Game
from .match import Match, Pace
from .player import COMPUTER

_LOOKED_AWAY_SECONDS = MINUTE
_NUDGE_SECONDS = 5 * MINUTE
_UNNOTICED_SECONDS = 3  # A deadline that moves by less is not worth an edit.
_NOT_ON_THE_BOARD = ("acted_at", "timer", "display")


def with_updates_due(before: Game, after: G, now: float) -> G:
    """Return ``after`` with its display marked for all that has changed since ``before``."""
    if after is before or after.display == NO_MESSAGES:
        return after
    display, timer = after.display, after.timer
    if _looks_different(before, after):
        display = display.changed()
    if _progress(before) != _progress(after):
        display = _with_ping(display, before, after, now)
        if _needs_nudge(before, after) and not any(map(after.awaits, display.ping_seats)):
            timer = timer._replace(remind_at=now + _NUDGE_SECONDS)
    if display is after.display and timer is after.timer:
        return after
    acted_at = {} if after.ending else after.acted_at
    return replace(after, display=display, timer=timer, acted_at=acted_at)


def after_reminder(game: Match, now: float) -> Match:
    """Return the game with a ping due for the player to move: a nudge, or else the last call."""
    last_call_at = (game.timer.deadline or now) - game.seconds_at_last_call
    is_nudge = last_call_at - now > _UNNOTICED_SECONDS
    ping, remind_at = (Ping.TURN, last_call_at) if is_nudge else (Ping.LAST_CALL, None)
    return replace(
        game,
        display=game.display.with_ping(ping, (game.to_move or 1,)),
        timer=game.timer._replace(remind_at=remind_at),
    )


def _looks_different(before: Game, after: Game) -> bool:
    old = vars(before)
    return (
        any(new != old[name] for name, new in vars(after).items() if name not in _NOT_ON_THE_BOARD)
        or abs((after.shown_deadline or 0) - (before.shown_deadline or 0)) > _UNNOTICED_SECONDS
        or (after.timer.waits_for_board and after.timer != before.timer)
    )


def _progress(game: Game) -> tuple[object, ...]:
    return game.started_at, game.move_number, game.ending


def _with_ping(display: Display, before: Game, after: Game, now: float) -> Display:
    """Drop any earlier ping, and ping those who need to know and may have looked away."""
    if after.started_at is None or len(after.players) == 1 or COMPUTER in after.players:
        return display.without_ping()
    away = [seat for seat in after.seats if after.last_acted(seat) < now - _LOOKED_AWAY_SECONDS]
    if not isinstance(after, Match):  # Everyone plays at once, so only the start is news.
        is_start = before.pending and after.under_way
        return display.with_ping(Ping.TURN, tuple(away) if is_start else ())
    if after.ending:
        return display.with_ping(Ping.RESULT, tuple(away) if after.pace is Pace.DAY else ())
    if before.pending and after.challenger_absent:
        return display.with_ping(Ping.ACCEPTED, (after.challenger_seat,))
    return display.with_ping(Ping.TURN, tuple(filter(after.awaits, away)))


def _needs_nudge(before: Game, after: Game) -> bool:
    """Whether a turn has begun in a game that players do not sit and watch."""
    if not (isinstance(after, Match) and after.under_way and after.pace is Pace.DAY):
        return False
    is_new_turn = before.pending or not before.awaits(after.to_move or 1)
    return is_new_turn and not after.has_computer
