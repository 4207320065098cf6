import asyncio
import contextlib
import random
import signal
import sqlite3
import time

import pytest

from bench import payloads
from bench.crowd import Crowd
from bench.loopback import custom_id
from bench.payloads import EPHEMERAL, FIRST_USER_ID
from bench.process import BOT, TOKEN, launched, running
from cogs.play import challenges, expiry
from cogs.play.act import Act
from tests.process.conftest import until

PLAYER = FIRST_USER_ID


def position(board):
    """Return the game and the move number that a live board's buttons carry."""
    return tuple(map(int, custom_id(board, "Roll").split(":")[2:]))


def assert_nothing_shown_is_lost(crowd, sql):
    assert sql("PRAGMA integrity_check") == [("ok",)]
    assert sql("PRAGMA foreign_key_check") == []
    assert sql("SELECT count(*) FROM results") == sql("SELECT count(ending) FROM games")
    stored = dict(sql("SELECT id, length(moves) FROM games"))
    for board in crowd.boards.values():
        if custom_id(board, "Roll"):
            game_id, moves = position(board)
            assert stored[game_id] - moves in (0, 1)
        else:
            game_id = custom_id(board, "Review").split(":")[2]
            assert sql("SELECT ending FROM games WHERE id = ?", game_id) == [("finished",)]


@contextlib.asynccontextmanager
async def in_full_play(crowd, presses):
    await crowd.sit_down()
    crowd.waits.clear()
    playing = asyncio.create_task(crowd.play(until=lambda: False))
    await until(lambda: len(crowd.waits) >= presses or playing.done())
    try:
        yield
        await asyncio.sleep(0.2)  # The last answers may still be in the socket.
    finally:
        playing.cancel()
        with contextlib.suppress(asyncio.CancelledError, ConnectionError):
            await playing


async def test_kill_9_under_load_loses_no_move_that_was_shown(discord, tmp_path, sql):
    crowd, chance = Crowd(discord, 40), random.Random(11)
    for _ in range(4):
        async with running(discord, tmp_path) as bot, in_full_play(crowd, chance.randint(100, 400)):
            bot.child.kill()
            await bot.ended()
        assert_nothing_shown_is_lost(crowd, sql)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_the_moves_in_hand_and_exits_0(discord, tmp_path, sql, number):
    crowd = Crowd(discord, 40)
    async with running(discord, tmp_path, LOG_LEVEL="debug") as bot, in_full_play(crowd, 200):
        bot.child.send_signal(number)
        assert await bot.ended() == 0
    assert not (tmp_path / "pigpoker.db-wal").exists(), "the database was closed"
    assert "Traceback" not in bot.log
    assert "permissions=274877926400" in bot.log
    for secret in (TOKEN, *(seed.hex() for (seed,) in sql("SELECT seed FROM games"))):
        assert secret not in bot.log.lower()
    live = {position(board) for board in crowd.boards.values() if custom_id(board, "Roll")}
    assert live == set(sql("SELECT id, length(moves) FROM games WHERE ending IS NULL"))


@contextlib.contextmanager
def locked(_bot, path):
    with contextlib.closing(sqlite3.connect(path)) as conn:
        conn.execute("BEGIN EXCLUSIVE")
        yield


@contextlib.contextmanager
def full(bot, _path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process needs Linux")
    limits = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [locked, full])
async def test_an_unwritable_database_answers_everyone_and_recovers(
    discord, tmp_path, path, sql, fault
):
    crowd = Crowd(discord, 30)
    async with running(discord, tmp_path) as bot:
        await crowd.sit_down()
        await until(lambda: sql("SELECT count(*) FROM games WHERE boards = ''") == [(0,)])
        with fault(bot, path):
            answers = await asyncio.gather(
                *(discord.press(who, board, "Roll") for who, board in crowd.boards.items()),
                discord.command(PLAYER, "pig roll"),
                discord.command(PLAYER, "poker challenge"),
            )
        assert all(answer["flags"] & EPHEMERAL for answer in answers)
        assert all("nothing has changed" in answer["content"] for answer in answers)
        assert sql("SELECT DISTINCT moves, kind FROM games") == [("", "pig")]
        await crowd.press_once()
        assert sql("SELECT DISTINCT moves FROM games") == [("r",)]
    assert "Traceback" not in bot.log


