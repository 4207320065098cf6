"""The decorators for the buttons of a live board.

Their handler is a plain method from the game to the next game. The decorator loads the game,
refuses onlookers, saves what the method returns, and redraws the board.
"""

import functools
from collections.abc import Callable
from typing import TypeVar

from ..core.actions import OnGame, OnMove
from ..core.cog import Cog
from ..core.model.game import G
from ..core.model.match import Match
from ..core.ui.context import Context
from ..core.ui.router import Handler, on_press
from . import play

C = TypeVar("C", bound=Cog)
A = TypeVar("A", bound=OnGame)
B = TypeVar("B", bound=OnMove)
M = TypeVar("M", bound=Match)


def on_board(
    action: type[A], game_class: type[G]
) -> Callable[[Callable[[C, Context, G, A], G]], Handler]:
    """Handle a player's button with ``def method(self, ctx, game, button)``."""

    def decorator(method: Callable[[C, Context, G, A], G]) -> Handler:
        @on_press(action)
        @functools.wraps(method)
        async def handler(cog: C, ctx: Context, button: A) -> None:
            def rule(game: G) -> G:
                return method(cog, ctx, game, button)

            game = await play.press(cog.bot.games, ctx, game_class, button.game_id, rule)
            await cog.bot.boards.show(ctx, game)

        return handler

    return decorator


def on_move(
    action: type[B], game_class: type[M]
) -> Callable[[Callable[[C, Context, M, B], M]], Handler]:
    """Like `on_board`, in a game for two. It must be the member's turn, on an up-to-date board."""

    def decorator(method: Callable[[C, Context, M, B], M]) -> Handler:
        @on_board(action, game_class)
        @functools.wraps(method)
        def checked(cog: C, ctx: Context, game: M, button: B) -> M:
            if not game.under_way or game.move_number != button.move_number:
                return play.stale_press(game, ctx)
            seat = game.seat_for(ctx)
            game.check_turn(seat)
            return method(cog, ctx, game.record_activity(seat, ctx.now), button)

        return checked

    return decorator
