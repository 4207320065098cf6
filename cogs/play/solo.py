"""Starting solo Pig."""

from dataclasses import replace

from dicecore.pig import DEFAULT_GOAL

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act
from ..model.game import Step
from ..model.refusal import RefusedError, Why
from ..model.solo import Solo
from ..store import games as stored_games
from ..store import members
from . import games


async def start(db: Database, act: Act, goal: int | None, *, private: bool = False) -> Step[Solo]:
    """Start the actor's game in this channel, or bring back the one that they have."""
    games.check_goal(goal)
    return await db.run(lambda conn: _start(conn, act, goal, private))


async def play_again(db: Database, act: Act, game_id: int) -> Step[Solo]:
    """Like `start`, with the goal and the privacy of an earlier game."""

    async def job(conn: Connection) -> Step[Solo]:
        earlier = await games.load(conn, act, Solo, game_id)
        return await _start(conn, act, earlier.goal, earlier.private)

    return await db.run(job)


async def _start(conn: Connection, act: Act, goal: int | None, private: bool) -> Step[Solo]:
    player = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    live = await stored_games.occupying(conn, Solo, act.channel.id, player.key)
    if live is None:
        game = replace(Solo.opened(act, (player,), goal or DEFAULT_GOAL), private=private)
        return Step(await games.insert(conn, act, game.started(act.now)))
    step = await games.bring_back(conn, act, live, goal)
    if private and not live.private and step.note is None:
        return Step(step.game, RefusedError(Why.GAME_IS_PUBLIC))
    return step
