"""Finding a seat at a table, and choosing there."""

from ...core.db.games import GameStore
from ...core.db.sql import Connection
from ...core.errors import RefusedError
from ...core.model.game import Ending
from ...core.model.match import Match
from ...core.model.request import Request
from ...core.text import Text
from ...games import challenges, play
from ...games.challenges import Terms
from ..duel.game import Duel
from .game import Table

_BACK = Text("You are back, and the table waits for you again. That made no move.")
_BACK_AND_CHOSEN = Text("You are back, and your choice counts.")


async def sit_down(games: GameStore, request: Request, goal: int | None) -> Table:
    """Seat the member at the fullest table that has room, or at a new one, on a new message.

    A member who is at a table here gets that one back.
    """
    if request.place.is_bots_dm:
        refusal = RefusedError("A table needs other people. Here, you can play a duel against me.")
        raise challenges.offering_computer(refusal, Terms(Duel, goal))
    async with games.db.transaction() as conn:
        player = await play.enrol(conn, request)
        if own := await games.occupying(conn, Table, request.channel.id, player):
            return await play.bring_back(games, conn, request, own, goal)
        waiting = await games.waiting(conn, Table, request.channel.id)
        if fitting := [one for one in waiting if one.has_room and goal in (None, one.goal)]:
            fullest = max(fitting, key=lambda table: len(table.players))
            joined = await _joined(games, conn, request, fullest)
            return await games.save(conn, fullest, play.on_new_board(joined))
        game = Table.opened(request, player, goal=goal or Table.default_goal)
        return await play.save_new(games, conn, request, game)


async def join(games: GameStore, request: Request, game_id: int) -> Table:
    """Seat the member at the table that they pressed."""
    async with games.db.transaction() as conn:
        game = before = await play.load(games, conn, request, Table, game_id)
        if before.playing_seat_of(request.user_id) is None:
            game = await _joined(games, conn, request, before)
        elif not (before.ending or request.is_repeat):
            request.note = Text("You are already at this table.")
        return await games.save(conn, before, play.on_pressed_board(game, request))


async def duel_instead(games: GameStore, request: Request, game_id: int) -> tuple[Table, Match]:
    """Close the table at which the member sits alone, and start a duel against the computer."""
    async with games.db.transaction() as conn:
        table = await play.load(games, conn, request, Table, game_id)
        terms = Terms(Duel, table.goal)
        if not (table.pending and len(table.players) == 1 and table.seat_of(request.user_id)):
            refusal = RefusedError(
                "That button is for someone who sits at this table alone. To play the computer, "
                "press the one below."
            )
            raise challenges.offering_computer(refusal, terms)
        closed = await games.save(conn, table, table.ended(Ending.WITHDRAWN, request.now))
        return closed, await challenges.start_against_computer(games, conn, request, terms)


def after_choice(game: Table, request: Request, move: str, move_number: int) -> Table:
    """Return what Roll or Hold leads to, on a board at ``move_number``. Raises `RefusedError`."""
    if not game.under_way:
        return play.stale_press(game, request)
    seat, is_stale = game.seat_for(request), move_number != game.move_number
    if seat in game.state.away and (is_stale or seat not in game.state.still_in):
        request.note = _BACK
        return game.with_player_back(seat)
    if is_stale:
        return play.stale_press(game, request)
    if request.message_id and _is_double_tap(game, request, seat):
        return game
    if seat in game.state.away:
        request.note = _BACK_AND_CHOSEN
    return game.record_activity(seat, request.now).after_move(seat, move, request.now)


def _is_double_tap(game: Table, request: Request, seat: int) -> bool:
    if seat in game.state.chosen:
        return request.is_repeat
    return game.has_just_chosen_in_last_round(seat, request.now)


async def _joined(games: GameStore, conn: Connection, request: Request, game: Table) -> Table:
    """Return ``game`` with the member seated. They get up from any table that has not started."""
    player = await play.enrol(conn, request)
    if game.has_room and (other := await games.occupying(conn, Table, game.channel_id, player)):
        if other.under_way:
            raise play.already_playing(other)
        await games.save(conn, other, play.left(other, request))
        player = await play.enrol(conn, request)  # If that was their only game, they were erased.
    await play.check_room_for_a_game(conn, player)
    return game.joined_by(player, request.now)
