"""Marking and re-rolling poker dice."""

from collections.abc import Callable

from ..core.db.database import Database
from ..model.act import Act
from ..model.game import Step
from ..model.poker import Poker
from ..model.refusal import RefusedError, Why
from . import games


async def mark(
    db: Database, act: Act, game_id: int, move_number: int, *, add: int = 0, remove: int = 0
) -> Step[Poker]:
    """Mark some dice and unmark others.

    A tap says what it wants of one die, not what the board showed, so quick taps all count.
    """

    def move(game: Poker, seat: int) -> Poker:
        return game.with_marks(seat, ((game.marks or 0) | add) & ~remove)

    return await _press(db, act, game_id, move_number, move)


async def reroll(db: Database, act: Act, game_id: int, move_number: int, shown: int) -> Step[Poker]:
    """Re-roll the marked dice. The marks ``shown`` count only on a board from format 1."""

    def move(game: Poker, seat: int) -> Poker:
        game.check_turn(seat)
        marks = shown if game.marks is None else game.marks
        if not marks:
            raise RefusedError(Why.NOTHING_MARKED)
        return game.after_reroll(seat, marks, act.now)

    return await _press(db, act, game_id, move_number, move)


async def keep_all(db: Database, act: Act, game_id: int, move_number: int) -> Step[Poker]:
    """End the turn with the dice as they are, whatever is marked."""
    return await _press(
        db, act, game_id, move_number, lambda game, seat: game.after_reroll(seat, 0, act.now)
    )


async def _press(
    db: Database, act: Act, game_id: int, move_number: int, move: Callable[[Poker, int], Poker]
) -> Step[Poker]:
    def rule(game: Poker, seat: int) -> Step[Poker]:
        if not game.under_way or game.move_number != move_number:
            return games.no_move(game, act)
        return Step(move(game, seat))

    return await games.press(db, act, Poker, game_id, rule)
