"""Starting solo Pig."""

from ...core.db.games import GameStore
from ...core.errors import RefusedError
from ...core.model.request import Request
from ...core.text import Text
from ...games import play
from .game import Solo

_STAYS_PUBLIC = Text(
    "You already have a game here that everyone can see, so I brought it back. Finish or quit "
    "it to start a private one."
)


async def start(
    games: GameStore,
    request: Request,
    goal: int | None,
    *,
    private: bool = False,
    may_post: bool = True,
) -> Solo:
    """Start the member's game in this channel, or bring back the one that they have.

    The game of a member who ``may_post`` nothing here is private.
    """
    async with games.db.transaction() as conn:
        player = await play.enrol(conn, request)
        live = await games.occupying(conn, Solo, request.channel.id, player)
        if live is None:
            goal, private = goal or Solo.default_goal, private or not may_post
            game = Solo.opened(request, player, goal=goal, private=private)
            return await play.save_new(games, conn, request, game.started(request.now))
        if not (live.private or may_post):
            raise RefusedError("You already have a game here. Play on: {link}", link=live.link)
        if private and not live.private:
            request.note = _STAYS_PUBLIC
        return await play.bring_back(games, conn, request, live, goal)
