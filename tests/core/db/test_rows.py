import dataclasses

import pytest

from cogs.core.db import displays, members, rows
from cogs.core.db.sql import query
from cogs.core.model.display import Display, Ping
from cogs.core.model.game import Ending
from cogs.core.model.match import Pace
from cogs.core.model.result import Record
from cogs.core.model.timer import Timer
from cogs.pig.duel.game import Duel
from cogs.pig.solo.game import Solo
from cogs.pig.table.game import Table
from cogs.poker.game import Poker
from tests.requests import by, fire_timers, load

EVERY_FIELD_CHANGED = {
    "guild_id": 2**62,
    "channel_id": 2**62 + 1,
    "seed": bytes(range(32)),
    "goal": 77,
    "private": True,
    "created_at": 5,
    "started_at": 6,
    "acted_at": {1: 1800000000.125, 3: 2.5},
    "forfeit": 2,
    "challenger_seat": 2,
    "record": Record(3, 2, 1),
    "marks": 21,
    "challenger_absent": True,
    "pace": Pace.DAY,
    "round_began_at": 2.5,
    "timer": Timer(1800000000.125, 8.5, True, 9.5, True),
    "display": Display(2**62 + 3, True, (4, 5), 6, 7, Ping.LAST_CALL, (1, 3), 8.5, 9),
}
MOVES = {Solo: "r", Duel: "r", Table: "3r", Poker: "02"}


async def test_the_columns_are_the_models_fields(db):
    async with db.transaction() as conn:
        columns = await query(conn, "SELECT name FROM pragma_table_info('games')")
        player = await members.enrol(conn, 1, 1, "One")
    fields = {name for kind in MOVES for name in rows.row_of(kind.opened(by(1), player))}
    assert {name for (name,) in columns} == fields


@pytest.mark.parametrize("kind", MOVES)
async def test_a_change_to_any_field_is_stored(db, games, kind):
    async with db.transaction() as conn:
        players = [await members.enrol(conn, 1, user, f"user{user}") for user in (1, 2, 3)]
        game = await games.save(conn, None, kind.opened(by(1), players[0], goal=50))
    assert await load(games, game.id) == game
    names = {one.name for one in dataclasses.fields(kind)}
    changes = {name: value for name, value in EVERY_FIELD_CHANGED.items() if name in names}
    changes |= {"players": tuple(players), "moves": MOVES[kind]}
    assert names - changes.keys() == {"id", "ending", "ended_at"}
    ending = {"ending": Ending.STOPPED, "ended_at": 7, "timer": Timer(), "started_at": None}
    for fields in (changes, ending):
        game = dataclasses.replace(game, **fields)
        saved = await games.change(game.id, lambda _, game=game: game)
        assert await load(games, game.id) == saved
        assert saved == dataclasses.replace(
            game, display=saved.display, acted_at=saved.acted_at, timer=saved.timer
        )
        assert saved.timer._replace(remind_at=0) == game.timer._replace(remind_at=0)
        assert saved.display[:3] == game.display[:3]


async def test_a_sweep_does_no_more_work_for_games_that_are_live_but_not_due(db, games):
    async def steps_of_a_sweep():
        steps = []
        async with db.transaction() as conn:
            await conn.set_progress_handler(lambda: steps.append(1), 1)
            await displays.due(conn, games, 1, [], [])
        await fire_timers(games, 1)
        await conn.set_progress_handler(None, 1)
        return len(steps)

    with_none = await steps_of_a_sweep()
    async with db.transaction() as conn:
        await query(
            conn,
            """WITH n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
               INSERT INTO games
                   (kind, guild_id, channel_id, seed, goal, created_at, moves, deadline)
               SELECT 'pig', i, i, zeroblob(32), 20, 0, '', 100 + i FROM n""",
        )
    assert await steps_of_a_sweep() < 2 * with_none
