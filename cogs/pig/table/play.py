"""Opening, joining and starting a table."""

from dicecore.table import DEFAULT_GOAL

from ...core.db.games import GameStore
from ...core.db.sql import Connection
from ...core.errors import RefusedError
from ...core.model.game import MoveResult
from ...core.model.request import Request
from ...core.text import Text
from ...games import play
from .game import Table


async def open_table(games: GameStore, request: Request, goal: int | None) -> MoveResult[Table]:
    """Open a table with the member seated, or bring back the one that they are at."""
    async with games.db.transaction() as conn:
        return await _open(games, conn, request, goal)


async def play_again(
    games: GameStore, request: Request, game_id: int
) -> tuple[MoveResult[Table], bool]:
    """Seat the member at the table that follows an earlier one, from any board of the chain.

    Also returns whether that table was there already. One that is being played seats nobody.
    """
    async with games.db.transaction() as conn:
        earlier = await play.load(games, conn, request, Table, game_id)
        first_id = earlier.follows or earlier.id
        following = await games.select(
            conn,
            "guild_id = ? AND ended_at ISNULL AND follows IN (?, ?) ORDER BY id DESC",
            (earlier.guild_id, earlier.id, first_id),
        )
        table = next((one for one in following if isinstance(one, Table)), None)
        if table is None:
            return await _open(games, conn, request, earlier.goal, follows=first_id), False
        joined = await _joined(games, conn, request, table)
        return MoveResult(await games.save(conn, table, joined)), True


async def join(games: GameStore, request: Request, game_id: int) -> MoveResult[Table]:
    """Seat the member."""
    async with games.db.transaction() as conn:
        before = await play.load(games, conn, request, Table, game_id)
        after = (await _joined(games, conn, request, before)).shown_on(request.message_id)
        was_seated = before.seat_of(request.user_id) is not None and not before.ending
        note = (
            Text("You are already at this table.") if was_seated and not request.is_repeat else None
        )
        return MoveResult(await games.save(conn, before, after), note)


async def start(games: GameStore, request: Request, game_id: int) -> MoveResult[Table]:
    """Throw the first die."""

    def rule(game: Table, seat: int) -> MoveResult[Table]:
        if not game.pending:
            return game.stale_press(request)
        return MoveResult(game.started_by(seat, request.now))

    return await play.press(games, request, Table, game_id, rule)


async def _open(
    games: GameStore,
    conn: Connection,
    request: Request,
    goal: int | None,
    follows: int | None = None,
) -> MoveResult[Table]:
    player = await play.enrol(conn, request)
    if live := await games.occupying(conn, Table, request.channel.id, player):
        return await play.bring_back(games, conn, request, live, goal)
    game = Table.opened(request, player, goal=goal or DEFAULT_GOAL, follows=follows)
    return MoveResult(await play.save_new(games, conn, request, game))


async def _joined(games: GameStore, conn: Connection, request: Request, game: Table) -> Table:
    if game.playing_seat_of(request.user_id) is not None:
        return game
    player = await play.enrol(conn, request)
    joined = game.joined_by(player, request.now)
    if other := await games.occupying(conn, Table, game.channel_id, player):
        raise RefusedError(
            "You already have a game of this kind in this channel. Finish or leave it first: "
            "{link}",
            link=other.link,
        )
    await play.check_room_for_a_game(conn, player)
    return joined
