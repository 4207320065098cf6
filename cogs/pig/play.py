"""Rolling, holding and quitting, by button or by command, in any kind of Pig."""

from ..core.actions import MoreGames
from ..core.db.games import GameStore
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.request import Request
from ..core.text import translatable
from ..games import play
from .game import PigGame
from .table import play as table_play
from .table.game import Table


def after_move(game: PigGame, request: Request, move: str, move_number: int) -> PigGame:
    """Return what Roll or Hold leads to, on a board at ``move_number``. Raises `RefusedError`."""
    if isinstance(game, Table):
        return table_play.after_choice(game, request, move, move_number)
    if not game.under_way or move_number != game.move_number:
        return play.stale_press(game, request)
    seat = game.seat_for(request)
    return game.record_activity(seat, request.now).after_move(seat, move, request.now)


async def move_command(games: GameStore, request: Request, move: str) -> PigGame:
    """Roll or hold in the game under way here that the member last acted in."""
    async with games.db.transaction() as conn:
        own = await _own_games_here(games, conn, request)
        before = next((game for game in own if game.under_way), None)
        if before is None:
            raise RefusedError("That game has not started yet. Wait for the other players.")
        game = play.with_todays_name(before, request)
        game = after_move(game, request, move, game.move_number)
        return await games.save(conn, before, _as_the_reply_shows(game))


async def quit_command(games: GameStore, request: Request) -> tuple[PigGame, bool]:
    """Leave the game here that the member last acted in, unless that would cost something.

    Returns the game, and whether they have left it.
    """
    async with games.db.transaction() as conn:
        game, *_ = await _own_games_here(games, conn, request)
        if game.leaving_costs(game.seat_for(request)):
            return game, False
        return await games.save(conn, game, _as_the_reply_shows(play.left(game, request))), True


def _as_the_reply_shows(game: PigGame) -> PigGame:
    """A table's board stays, since Discord shows a command's name above a public reply."""
    return game if isinstance(game, Table) else play.on_new_board(game)


async def _own_games_here(games: GameStore, conn: Connection, request: Request) -> list[PigGame]:
    """Return the member's games of Pig here, latest first. Raises `RefusedError` if none."""
    own = await play.own_games(games, conn, request)
    here = [g for g in own if isinstance(g, PigGame) and g.channel_id == request.channel.id]
    if not here:
        raise RefusedError(
            "You have no such game in this channel. Start one with `/{start}`.", start="pig start"
        ).offering(translatable("More games"), MoreGames())
    return here
