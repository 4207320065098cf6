"""Acting on the timers that have gone off. They are rows, so a restart loses none."""

import asyncio
import logging
from collections.abc import Callable

from .dates import Now
from .db.games import GameStore
from .db.sql import query
from .errors import DatabaseUnavailableError, GameGoneError
from .model.game import Game, MoveResult

log = logging.getLogger(__name__)

RUNNING = "deadline NOTNULL AND paused_at ISNULL"
"""The SQL condition for a timer that is running."""

_MOST_IN_A_PASS = 200
_MOST_IN_A_COMMIT = 25  # Moves get their turn in between.


async def fire_due(games: GameStore, now: Now, is_reachable: Callable[[int], bool]) -> None:
    """Make the last calls that are due, and act on the deadlines that have passed.

    The latest come first, so that a backlog never makes a table's few seconds late.
    """
    async with games.db.transaction() as conn:
        due = await query(
            conn,
            f"""SELECT id, guild_id FROM games WHERE {RUNNING}
                AND coalesce(remind_at, deadline) <= ?
                ORDER BY coalesce(remind_at, deadline) DESC LIMIT {_MOST_IN_A_PASS}""",
            (now.steady,),
        )

    def fired(game: Game) -> Game:
        # A move may have come in since it fell due.
        return game.after_alarm(now) if game.timer.is_due(now.steady) else game

    await change_each(games, [game_id for game_id, guild in due if is_reachable(guild)], fired)


async def change_each(games: GameStore, game_ids: list[int], rule: Callable[[Game], Game]) -> None:
    """Apply ``rule`` to each game. One that fails is logged, and does not stop the others."""
    for first in range(0, len(game_ids), _MOST_IN_A_COMMIT):
        group = game_ids[first : first + _MOST_IN_A_COMMIT]
        outcomes = await asyncio.gather(
            *(games.change(game_id, lambda game: MoveResult(rule(game))) for game_id in group),
            return_exceptions=True,
        )
        for game_id, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, DatabaseUnavailableError):
                raise outcome
            if not isinstance(outcome, MoveResult | GameGoneError):
                log.error("The timer of game %d failed", game_id, exc_info=outcome)
