"""Rolling and holding, by button or by command, in any kind of Pig."""

from dataclasses import replace

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act
from ..model.duel import Duel
from ..model.game import PigGame, Step
from ..model.refusal import RefusedError, Why
from ..model.solo import Solo
from ..model.table import Table
from ..store import games as stored_games
from . import games

KINDS: tuple[type[PigGame], ...] = (Table, Duel, Solo)
"""In the order in which a `/pig` command looks for the caller's game."""


async def press(db: Database, act: Act, game_id: int, move_number: int, move: str) -> Step[PigGame]:
    """Roll or hold from a board drawn at ``move_number``. An outdated board makes no move."""

    def rule(game: PigGame, seat: int) -> Step[PigGame]:
        if not game.under_way:
            return games.no_move(game, act)
        if game.move_number != move_number:
            return games.no_move(game.after_missed_move(seat), act)
        return _move(game, seat, move, act)

    return await games.press(db, act, PigGame, game_id, rule)


async def command(db: Database, act: Act, move: str) -> Step[PigGame]:
    """Roll or hold in the actor's game here."""

    async def job(conn: Connection) -> Step[PigGame]:
        before = await _own_game(conn, act)
        if before.pending:
            raise RefusedError(Why.NOT_STARTED)
        seat = games.seat_or_refuse(before, act)
        game, note = replace(before.touched_by(act, seat), command_id=act.id), None
        if before.command_id != act.id:
            game, note = _move(game, seat, move, act)
        return Step(await stored_games.save(conn, before, _answered_by_board(game)), note)

    return await db.run(job)


async def quit_command(db: Database, act: Act) -> Step[PigGame]:
    """Give up the actor's game here, unless others are playing it. Then nothing changes."""

    async def job(conn: Connection) -> Step[PigGame]:
        game = await _own_game(conn, act)
        if game.leaving_costs and not isinstance(game, Solo):
            return Step(game)
        after = _answered_by_board(game.left_by(games.seat_or_refuse(game, act), act.now))
        return Step(await stored_games.save(conn, game, after))

    return await db.run(job)


def _move(game: PigGame, seat: int, move: str, act: Act) -> Step[PigGame]:
    try:
        return Step(game.after_move(seat, move, act.now))
    except RefusedError as refusal:
        if act.repeated and refusal.why is Why.ALREADY_CHOSEN:  # A double click.
            return Step(game)
        if (woken := game.after_missed_move(seat)) is not game:
            return Step(woken, refusal)
        raise


def _answered_by_board(game: PigGame) -> PigGame:
    """A command's reply is a new board, unless its name above that would give a choice away."""
    return game if game.choices_are_secret else game.shown_on(None)


async def _own_game(conn: Connection, act: Act) -> PigGame:
    """Return the actor's table or duel, or else their solo game. A challenge is no game yet."""
    found = await games.own_games(conn, act, KINDS)
    playable = [game for game in found if game.under_way or isinstance(game, Table)]
    if not playable:
        raise RefusedError(Why.NO_GAME, Solo.kind)
    return min(playable, key=lambda game: (isinstance(game, Solo), game.pending))