async def test_discords_errors_never_repeat_or_undo_a_move(discord, tmp_path, sql):
    async with running(discord, tmp_path) as bot:
        board = await discord.command(PLAYER, "pig start", goal=100)
        for status, after_acting in ((502, False), (429, False), (502, True)):
            discord.fail("callback", status, after_acting=after_acting)
            board = await discord.press(PLAYER, board, "Roll")
        await until(lambda: "did not take the answer" in bot.log)
        assert position(board)[1] == 3

        for status, code in ((404, 10062), (400, 40060)):
            discord.fail("callback", status, code)
            lost = asyncio.create_task(discord.press(PLAYER, board, "Roll"))
            await until(lambda code=code: f"{code}): fault" in bot.log)
            lost.cancel()
            board = await discord.press(PLAYER, board, "Roll")  # It only repaints.
        assert position(board)[1] == 5
    assert sql("SELECT moves FROM games") == [("rrrrr",)]
    assert "Traceback" not in bot.log


async def test_a_dropped_gateway_resumes_and_a_replayed_event_is_no_second_move(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        board = await discord.command(PLAYER, "pig start", goal=100)
        data = {"component_type": 2, "custom_id": custom_id(board, "Roll")}
        events = [
            payloads.interaction(1, payloads.PRESS, PLAYER, data) | {"message": board},
            payloads.interaction(2, payloads.COMMAND, PLAYER, payloads.command("pig roll", {})),
        ]
        for event in events:
            await discord.deliver(event)
        discord.connected.clear()
        await discord.sockets[0].close(code=4000)
        await until(discord.connected.is_set)
        for event in events:
            assert position(await discord.deliver(event))[1] == 2
    assert sql("SELECT moves FROM games") == [("rr",)]


async def challenges_posted(db, count, now):
    acts = [Act(at, payloads.GUILD_ID, at, PLAYER + at, "name", now) for at in range(1, count + 1)]
    await asyncio.gather(*(challenges.challenge_anyone(db, act) for act in acts))
    await expiry.sweep(db, now, normal_gap=0)


async def test_after_a_days_downtime_nobody_forfeits(discord, tmp_path, db, sql):
    yesterday = int(time.time()) - 24 * 60 * 60
    await challenges_posted(db, 3, yesterday)
    async with running(discord, tmp_path):
        await until(lambda: sql("SELECT max(value) FROM notes") != [(yesterday,)])
    ((swept_at,),) = sql("SELECT max(value) FROM notes")
    assert sql("SELECT ending, deadline FROM games") == [(None, swept_at + 300)] * 3


async def test_thousands_that_fall_due_together_are_repainted_at_a_pace(discord, tmp_path, db, sql):
    now = int(time.time())
    await challenges_posted(db, 2000, now)
    sql("UPDATE games SET deadline = ?, boards = id", now)
    discord.fail("/messages/", 403, 50013, times=8)
    async with running(discord, tmp_path):
        await until(lambda: len(discord.times_of("/messages/")) >= 16)
        assert sql("SELECT DISTINCT ending FROM games") == [("expired",)]
        assert position(await discord.command(PLAYER, "pig start"))
    edits = discord.times_of("/messages/")
    assert edits[15] - edits[0] > 15 / 10, "no more than 10 a second"
    assert sql("SELECT count(*) FROM games WHERE repaints > 0")[0][0] <= 2000 - 15, (
        "403s are settled"
    )


async def test_a_second_process_is_turned_away_and_the_first_plays_on(discord, tmp_path, sql):
    crowd = Crowd(discord, 5)
    async with (
        running(discord, tmp_path),
        in_full_play(crowd, 10),
        launched(discord.url, tmp_path) as second,
    ):
        assert await second.ended() == 1
    assert "already running" in second.log
    assert_nothing_shown_is_lost(crowd, sql)


async def test_a_backup_taken_during_play_is_whole_and_can_be_played_on(discord, tmp_path):
    crowd, copy = Crowd(discord, 10), tmp_path / "saved" / "pigpoker.db"
    async with (
        running(discord, tmp_path),
        in_full_play(crowd, 50),
        launched(discord.url, tmp_path, [BOT, "backup", copy], DISCORD_TOKEN="") as backup,
    ):
        assert await backup.ended() == 0, backup.log
    assert list(copy.parent.iterdir()) == [copy]
    with contextlib.closing(sqlite3.connect(copy)) as conn:
        assert conn.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert conn.execute("SELECT sum(length(moves)) FROM games").fetchone()[0] >= 50
    async with running(discord, copy.parent):
        await crowd.sit_down()
        await crowd.press_once()


async def test_it_opens_as_many_shards_as_discord_asks_for(discord, tmp_path):
    discord.shard_count = 2
    async with running(discord, tmp_path):
        assert sorted(discord.sockets) == [0, 1]
        assert position(await discord.command(PLAYER, "pig start"))
