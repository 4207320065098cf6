import asyncio
import contextlib
import sqlite3

import pytest

from cogs.core.db import files
from cogs.core.db.sql import query, value
from cogs.core.errors import DatabaseUnavailableError, SetupError
from cogs.play import pig, solo
from dicecore.pig import ROLL
from tests.play.acts import act


def noting(name, then=None):
    async def job(conn):
        await query(conn, "INSERT INTO notes VALUES (?, 1)", (name,))
        if then:
            await then()

    return job


async def noted(db):
    async with db.reading() as conn:
        return [name for (name,) in await query(conn, "SELECT name FROM notes")]


async def test_commits_are_durable_and_the_file_is_private(db, path):
    for pragma, expected in {"journal_mode": "wal", "synchronous": 2, "user_version": 2}.items():
        assert await db.run(lambda conn, name=pragma: value(conn, f"PRAGMA {name}")) == expected
    assert path.stat().st_mode & 0o077 == 0


async def test_a_job_that_raises_is_undone_alone(db):
    async def fail():
        raise ZeroDivisionError

    jobs = (noting("a"), noting("b", fail), noting("c"))
    outcomes = await asyncio.gather(*map(db.run, jobs), return_exceptions=True)
    assert [type(one) for one in outcomes] == [type(None), ZeroDivisionError, type(None)]
    assert await noted(db) == ["a", "c"]


async def test_cancelling_a_caller_leaves_no_write_half_made(db):
    halfway, go_on = asyncio.Event(), asyncio.Event()

    async def job(conn):
        await noting("first")(conn)
        halfway.set()
        await go_on.wait()
        await noting("second")(conn)

    caller = asyncio.create_task(db.run(job))
    await halfway.wait()
    caller.cancel()
    assert await noted(db) == []
    go_on.set()
    await db.run(noting("third"))
    assert await noted(db) == ["first", "second", "third"]


async def test_a_report_sees_one_moment_and_holds_up_no_write(db):
    async with db.reading() as conn:
        assert await value(conn, "SELECT count(*) FROM notes") == 0
        await db.run(noting("a"))
        assert await value(conn, "SELECT count(*) FROM notes") == 0
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            await noting("b")(conn)


@pytest.mark.parametrize(
    ("fault", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 1000000")],
    ids=["read-only", "full"],
)
async def test_an_unwritable_database_makes_no_move_and_recovers(db, fault, cure):
    game, _ = await solo.start(db, act(1), 20)
    await query(db._conn, f"PRAGMA {fault}")
    calls = [solo.start(db, act(user), 20) for user in range(2, 150)]
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {DatabaseUnavailableError}
    await query(db._conn, f"PRAGMA {cure}")
    assert (await pig.press(db, act(1), game.id, 0, ROLL)).game.moves == "r"
    assert await db.run(lambda conn: value(conn, "SELECT count(*) FROM members")) == 1


async def test_writes_that_queued_behind_a_locked_database_share_its_failure(db, path):
    """Each waiting its own turn for the lock would miss Discord's three seconds."""
    with contextlib.closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(db.run(noting("first")))
        await asyncio.sleep(0.05)
        outcomes = await asyncio.gather(first, db.run(noting("second")), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {DatabaseUnavailableError}
    assert db.failures == 1


async def test_a_sqlite_that_is_too_old_is_named_at_the_start(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or later"):
        await files.check(path)
