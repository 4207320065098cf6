"""Once the bot has connected, only Discord's final word ends the process."""

import asyncio
import gc
import itertools
import shutil

import pytest
from aiohttp import web

from bench.payloads import FIRST_USER_ID
from cogs.core.bot import PigPoker
from cogs.core.retry import retry_delay
from cogs.host import connection, retries, watchdog
from tests.known import DATA
from tests.loopback import running, until

GATEWAY = "^/$"
IDENTIFY, RESUME = 2, 6
HELLO = {"op": 10, "d": {"heartbeat_interval": 41250}}
INVALID_SESSION = {"op": 9, "d": False}
OFFLINE = "will connect afresh"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "DOWN_SECONDS", 0.4)
    monkeypatch.setattr(watchdog, "DOWN_SECONDS_PER_SHARD", 0)


async def drop(discord):
    discord.gateway.connected.clear()
    await discord.gateway.sockets[0].close(code=4000)


async def reset(request):
    request.transport.abort()
    return web.Response()


async def close_before_hello(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.close(code=4000)
    return socket


async def break_the_library(discord):
    """Send an event that discord.py cannot parse, which ends its `connect`."""
    discord.gateway.connected.clear()
    await discord.gateway.sockets[0].send_json({"op": 0, "t": "GUILD_CREATE", "s": 1, "d": {}})


def bots_in_memory(path):
    gc.collect()
    return sum(type(one) is PigPoker and one.database_path == path for one in gc.get_objects())


async def test_a_503_and_then_a_socket_that_closes_before_hello(discord, tmp_path):
    async def refuse(_request):
        discord.answer(GATEWAY, hang_up)
        return web.Response(status=503)

    async def hang_up(request):
        discord.answer(GATEWAY, None)
        return await close_before_hello(request)

    async with running(discord, tmp_path) as bot:
        board = await discord.command(FIRST_USER_ID, "pig start")
        discord.answer(GATEWAY, refuse)
        await drop(discord)
        await until(discord.gateway.connected.is_set)
        assert (await discord.press(FIRST_USER_ID, board, "Roll"))["id"] == board["id"]
        assert await bot.stop() == 0
    assert OFFLINE in bot.log
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log


async def test_a_long_outage_costs_one_session_and_few_lines(discord, host, impatient):
    async with host.running():
        board = await discord.command(FIRST_USER_ID, "pig start")
        discord.answer("", reset)
        await drop(discord)
        await until(lambda: len(discord.times_of("users/@me")) > 30)
        assert not host.is_connected()
        discord.answer("", None)
        await until(host.is_connected)
        assert (await discord.press(FIRST_USER_ID, board, "Roll"))["id"] == board["id"]
    assert discord.gateway.sessions_left == 998
    assert host.log.count(OFFLINE) == host.log.count("Waiting for Discord") == 1


async def test_one_shard_that_cannot_stay_open_is_not_hidden_by_the_others(discord, tmp_path):
    discord.gateway.shard_count = 2
    quick = {
        "cogs.host.watchdog.WATCH_SECONDS": 0.05,
        "cogs.host.connection.LONGEST_GAP_SECONDS": 0.01,
    }
    async with running(discord, tmp_path, constants=quick) as bot:
        discord.answer(GATEWAY, close_before_hello)
        await drop(discord)
        await until(lambda: "keeps dropping" in bot.log)
        discord.gateway.sockets.clear()
        discord.answer(GATEWAY, None)
        await until(discord.gateway.connected.is_set)
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]


async def test_a_gateway_that_hangs_while_the_api_answers(discord, host, impatient):
    async with host.running():
        discord.hang(GATEWAY)
        await drop(discord)
        await until(lambda: host.log.count(OFFLINE) == 2)
        discord.answer(GATEWAY, None)
        await until(host.is_connected)
    assert discord.gateway.sessions_left == 998


async def test_a_socket_that_always_closes_at_once_is_not_reopened_for_long(discord, host):
    async with host.running():
        discord.answer(GATEWAY, close_before_hello)
        await drop(discord)
        await until(lambda: "keeps dropping" in host.log)


