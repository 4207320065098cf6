"""Ending idle games, without counting the time that the bot was away."""

import asyncio
import logging
from functools import partial

from ..errors import DatabaseUnavailableError
from ..store import deadlines, erasure, games, members, notes
from ..store.database import Database
from ..store.game import Ending, Game, Kind
from ..store.sql import Connection
from . import lifecycle
from .challenges import PING_QUIET_SECONDS

log = logging.getLogger(__name__)

_AT_ONCE = 25  # Moves get their turn between groups.


async def sweep(db: Database, now: int, *, normal_gap: int) -> None:
    """End every game whose time has run out, and drop what else has lapsed.

    If the previous sweep was over ``normal_gap`` seconds ago, all deadlines first move on by the
    time since.
    """

    async def begin(conn: Connection) -> list[int]:
        swept_at = await notes.read(conn, notes.Note.SWEPT_AT)
        gap = now - (swept_at or 0)
        if gap > normal_gap:
            await deadlines.postpone(conn, gap, now)
        await notes.write(conn, notes.Note.SWEPT_AT, now)
        await members.forget_pings(conn, now - PING_QUIET_SECONDS)
        await erasure.forget_confirmations(conn, now)
        return await deadlines.due(conn, now)

    due = await db.run(begin)
    for first in range(0, len(due), _AT_ONCE):
        group = due[first : first + _AT_ONCE]
        outcomes = await asyncio.gather(
            *(db.change(game_id, partial(_expired, now=now)) for game_id in group),
            return_exceptions=True,
        )
        for game_id, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, DatabaseUnavailableError):
                raise outcome
            if not isinstance(outcome, Game | games.GameGoneError):
                log.error("Could not expire game %d", game_id, exc_info=outcome)


def _expired(game: Game, now: int) -> Game:
    if game.deadline is None or game.deadline > now:  # A move came in since it fell due.
        return game
    stalled = None
    if not game.pending:
        stalled = 1 if game.kind is Kind.PIG else game.poker.to_move
    return lifecycle.ended_unseen(game, Ending.EXPIRED, now, stalled)
