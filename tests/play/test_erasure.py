import asyncio
import contextlib
import functools
import random
import re
import sqlite3

import pytest

from cogs.core.db import schema
from cogs.core.db.database import Database
from cogs.model.poker import Poker
from cogs.play import challenges, erasure, moderation, names, pig, solo
from cogs.store import members
from tests.disk import bytes_on_disk, run_sql
from tests.play.acts import NOW, act, at

MEMBERS = 2000


async def play(db, user, guild_id=1):
    await solo.start(db, act(user, guild_id=guild_id), 20)
    await pig.quit_command(db, act(user, guild_id=guild_id))


def on_disk(path, users):
    """Return those of ``users`` whose id is in the files, and those with a name there."""
    data = bytes_on_disk(path)
    ids = {int.from_bytes(found) for found in re.findall(rb"(?s)(?=(\x0a\xbc.{6}))", data)}
    return ids & set(users), {int(found, 16) for found in re.findall(rb"n(abc\w{12})", data)}


@pytest.mark.parametrize("upgraded", [False, True])
async def test_no_copy_of_a_name_or_id_survives_in_a_table_that_grew_and_changed(path, upgraded):
    chance = random.Random(10)
    users = [0xABC << 48 | chance.getrandbits(48) for _ in range(MEMBERS)]
    # After each newcomer come renames, on the same page or on earlier ones. Were the rows changed
    # in place, SQLite would leave a few old copies behind.
    history = [
        (user, f"n{user:x}" + chance.choice("x🎲") * chance.randrange(17))
        for n in range(MEMBERS)
        for user in (
            users[n],
            *chance.choices(users[max(0, n - chance.choice((9, n))) : n + 1], k=3),
        )
    ]
    if upgraded:
        with contextlib.closing(sqlite3.connect(path)) as old, old:
            old.executescript(f"PRAGMA secure_delete = ON; {schema.migrations()[0]}")
            old.execute("PRAGMA user_version = 1")
            old.executemany(
                """INSERT INTO members (guild_id, user_id, name) VALUES (1, ?, ?)
                   ON CONFLICT DO UPDATE SET name = excluded.name""",
                history[:-1000],
            )
        history = history[-1000:]

    async def enrol(conn):
        for user, name in history:
            await members.enrol(conn, 1, user, name)

    db = await Database.open(path)
    try:
        await db.run(enrol)
        keys = dict(run_sql(path, "SELECT user_id, key FROM members"))
        remaining = set(users)
        for erased in (users[::7], users[::2], users):
            await db.run(functools.partial(members.erase, keys=[keys[user] for user in erased]))
            assert await erasure.scrub(db)
            remaining -= set(erased)
            assert on_disk(path, users) == (remaining, remaining)
    finally:
        await db.close()


async def test_a_large_reset_goes_in_pieces_and_spares_games_begun_since(db, path):
    await asyncio.gather(*(play(db, user) for user in range(1, 451)), play(db, 1, guild_id=2))
    run_sql(path, "UPDATE games SET repaint_at = NULL")  # Discord has shown them all.
    await erasure.reset(db, act(1), await erasure.ask(db, act(1)))
    await asyncio.gather(play(db, 7), erasure.finish_purge(db))
    for table in ("games", "results", "members"):
        left = run_sql(path, f"SELECT guild_id FROM {table} WHERE guild_id NOTNULL")
        assert sorted(left) == [(1,), (2,)]


async def test_a_reset_that_a_restart_cut_short_is_finished(db, path):
    await play(db, 1)
    await erasure.reset(db, act(1), await erasure.ask(db, act(1)))
    await erasure.tidy_up(db, at(NOW))
    assert run_sql(path, "SELECT * FROM results") == []
    assert b"user1" not in bytes_on_disk(path)


async def test_nothing_that_moves_wait_for_reads_a_whole_large_table(db, path):
    statements = []
    await db.run(lambda conn: conn.set_trace_callback(statements.append))
    await play(db, 1)
    await challenges.challenge_member(db, act(2), Poker, 3, "Three")
    await names.refresh(db, 1, {1: "Renamed"})
    await moderation.stop_games(db, act(1), 2)
    await erasure.on_record(db, act(1), 1)
    await erasure.forget(db, act(1), await erasure.ask(db, act(1)), 1)
    await erasure.forget_me(db, act(2), await erasure.ask(db, act(2)))
    await solo.start(db, act(4), 20)
    await erasure.remove_server(db, 1)
    run_sql(path, "UPDATE games SET repaint_at = NULL")
    await erasure.tidy_up(db, at(NOW))
    plans = {
        step
        for sql in set(statements)
        if re.match(r"\s*(SELECT|UPDATE|DELETE|INSERT|REPLACE)", sql)
        for *_, step in run_sql(path, f"EXPLAIN QUERY PLAN {sql}")
    }
    large = r"SCAN (games|players|results|members|seats|channels|no_challenges)\b"
    # That index holds only the last few minutes' challenges.
    assert [step for step in plans if re.match(large, step)] == [
        "SCAN games USING INDEX games_never_started"
    ]
