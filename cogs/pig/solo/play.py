"""Starting solo Pig."""

from dicecore.pig import DEFAULT_GOAL

from ...core.db.games import GameStore
from ...core.db.sql import Connection
from ...core.model.game import MoveResult
from ...core.model.request import Request
from ...core.text import Text
from ...games import play
from .game import Solo

_STAYS_PUBLIC = Text(
    "You already have a game here that everyone can see, so I brought it back. Finish or quit "
    "it to start a private one."
)


async def start(
    games: GameStore, request: Request, goal: int | None, *, private: bool = False
) -> MoveResult[Solo]:
    """Start the member's game in this channel, or bring back the one that they have."""
    async with games.db.transaction() as conn:
        return await _start(games, conn, request, goal, private)


async def play_again(games: GameStore, request: Request, game_id: int) -> MoveResult[Solo]:
    """Like `start`, with the goal and the privacy of an earlier game."""
    async with games.db.transaction() as conn:
        earlier = await play.load(games, conn, request, Solo, game_id)
        return await _start(games, conn, request, earlier.goal, earlier.private)


async def _start(
    games: GameStore, conn: Connection, request: Request, goal: int | None, private: bool
) -> MoveResult[Solo]:
    player = await play.enrol(conn, request)
    live = await games.occupying(conn, Solo, request.channel.id, player)
    if live is None:
        game = Solo.opened(request, player, goal=goal or DEFAULT_GOAL, private=private)
        return MoveResult(await play.save_new(games, conn, request, game.started(request.now)))
    game, note = await play.bring_back(games, conn, request, live, goal)
    return MoveResult(game, note or (_STAYS_PUBLIC if private and not live.private else None))
