"""Rolling, holding and quitting, by button or by command, in any kind of Pig."""

from dataclasses import replace

from ..core.db.games import GameStore
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.actions import OnMove
from ..core.model.game import MoveResult
from ..core.model.request import Request
from ..games import play
from .game import PigGame


async def press(
    games: GameStore, request: Request, button: OnMove, move: str
) -> MoveResult[PigGame]:
    """Roll or hold from a board."""
    return await play.press(
        games,
        request,
        PigGame,
        button.game_id,
        lambda game, seat: game.after_press(request, seat, button, move),
    )


async def move_command(games: GameStore, request: Request, move: str) -> MoveResult[PigGame]:
    """Roll or hold in the game under way here that the member last acted in."""
    async with games.db.transaction() as conn:
        own = await _own_games_here(games, conn, request)
        before = next((game for game in own if game.under_way), None)
        if before is None:
            raise RefusedError("That game has not started yet. Wait for the other players.")
        seat = play.seat_or_refuse(before, request)
        game, note = replace(before.with_name(seat, request.name), command_id=request.id), None
        if before.command_id != request.id:
            game, note = game.after_command(request, seat, move)
        return MoveResult(await games.save(conn, before, game.for_command_response()), note)


async def quit_command(games: GameStore, request: Request) -> tuple[PigGame, bool]:
    """Leave the game here that the member last acted in, unless that would cost something.

    Returns the game, and whether they have left it.
    """
    async with games.db.transaction() as conn:
        game, *_ = await _own_games_here(games, conn, request)
        if game.leaving_costs:
            return game, False
        after = game.left_by(play.seat_or_refuse(game, request), request.now)
        return await games.save(conn, game, after.for_command_response()), True


async def _own_games_here(games: GameStore, conn: Connection, request: Request) -> list[PigGame]:
    """Return the member's games of Pig here, latest first. Raises `RefusedError` if none."""
    own = await play.own_games(games, conn, request)
    here = [g for g in own if isinstance(g, PigGame) and g.channel_id == request.channel.id]
    if not here:
        raise RefusedError(
            "You have no such game in this channel. Start one with `/{start}`.", start="pig start"
        )
    return here
