import asyncio
import contextlib
import random
import sqlite3

from cogs.play import moderation, pig
from cogs.store import members
from cogs.store.sql import query
from tests.disk import bytes_on_disk
from tests.play.acts import act


async def forget(db, user_id):
    token = await moderation.ask(db, act(user_id))
    await moderation.forget(db, act(user_id), token, user_id, everywhere=True)
    await moderation.finish_erasing(db)


async def test_no_copy_of_a_name_or_id_survives_in_a_table_that_grew_and_changed(db, path):
    chance = random.Random(10)
    users = [chance.randrange(10**17, 10**18) for _ in range(1500)]

    async def churn(conn):
        for user in users + chance.choices(users, k=1500):
            await members.enrol(conn, 1, user, f"n{user:x}" + "x" * chance.randrange(16))

    await db.run(churn)
    for user in users[::50]:
        await forget(db, user)
        data = bytes_on_disk(path)
        assert user.to_bytes(8) not in data
        assert f"n{user:x}".encode() not in data
    assert users[1].to_bytes(8) in data


async def test_a_reader_in_the_way_only_delays_the_overwriting(db, path):
    await pig.start(db, act(1, name="Unmistakable"), 20)
    with contextlib.closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM members").fetchall()
        await forget(db, 1)
    await moderation.finish_erasing(db)
    assert b"Unmistakable" not in bytes_on_disk(path)


async def test_a_large_reset_goes_in_pieces_and_spares_games_begun_since(db):
    async def play(user, guild_id=1):
        await pig.start(db, act(user, guild_id=guild_id), 20)
        await pig.command(db, act(user, guild_id=guild_id), pig.QUIT)

    await asyncio.gather(*map(play, range(1, 1102)), play(1, guild_id=2))
    await moderation.reset(db, act(1), await moderation.ask(db, act(1)))
    await asyncio.gather(play(7), moderation.finish_erasing(db))
    for table in ("games", "results", "members"):
        left = await db.run(lambda conn, table=table: query(conn, f"SELECT guild_id FROM {table}"))
        assert sorted(left) == [(1,), (2,)]
