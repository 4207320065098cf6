"""Time in which players could not reach the bot, and what they did meanwhile."""

import asyncio
import time

import pytest

from bench.payloads import ELSEWHERE, FIRST_USER_ID, HOME
from tests.loopback import position, running, settled, until

PLAYER = FIRST_USER_ID
DAY = 24 * 60 * 60


async def drop_and_resume(gateway):
    gateway.connected.clear()
    await gateway.sockets[0].close(code=4000)
    await until(gateway.connected.is_set)


async def test_an_event_that_comes_twice_acts_once(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        board = await discord.command(PLAYER, "pig start", goal=100)
        for event in (
            discord.press_event(PLAYER, board, "Roll"),
            discord.command_event(PLAYER, "pig roll"),
            discord.command_event(PLAYER, "poker challenge"),
        ):
            await asyncio.gather(discord.deliver(event), discord.gateway.send(event))
            await discord.gateway.send(event)
        await discord.command(PLAYER, "help")
        await settled(sql)
    assert sql("SELECT moves, ending, board NOTNULL FROM games") == [("rr", None, 1), ("", None, 1)]
    assert len(discord.times_of("callback")) == 5


@pytest.mark.parametrize("clock_ahead", [0, 300, -300])
async def test_rolls_replayed_late_change_nothing_whatever_the_clocks_say(
    discord, tmp_path, sql, clock_ahead
):
    async with running(discord, tmp_path):
        discord.clock_ahead = clock_ahead
        await discord.command(PLAYER, "pig start", goal=100)

        discord.clock_ahead = clock_ahead - 12
        discord.gateway.missed = [discord.command_event(PLAYER, "pig roll") for _ in range(3)]
        discord.clock_ahead = clock_ahead
        await drop_and_resume(discord.gateway)
        await until(lambda: len(discord.times_of("callback")) == 4)
        assert sql("SELECT moves FROM games") == [("",)]

        board = await discord.command(PLAYER, "pig roll")
        assert position(await discord.press(PLAYER, board, "Roll"))[1] == 2


async def test_after_a_days_downtime_nobody_forfeits(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        await discord.command(PLAYER, "poker challenge")
        await settled(sql)
    sql("UPDATE games SET deadline = deadline - ?", DAY)
    sql("UPDATE metadata SET value = value - ? WHERE name = 'swept_at'", DAY)
    async with running(discord, tmp_path):
        await until(lambda: not sql("SELECT id FROM games WHERE deadline < ?", time.time()))
    assert sql("SELECT ending FROM games") == [(None,)]


async def test_a_shard_that_is_down_stops_only_its_own_servers_timers(discord, tmp_path, sql):
    def servers_where(condition):
        return [guild_id for (guild_id,) in sql(f"SELECT guild_id FROM games WHERE {condition}")]

    gateway = discord.gateway
    gateway.shard_count = 2
    async with running(discord, tmp_path):
        for place in (HOME, ELSEWHERE):
            await discord.command(PLAYER, "poker challenge", place)
        discord.show_a_page("^/$", 503)
        await gateway.sockets[gateway.shard_of(ELSEWHERE.guild_id)].close(code=4000)
        await until(lambda: servers_where("paused_at NOTNULL") == [ELSEWHERE.guild_id])

        sql("UPDATE games SET deadline = 1")
        await until(lambda: servers_where("ending NOTNULL"))
        await settled(sql)
        assert servers_where("ending NOTNULL") == [HOME.guild_id]

        discord.answer("^/$", None)
        await until(lambda: not servers_where("ending ISNULL"))
