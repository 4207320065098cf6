import asyncio
import contextlib
import random
import re
import sqlite3

import pytest

from cogs.core.db import members, schema
from cogs.core.db.database import Database
from cogs.core.db.erasure import finish_purge, remove_place, scrub, tidy_up
from cogs.core.db.sql import value
from cogs.games import challenges
from cogs.games.challenges import Terms
from cogs.moderation import erasure
from cogs.moderation.stopping import stop_games
from cogs.pig import play as pig
from cogs.pig.solo import play as solo
from cogs.poker.game import Poker
from tests.disk import bytes_on_disk, run_sql
from tests.requests import NOW, by

MEMBERS = 2000


async def play(games, user, guild_id=1):
    await solo.start(games, by(user, guild_id=guild_id), 20)
    await pig.quit_command(games, by(user, guild_id=guild_id))


def on_disk(path, users):
    """Return those of ``users`` whose id is in the files, and those with a name there."""
    data = bytes_on_disk(path)
    ids = {int.from_bytes(found) for found in re.findall(rb"(?s)(?=(\x0a\xbc.{6}))", data)}
    return ids & set(users), {int(found, 16) for found in re.findall(rb"n(abc\w{12})", data)}


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.usefixtures("no_waiting")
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

    db = await Database.open(path)
    try:
        async with db.transaction() as conn:
            for user, name in history:
                await members.enrol(conn, 1, user, name)
        keys = dict(run_sql(path, "SELECT user_id, key FROM members"))
        remaining = set(users)
        for erased in (users[::7], users[::2], users):
            async with db.transaction() as conn:
                await members.erase(conn, [keys[user] for user in erased])
            assert await scrub(db)
            remaining -= set(erased)
            assert on_disk(path, users) == (remaining, remaining)
    finally:
        await db.close()


@pytest.mark.usefixtures("no_waiting")
async def test_a_large_reset_goes_in_pieces_and_spares_games_begun_since(db, games, path):
    await asyncio.gather(*(play(games, user) for user in range(1, 451)), play(games, 1, guild_id=2))
    run_sql(path, "UPDATE games SET sync_at = NULL")  # Discord has shown them all.
    await erasure.reset(db, by(1), await erasure.new_token(db, by(1)))
    await asyncio.gather(play(games, 7), finish_purge(db))
    for table in ("games", "results", "members"):
        left = run_sql(path, f"SELECT guild_id FROM {table} WHERE guild_id NOTNULL")
        assert sorted(left) == [(1,), (2,)]


@pytest.mark.usefixtures("no_waiting")
async def test_one_members_years_of_puzzles_go_in_pieces_too(db, games, path):
    await play(games, 1)
    async with db.transaction() as conn:
        await conn.executemany(
            """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers)
               SELECT 1, date('2020-01-01', ?), key, '[]', 0 FROM members""",
            [(f"+{days} days",) for days in range(1000)],
        )
    await erasure.reset(db, by(1), await erasure.new_token(db, by(1)))
    purging, seen_by_moves = asyncio.create_task(finish_purge(db)), set()
    while not purging.done():
        async with db.transaction() as conn:
            seen_by_moves.add(await value(conn, "SELECT count(*) FROM puzzle_results"))
    assert 0 in seen_by_moves
    assert seen_by_moves - {0, 1000}


async def test_a_reset_that_a_restart_cut_short_is_finished(db, games, path):
    await play(games, 1)
    await erasure.reset(db, by(1), await erasure.new_token(db, by(1)))
    await tidy_up(db, NOW)
    assert run_sql(path, "SELECT * FROM results") == []
    assert b"user1" not in bytes_on_disk(path)


async def test_nothing_that_moves_wait_for_reads_a_whole_large_table(db, games, path):
    statements = []
    async with db.transaction() as conn:
        await conn.set_trace_callback(statements.append)
    await play(games, 1)
    await challenges.challenge_member(games, by(2), Terms(Poker), 3, "Three")
    await solo.start(games, by(1, name="Renamed"), 20)
    await stop_games(games, by(1), 2)
    await erasure.preview_forget(games, by(1), 1)
    await erasure.forget(games, by(1), await erasure.new_token(db, by(1)), 1)
    await erasure.forget_me(games, by(2), await erasure.new_token(db, by(2)))
    await solo.start(games, by(4), 20)
    async with db.transaction() as conn:
        await remove_place(conn, 1)
    run_sql(path, "UPDATE games SET sync_at = NULL")
    await tidy_up(db, NOW)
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
