import dataclasses

import pytest

from cogs.core.db.sql import query
from cogs.model.display import Display, Ping
from cogs.model.game import Ending, Step
from cogs.model.kinds import KINDS
from cogs.model.result import Record
from cogs.model.timer import Timer
from cogs.play import displays
from cogs.store import displays as stored_displays
from cogs.store import games, members, rows, timers
from tests.play.acts import act

EVERY_FIELD_CHANGED = {
    "guild_id": 2**62,
    "channel_id": 2**62 + 1,
    "seed": bytes(range(32)),
    "goal": 77,
    "private": True,
    "created_at": 5,
    "started_at": 6,
    "acted_at": {1: 1800000000.125, 3: 2.5},
    "command_id": 2**62 + 2,
    "forfeit": 2,
    "challenger_seat": 2,
    "record": Record(3, 2, 1),
    "marks": 21,
    "follows": 9,
    "timer": Timer(1800000000.125, 8.5, True, 9.5),
    "display": Display(2**62 + 3, (4, 5), 6, 7, Ping.LAST_CALL, (1, 3), 8.5, 9),
}
MOVES = {"pig": "r", "duel": "r", "table": "3r", "poker": "02"}


async def test_the_columns_are_the_models_fields(db):
    columns = await db.run(lambda conn: query(conn, "SELECT name FROM pragma_table_info('games')"))
    assert sorted(name for (name,) in columns) == sorted(rows.COLUMNS)


@pytest.mark.parametrize("kind", KINDS.values())
async def test_a_change_to_any_field_is_stored(db, kind):
    async def opened(conn):
        players = [await members.enrol(conn, 1, user, f"user{user}") for user in (1, 2, 3)]
        return await games.insert(conn, kind.opened(act(1), (players[0],), 50)), tuple(players)

    game, players = await db.run(opened)
    assert await displays.load(db, game.id) == game
    names = {one.name for one in dataclasses.fields(kind)}
    changes = {name: value for name, value in EVERY_FIELD_CHANGED.items() if name in names}
    changes |= {"players": players, "moves": MOVES[kind.kind]}
    assert names - changes.keys() == {"id", "ending", "ended_at"}
    ending = {"ending": Ending.STOPPED, "ended_at": 7, "timer": Timer(), "started_at": None}
    for fields in (changes, ending):
        game = dataclasses.replace(game, **fields)
        await db.change(game.id, lambda _, game=game: Step(game))
        assert await displays.load(db, game.id) == game


async def test_a_sweep_does_no_more_work_for_games_that_are_live_but_not_due(db):
    async def steps_of_a_sweep(conn):
        steps = []
        await conn.set_progress_handler(lambda: steps.append(1), 1)
        await timers.due(conn, 1, timers.Outage())
        await timers.to_resume(conn, timers.Outage())
        await stored_displays.behind(conn, 1, [])
        await conn.set_progress_handler(None, 1)
        return len(steps)

    async def add_live_games(conn):
        await query(
            conn,
            """WITH n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
               INSERT INTO games
                   (kind, guild_id, channel_id, seed, goal, created_at, moves, deadline)
               SELECT 'pig', i, i, zeroblob(32), 20, 0, '', 100 + i FROM n""",
        )

    with_none = await db.run(steps_of_a_sweep)
    await db.run(add_live_games)
    assert await db.run(steps_of_a_sweep) < 2 * with_none
