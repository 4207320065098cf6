import asyncio
import contextlib
import random
import shutil
import signal
import sqlite3

import pytest

from bench.crowd import Crowd
from bench.loopback import custom_id
from bench.payloads import CHANNEL_ID, EPHEMERAL, FIRST_USER_ID, Place
from bench.process import BOT, TOKEN
from tests.disk import run_sql
from tests.loopback import launched, position, running, settled, until

PLAYER = FIRST_USER_ID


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
    for _ in range(3):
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
        await settled(sql)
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


async def test_a_signal_does_not_wait_for_a_discord_that_hangs(discord, tmp_path, sql):
    async with running(discord, tmp_path) as bot:
        board = await discord.command(PLAYER, "pig start")
        hung = discord.hang("callback|messages")
        await discord.send(discord.press_event(PLAYER, board, "Roll"))
        await until(lambda: hung)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert sql("SELECT moves FROM games") == [("r",)]

    discord.answer("callback|messages", None)
    async with running(discord, tmp_path):
        await until(lambda: position(discord.messages[board["id"]])[1] == 1)


async def test_the_database_file_alone_soon_holds_every_move(discord, tmp_path, path):
    def moves_in_a_copy():
        with contextlib.suppress(sqlite3.DatabaseError):  # It was copied in mid-write.
            return run_sql(shutil.copy(path, tmp_path / "copy.db"), "SELECT moves FROM games")

    async with running(discord, tmp_path):
        board = await discord.command(PLAYER, "pig start")
        await asyncio.sleep(1)  # Tidying up at the start also empties the log.
        await discord.press(PLAYER, board, "Roll")
        await until(lambda: moves_in_a_copy() == [("r",)], pause=0.5)


async def test_many_that_fall_due_together_are_all_repainted_or_given_up(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        places = {PLAYER + at: Place(CHANNEL_ID + at) for at in range(60)}
        await asyncio.gather(*(discord.command(who, "pig start", at) for who, at in places.items()))
        await settled(sql)
        discord.fail("/channels/", 403, 50013, times=8)
        discord.fail("/webhooks/", 401, 50027, times=20)
        sql("UPDATE games SET deadline = 1")
        await until(lambda: sql("SELECT DISTINCT ending FROM games") == [("expired",)])
        await settled(sql)
    assert len(discord.times_of("/channels/")) == 20
    assert sum(1 for board in discord.messages.values() if custom_id(board, "Roll")) == 8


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
