"""Acting on the timers that have gone off, without counting time that players did not have."""

import asyncio
import logging
from collections.abc import Callable

from ..core.db.database import Database
from ..core.errors import DatabaseUnavailableError
from ..model.act import Now
from ..model.game import Game, Step
from ..model.refusal import RefusedError
from ..store import timers
from ..store.timers import Outage

log = logging.getLogger(__name__)

_AT_ONCE = 50  # Moves get their turn between groups.


async def ring(db: Database, now: Now, outage: Outage) -> None:
    """Make the last calls that are due, and act on every deadline that has passed."""

    def rule(game: Game) -> Game:
        # A move may have come in since it fell due.
        return game.after_alarm(now) if game.timer.is_due(now.steady) else game

    await _change_each(db, await db.run(lambda conn: timers.due(conn, now.steady, outage)), rule)


async def pause(db: Database, outage: Outage, since: float) -> None:
    """Stop the timers within ``outage``, as they stood at ``since``."""
    await db.run(lambda conn: timers.pause(conn, outage, since))


async def resume(db: Database, now: Callable[[], Now], outage: Outage) -> bool:
    """Start some of the stopped timers outside ``outage``. Returns whether there may be more."""

    def rule(game: Game) -> Game:
        return game if game.timer.paused_at is None else game.after_outage(now())

    game_ids = await db.run(lambda conn: timers.to_resume(conn, outage))
    await _change_each(db, game_ids, rule)
    return len(game_ids) == timers.MOST_AT_ONCE


async def _change_each(db: Database, game_ids: list[int], rule: Callable[[Game], Game]) -> None:
    for first in range(0, len(game_ids), _AT_ONCE):
        group = game_ids[first : first + _AT_ONCE]
        outcomes = await asyncio.gather(
            *(db.change(game_id, lambda game: Step(rule(game))) for game_id in group),
            return_exceptions=True,
        )
        for game_id, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, DatabaseUnavailableError):
                raise outcome
            if not isinstance(outcome, Step | RefusedError):
                log.error("The timer of game %d failed", game_id, exc_info=outcome)
