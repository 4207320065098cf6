"""Playing a poker game once it has started."""

from typing import NamedTuple

from dicecore import poker, poker_solver

from ..errors import RefusedError
from ..store import games
from ..store.database import Database
from ..store.game import COMPUTER, Ending, Game, Kind
from . import lifecycle
from .act import Act

_AWAY_SECONDS = 60


class Step(NamedTuple):
    """A game after a press, and what else must be shown."""

    game: Game
    ping: int | None = None
    """The user who should be told."""
    withdrawn: int | None = None
    """The id of a challenge that this press withdrew."""


async def show(db: Database, act: Act) -> Game:
    """Return the actor's live game or pending challenge in this channel."""
    game = await db.run(lambda conn: games.occupying(conn, act.channel_id, Kind.POKER, act.user_id))
    if game is None:
        raise RefusedError(
            "You have no poker game or challenge in this channel. "
            "Start one with `/poker challenge`."
        )
    return game


async def mark(db: Database, act: Act, game_id: int, move_number: int) -> Game:
    """Check that the actor may mark dice, and return the game. Marks live in the buttons."""

    def rule(game: Game, seat: int) -> Game:
        if game.move_number == move_number:
            _check_turn(game, seat)
        return game

    return await lifecycle.press(db, act, game_id, rule)


async def reroll(
    db: Database, act: Act, game_id: int, move_number: int, positions: tuple[int, ...]
) -> Step:
    """End the turn from a board drawn at ``move_number``. An outdated board makes no move."""
    ping = None

    def rule(game: Game, seat: int) -> Game:
        nonlocal ping
        if game.move_number != move_number:
            return game
        _check_turn(game, seat)
        game = with_computer_move(_play(game, positions, act.now), act.now)
        ping = absent_player(game, act.now)
        return game

    game = await lifecycle.press(db, act, game_id, rule)
    return Step(game, ping)


def with_computer_move(game: Game, now: int) -> Game:
    """Return ``game`` after the computer's move, if it is the computer's turn."""
    seat = game.poker.to_move
    if seat is None or game.player(seat) != COMPUTER:
        return game
    dealt = game.poker.turns[-1].dealt
    kept, _ = poker_solver.best_keep(dealt, game.poker.against)
    return _play(game, poker.positions_to_reroll(dealt, kept), now)


def absent_player(game: Game, now: int) -> int | None:
    """Return the user whose turn has just come, if they last acted a while ago."""
    seat = game.poker.to_move
    if seat is None or game.started_at is None or COMPUTER in game.players:
        return None
    # Each player has one turn, so all that they have done so far is to challenge or to accept.
    last_acted = game.created_at if seat == game.host else game.started_at
    return game.player(seat).user_id if now - last_acted > _AWAY_SECONDS else None


def _check_turn(game: Game, seat: int) -> None:
    if game.pending or game.poker.to_move != seat:
        raise RefusedError("It is not your turn. This board will show when it is.")


def _play(game: Game, positions: tuple[int, ...], now: int) -> Game:
    game = lifecycle.moved(game, game.moves_after(positions), now)
    return game if game.poker.to_move else lifecycle.ended(game, Ending.FINISHED, now)
