"""Playing Pig."""

from dataclasses import replace

from dicecore import pig

from ..errors import RefusedError
from ..store import games, members
from ..store.database import Database
from ..store.game import Ending, Game, Kind
from ..store.sql import Connection
from . import lifecycle
from .act import Act

QUIT = "quit"


async def start(db: Database, act: Act, goal: int) -> tuple[Game, bool]:
    """Return the actor's game in this channel, and whether it had to be started."""
    if not pig.MIN_GOAL <= goal <= pig.MAX_GOAL:
        raise RefusedError(f"Choose a goal from {pig.MIN_GOAL} to {pig.MAX_GOAL}.")
    return await db.run(lambda conn: _start(conn, act, goal))


async def play_again(db: Database, act: Act, game_id: int) -> tuple[Game, bool]:
    """Like `start`, to the goal of an earlier game."""

    async def job(conn: Connection) -> tuple[Game, bool]:
        earlier = await lifecycle.load(conn, act, game_id)
        return await _start(conn, act, earlier.goal)

    return await db.run(job)


async def press(db: Database, act: Act, game_id: int, move_number: int, move: str) -> Game:
    """Roll or hold from a board drawn at ``move_number``. An outdated board makes no move."""

    def rule(game: Game, _seat: int) -> Game:
        return _play(game, move, act.now) if game.move_number == move_number else game

    return await lifecycle.press(db, act, game_id, rule)


async def command(db: Database, act: Act, move: str) -> tuple[Game, tuple[int, ...]]:
    """Roll, hold or `QUIT` in the actor's game. Returns it, and the boards now out of date."""

    async def job(conn: Connection) -> tuple[Game, tuple[int, ...]]:
        before = await games.occupying(conn, act.channel_id, Kind.PIG, act.user_id)
        if before is None:
            raise RefusedError("You have no Pig game in this channel. Start one with `/pig start`.")
        if before.command_id == act.id:  # Discord may deliver an event twice.
            return before, ()
        game = replace(lifecycle.noticing(before, act, 1), command_id=act.id)
        if move == QUIT:
            game = lifecycle.left(game, 1, act.now, lifecycle.ended)
        else:
            game = _play(game, move, act.now)
        return await games.save(conn, before, game), before.boards

    return await db.run(job)


async def _start(conn: Connection, act: Act, goal: int) -> tuple[Game, bool]:
    player = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    if live := await games.occupying(conn, act.channel_id, Kind.PIG, act.user_id):
        return live, False
    game = lifecycle.started(lifecycle.draft(act, Kind.PIG, (player,), goal=goal), act.now)
    return await games.insert(conn, game), True


def _play(game: Game, move: str, now: int) -> Game:
    game = lifecycle.moved(game, game.moves + move, now)
    if game.pig.ended_turn == ():
        raise RefusedError("There is nothing to bank yet. Roll first.")
    return lifecycle.ended(game, Ending.FINISHED, now) if game.pig.finished else game
