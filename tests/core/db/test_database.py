import asyncio
import contextlib
import sqlite3

import pytest

from cogs.core.db import files
from cogs.core.db.sql import query, value
from cogs.core.errors import DatabaseUnavailableError, GameGoneError, RefusedError, SetupError
from cogs.pig.solo import play as solo
from dicecore.pig import ROLL
from tests.disk import run_sql
from tests.requests import by, press_pig


async def note(db, name, then=None):
    async with db.transaction() as conn:
        await query(conn, "INSERT INTO metadata VALUES (?, 1)", (name,))
        if then:
            await then()


async def written(db, sql):
    async with db.transaction() as conn:
        return await value(conn, sql)


async def noted(db):
    async with db.reading() as conn:
        return [name for (name,) in await query(conn, "SELECT name FROM metadata")]


async def test_commits_are_durable_and_the_file_is_private(db, path):
    for pragma, expected in {"journal_mode": "wal", "synchronous": 2, "user_version": 4}.items():
        assert await written(db, f"PRAGMA {pragma}") == expected
    assert path.stat().st_mode & 0o077 == 0


async def test_a_transaction_that_raises_is_undone_alone(db):
    async def fail():
        raise ZeroDivisionError

    notes = (note(db, "a"), note(db, "b", fail), note(db, "c"))
    outcomes = await asyncio.gather(*notes, return_exceptions=True)
    assert [type(one) for one in outcomes] == [type(None), ZeroDivisionError, type(None)]
    assert await noted(db) == ["a", "c"]


@pytest.mark.parametrize("steps", range(12))
async def test_cancelling_a_caller_at_any_point_leaves_no_write_half_made(db, steps):
    async def write_both():
        async with db.transaction() as conn:
            for name in ("first", "second"):
                await query(conn, "INSERT INTO metadata VALUES (?, 1)", (name,))

    caller, beside = asyncio.create_task(write_both()), asyncio.create_task(note(db, "third"))
    for _ in range(steps):
        await asyncio.sleep(0.0001)
    caller.cancel()
    await asyncio.wait([caller, beside])
    assert await noted(db) in (["third"], ["first", "second", "third"])


async def test_transactions_that_arrive_together_share_one_commit(db):
    statements = []
    async with db.transaction() as conn:
        await conn.set_trace_callback(statements.append)
    statements.clear()
    await asyncio.gather(*(note(db, str(number)) for number in range(20)))
    assert len(await noted(db)) == 20
    assert statements.count("COMMIT") <= 2


async def test_presses_that_arrive_together_count_in_order_and_fail_alone(games, path):
    ids = [(await solo.start(games, by(who), 100)).id for who in (1, 2, 3)]
    run_sql(path, "UPDATE games SET ping = 'nonsense' WHERE id = ?", ids[2])

    def press(who, game_id):
        return press_pig(games, by(who), game_id, 0, ROLL)

    first, again, onlooker, gone = await asyncio.gather(
        press(1, ids[0]), press(1, ids[0]), press(1, ids[1]), press(1, 5), return_exceptions=True
    )
    assert (first.moves, again.moves) == (ROLL, ROLL)
    assert (type(onlooker), type(gone)) == (RefusedError, GameGoneError)
    damaged, sound = await asyncio.gather(
        press(3, ids[2]), press(2, ids[1]), return_exceptions=True
    )
    assert (type(damaged), sound.moves) == (ValueError, ROLL)
    assert run_sql(path, "SELECT moves FROM games ORDER BY id") == [(ROLL,), (ROLL,), ("",)]


async def test_a_report_sees_one_moment_and_holds_up_no_write(db):
    async with db.reading() as conn:
        assert await value(conn, "SELECT count(*) FROM metadata") == 0
        await note(db, "a")
        assert await value(conn, "SELECT count(*) FROM metadata") == 0
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            await query(conn, "DELETE FROM metadata")


@pytest.mark.parametrize(
    ("fault", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 1000000")],
    ids=["read-only", "full"],
)
async def test_an_unwritable_database_makes_no_move_and_recovers(db, games, fault, cure):
    game = await solo.start(games, by(1), 20)
    await query(db._conn, f"PRAGMA {fault}")
    calls = [solo.start(games, by(user), 20) for user in range(2, 150)]
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {DatabaseUnavailableError}
    await query(db._conn, f"PRAGMA {cure}")
    assert (await press_pig(games, by(1), game.id, 0, ROLL)).moves == "r"
    assert await written(db, "SELECT count(*) FROM members") == 1


async def test_writes_that_queued_behind_a_locked_database_share_its_failure(db, path):
    """Each waiting its own turn for the lock would miss Discord's three seconds."""
    with contextlib.closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(note(db, "first"))
        await asyncio.sleep(0.05)
        outcomes = await asyncio.gather(first, note(db, "second"), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {DatabaseUnavailableError}
    assert db.failures == 1


async def test_a_sqlite_that_is_too_old_is_named_at_the_start(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or later"):
        await files.check(path)
