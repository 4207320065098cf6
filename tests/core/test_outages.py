"""Time in which players could not reach the bot, and what they did meanwhile."""

import asyncio
import time

import pytest

from bench.payloads import BOT_ID, ELSEWHERE, FIRST_USER_ID, HOME, User
from tests.known import SIXES_SEED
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


async def test_a_winning_hold_that_comes_twice_does_not_move_in_a_second_game(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        await discord.command(PLAYER, "pig challenge", opponent=User(BOT_ID))
        await discord.command(PLAYER, "pig start")
        sql("UPDATE games SET seed = ?, moves = 'rrrr'", SIXES_SEED)
        hold = discord.command_event(PLAYER, "pig hold")
        await discord.deliver(hold)
        await discord.gateway.send(hold)
        await discord.command(PLAYER, "help")
    assert sql("SELECT kind, moves FROM games") == [("duel", "rrrr"), ("pig", "rrrrh")]


async def poker_game(discord, sql):
    board = await discord.command(PLAYER, "poker challenge")
    board = await discord.press(PLAYER + 1, board, "Accept")
    await settled(sql)
    return board


async def test_the_clock_waits_from_the_apis_first_failure_until_it_works(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        await poker_game(discord, sql)
        with discord.api_down():
            await discord.send(discord.command_event(PLAYER, "help"))
            await until(lambda: sql("SELECT paused_at NOTNULL FROM games") == [(1,)])
            # The last call was made, and then the API failed for the five minutes up to now.
            sql("UPDATE games SET warned = 1, remind_at = NULL, paused_at = paused_at - 300")
            sql("UPDATE games SET deadline = paused_at + 100")
        await until(lambda: any("move soon" in one["content"] for one in discord.messages_in(HOME)))
        await settled(sql)
    ((ending, deadline),) = sql("SELECT ending, deadline FROM games")
    assert (ending, deadline - discord.now()) == (None, pytest.approx(180, abs=10))


async def test_no_game_ends_on_time_until_a_silent_gateway_answers(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        await poker_game(discord, sql)
        async with discord.gateway.silent():
            await asyncio.sleep(1.5)
            sql("UPDATE games SET warned = 1, remind_at = NULL, deadline = ?", discord.now())
            await asyncio.sleep(2)
            assert sql("SELECT ending FROM games") == [(None,)]
        await until(lambda: sql("SELECT ending FROM games") == [("expired",)])


@pytest.mark.parametrize("days", [-365, 1])
async def test_times_are_discords_where_the_hosts_clock_is_wrong(discord, tmp_path, sql, days):
    discord.clock_ahead = days * DAY
    async with running(discord, tmp_path):
        await until(lambda: sql("SELECT value FROM metadata WHERE name = 'swept_at'"))
        ((swept_at,),) = sql("SELECT value FROM metadata WHERE name = 'swept_at'")
        await poker_game(discord, sql)
    ((started_at, deadline),) = sql("SELECT started_at, deadline - 600 FROM games")
    assert [swept_at, started_at, deadline] == pytest.approx([discord.now()] * 3, abs=30)


@pytest.mark.parametrize("days", [2, -2])
async def test_a_jump_of_the_clock_ends_no_game_and_prolongs_none(discord, tmp_path, sql, days):
    """While a machine sleeps, Discord's clock moves on and `time.monotonic` does not."""
    async with running(discord, tmp_path):
        await poker_game(discord, sql)
        discord.clock_ahead = days * DAY
        await drop_and_resume(discord.gateway)
        await until(
            lambda: sql("SELECT abs(deadline - ?) < 900 FROM games", discord.now()) == [(1,)]
        )
        await until(lambda: sql("SELECT count(*) FROM absences") == [(days > 0,)])
    ((ending, deadline),) = sql("SELECT ending, deadline FROM games")
    assert (ending, deadline - discord.now()) == (None, pytest.approx(600, abs=30))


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