async def test_while_sessions_are_refused_each_new_bot_asks_for_only_one(discord, host):
    async def refuse(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json(HELLO)
        async for frame in socket:
            if frame.json()["op"] == IDENTIFY:
                asked.append(len(discord.times_of("users/@me")))
                await socket.send_json(INVALID_SESSION)
        return socket

    asked = []  # How many logins there had been by each request for a session.
    async with host.running():
        discord.answer(GATEWAY, refuse)
        await break_the_library(discord)
        await until(lambda: len(asked) == 3)
    assert len(set(asked)) == len(asked)


async def test_a_resume_needs_no_new_bot_even_at_the_session_limit(discord, host, monkeypatch):
    monkeypatch.setattr(watchdog, "WATCH_SECONDS", 2)
    discord.gateway.sessions_left = 51
    async with host.running():
        await drop(discord)
        await until(discord.gateway.connected.is_set)
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]
    assert OFFLINE not in host.log
    assert discord.gateway.sessions_left == 50


async def test_the_session_limit_is_waited_out(discord, host):
    discord.gateway.sessions_left = 51
    async with host.running():
        await discord.gateway.sockets[0].send_json(INVALID_SESSION)
        await until(lambda: "Waiting for Discord. The bot is at Discord's session" in host.log)
        assert discord.gateway.sessions_left == 50
        discord.gateway.sessions_left = 1000
        await until(lambda: discord.gateway.sessions_left == 999 and host.is_connected())


async def test_a_block_is_waited_out_without_knocking(discord, host):
    async with host.running():
        discord.show_a_page("users/@me", 429, {"Retry-After": "3600"})
        await break_the_library(discord)
        await until(lambda: "Waiting for Discord. Cloudflare" in host.log)
        asked = len(discord.seen)
        await asyncio.sleep(10 * retries.LONGEST_PAUSE_SECONDS)
        assert len(discord.seen) == asked


async def test_bots_that_keep_failing_start_ever_further_apart_and_are_freed(
    discord, host, monkeypatch, path
):
    monkeypatch.setattr(connection, "retry_delay", lambda failed, _: retry_delay(failed, 90) / 16)
    async with host.running():
        for _ in range(4):
            await break_the_library(discord)
            await until(discord.gateway.connected.is_set)
        await until(lambda: bots_in_memory(path) < 5, pause=0.5)
    starts = discord.times_of("users/@me")[2::2]  # Each start logs in twice: to ask, and to play.
    for least, (one, next_one) in zip((0.25, 0.5, 1), itertools.pairwise(starts), strict=True):
        assert next_one - one >= least


@pytest.mark.parametrize(
    ("code", "sentence"),
    [(4004, "rejected the token"), (4011, "more shards"), (4012, "4012"), (4014, "intents")],
)
async def test_a_final_close_code_gets_a_sentence(discord, tmp_path, code, sentence):
    async def refuse(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json(HELLO)
        while (await socket.receive_json())["op"] != RESUME:
            pass
        await socket.close(code=code)
        return socket

    async with running(discord, tmp_path) as bot:
        discord.answer(GATEWAY, refuse)
        await drop(discord)
        await until(lambda: sentence in bot.log)
        assert await bot.ended() == 1
    assert "Traceback" not in bot.log
    assert discord.gateway.sessions_left == 999


async def test_a_token_that_was_reset_during_an_outage_ends_it(discord, host):
    async with host.running() as task:
        discord.fail("users/@me", 401)
        await break_the_library(discord)
        await until(task.done)
    assert "rejected the token" in str(task.exception())


async def test_it_stops_while_discord_py_is_reconnecting(discord, host):
    async with host.running() as task:
        hung = discord.hang(GATEWAY)
        await drop(discord)
        await until(lambda: hung)
    assert task.cancelled()


async def test_a_database_that_was_lost_while_it_ran_has_its_copy_kept(discord, host, path):
    async with host.running(BACKUP_DIR="copies"):
        await until(lambda: "Backed up" in host.log)
        good = shutil.copy(DATA / "format-2.sqlite", path.parent / "copies/pigpoker-2020-01-01.db")
        path.unlink()
        await break_the_library(discord)
        await until(lambda: f"pigpoker restore {good}" in host.log)
