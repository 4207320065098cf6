"""Opening, joining and starting a table."""

from dataclasses import replace

from dicecore.table import DEFAULT_GOAL

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act
from ..model.game import Step
from ..model.refusal import RefusedError, Why
from ..model.table import Table
from ..store import games as stored_games
from ..store import members
from . import games


async def open_table(db: Database, act: Act, goal: int | None) -> Step[Table]:
    """Open a table with the actor seated, or bring back the one that they are at."""
    games.check_goal(goal)
    return await db.run(lambda conn: _open(conn, act, goal))


async def play_again(db: Database, act: Act, game_id: int) -> tuple[Step[Table], bool]:
    """Seat the actor at the table that follows an earlier one. Also says if that was open."""

    async def job(conn: Connection) -> tuple[Step[Table], bool]:
        earlier = await games.load(conn, act, Table, game_id)
        waiting = await stored_games.following(conn, earlier)
        if not isinstance(waiting, Table):
            return await _open(conn, act, earlier.goal, follows=earlier.id), False
        joined = await _joined(conn, act, waiting)
        return Step(await stored_games.save(conn, waiting, joined)), True

    return await db.run(job)


async def join(db: Database, act: Act, game_id: int) -> Step[Table]:
    """Seat the actor."""

    async def job(conn: Connection) -> Step[Table]:
        before = await games.load(conn, act, Table, game_id)
        after = (await _joined(conn, act, before)).shown_on(act.message_id)
        was_seated = before.seat_of(act.user_id) is not None and not act.repeated
        note = RefusedError(Why.ALREADY_SEATED) if was_seated else None
        return Step(await stored_games.save(conn, before, after), note)

    return await db.run(job)


async def start(db: Database, act: Act, game_id: int) -> Step[Table]:
    """Throw the first die."""

    def rule(game: Table, seat: int) -> Step[Table]:
        return Step(game.started_by(seat, act.now)) if game.pending else games.no_move(game, act)

    return await games.press(db, act, Table, game_id, rule)


async def _open(
    conn: Connection, act: Act, goal: int | None, follows: int | None = None
) -> Step[Table]:
    player = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    if live := await stored_games.occupying(conn, Table, act.channel.id, player.key):
        return await games.bring_back(conn, act, live, goal)
    game = replace(Table.opened(act, (player,), goal or DEFAULT_GOAL), follows=follows)
    return Step(await games.insert(conn, act, game))


async def _joined(conn: Connection, act: Act, game: Table) -> Table:
    if game.seat_of(act.user_id) is not None:
        return game
    player = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    game = game.joined_by(player)
    if await stored_games.occupying(conn, Table, game.channel_id, player.key):
        raise RefusedError(Why.ALREADY_PLAYING, game.kind)
    return game.touched_by(act, len(game.players))
