"""The real process: killed or stopped while it sends, and with a Discord that is slow or silent."""

import asyncio
import contextlib
import time

import pytest
from aiohttp import web

from bench.loopback import Loopback, body_of
from bench.payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID, HOME
from cogs.daily_post.schedule import NONCE_SECONDS
from tests.daily_post.posts import PLAY, finish
from tests.loopback import RESET, running, until
from tests.room import DAY, MINUTE

ANN = FIRST_USER_ID
SENDS = f"^/channels/{CHANNEL_ID}/messages$"
HURRY = {"cogs.daily_post.cog._LONGEST_RETRY_SECONDS": 0}
PATIENT = HURRY | {"cogs.daily_post.cog._FINISH_SECONDS": 3}
DUE = """INSERT INTO daily_posts (guild_id, channel_id, hour, active_day, due_at)
         VALUES (?, ?, 0, date(), 0)"""


def posts(discord):
    return [one for one in discord.messages.values() if PLAY in str(one["components"])]


@pytest.fixture(autouse=True)
async def _due(db, sql):
    """A server whose post is due, at any time of day."""
    sql(DUE, GUILD_ID, CHANNEL_ID)


def bot_in(discord, folder):
    return running(discord, folder, constants=HURRY)


async def until_tomorrows_is_next(sql):
    await until(lambda: sql("SELECT date(due_at, 'unixepoch') > date() FROM daily_posts")[0][0])


@contextlib.asynccontextmanager
async def held(discord, *, arrives_first):
    """Yield an event for when a post is asked for. It gets no answer until the block ends.

    Unless it ``arrives_first``, that answer is an error.
    """
    asked, released = asyncio.Event(), asyncio.Event()

    async def hold(request):
        body = await body_of(request)
        response = await Loopback.respond(discord, request, body) if arrives_first else None
        asked.set()
        await released.wait()
        return response if arrives_first else web.Response(status=502)

    discord.answer(SENDS, hold)
    yield asked
    discord.answer(SENDS, None)
    released.set()


@pytest.mark.parametrize(
    ("arrived", "lapsed", "expected"),
    [(True, False, 1), (False, False, 1), (True, True, 1), (False, True, 0)],
)
async def test_kill_9_while_sending(discord, tmp_path, sql, arrived, lapsed, expected):
    async with held(discord, arrives_first=arrived) as asked, bot_in(discord, tmp_path) as bot:
        await until(asked.is_set)
        bot.child.kill()
    assert sql("SELECT sent_day = date() FROM daily_posts") == [(0,)]
    if lapsed:
        sql("UPDATE daily_posts SET tried_at = tried_at - ?", NONCE_SECONDS)
    async with bot_in(discord, tmp_path):
        await until_tomorrows_is_next(sql)
    assert len(posts(discord)) == expected
    assert len(discord.times_of(SENDS)) == (1 if lapsed else 2)


async def test_sigterm_lets_a_request_under_way_finish(discord, tmp_path, sql):
    async with contextlib.AsyncExitStack() as until_answered:
        asked = await until_answered.enter_async_context(held(discord, arrives_first=True))
        async with running(discord, tmp_path, constants=PATIENT) as bot:
            await until(asked.is_set)
            bot.child.terminate()
            await until(lambda: discord.gateway.sockets[0].closed)
            await asyncio.sleep(0.6)  # The bot has hung up, and goes on to stop its work.
            await until_answered.aclose()
            assert await bot.ended() == 0
    assert sql("SELECT sent_day = date() FROM daily_posts") == [(1,)]


@pytest.mark.parametrize("status", [RESET, 503])
async def test_a_post_whose_answer_was_lost_is_not_doubled(discord, tmp_path, sql, status):
    discord.fail(SENDS, status, after_acting=True)
    async with bot_in(discord, tmp_path) as bot:
        await until_tomorrows_is_next(sql)
    assert (len(posts(discord)), len(discord.times_of(SENDS))) == (1, 2)
    assert "Traceback" not in bot.log


async def test_a_post_with_no_answer_is_given_up_once_its_nonce_lapses(discord, tmp_path, sql):
    discord.fail(SENDS, RESET, after_acting=True)
    at_once = HURRY | {"cogs.daily_post.schedule.NONCE_SECONDS": 0}
    async with running(discord, tmp_path, constants=at_once):
        await until(lambda: posts(discord))
        await until_tomorrows_is_next(sql)
        await discord.command(ANN, "dicemod daily", post=True)
    assert len(discord.times_of(SENDS)) == 1


async def test_a_request_is_not_repeated_once_its_day_is_over(discord, tmp_path, sql):
    sql("DELETE FROM daily_posts")
    discord.clock_ahead = DAY - time.time() % DAY - MINUTE  # It is 23:59.
    async with bot_in(discord, tmp_path):
        async with held(discord, arrives_first=False) as asked:
            answer = await discord.send(discord.command_event(ANN, "dicemod daily", post=True))
            await until(asked.is_set)
            discord.clock_ahead += MINUTE
            await discord.command(ANN, "practice")  # The bot learns the time from it.
        assert "nothing is set" in (await answer)["content"]
    assert posts(discord) == []


async def test_an_erasure_says_done_only_once_the_name_has_been_sent(discord, tmp_path, sql):
    ((yesterday,),) = sql("SELECT date('now', '-1 day')")
    finish(sql, GUILD_ID, yesterday, "Unmistakable")
    sql("UPDATE members SET user_id = ?", ANN)
    async with contextlib.AsyncExitStack() as until_answered:
        asked = await until_answered.enter_async_context(held(discord, arrives_first=True))
        async with bot_in(discord, tmp_path):
            await until(asked.is_set)
            question = await discord.command(ANN, "forgetme")
            done = await discord.send(discord.press_event(ANN, question, "Confirm"))
            await until(lambda: sql("SELECT count(name) FROM members") == [(0,)])
            await asyncio.wait([done], timeout=0.3)
            assert not done.done()
            await until_answered.aclose()
            await done
    assert "Unmistakable" in str(posts(discord))


async def test_a_command_during_the_scheduled_post_sends_no_second(discord, tmp_path, sql):
    other = HOME._replace(channel_id=CHANNEL_ID + 1)
    async with contextlib.AsyncExitStack() as until_answered:
        asked = await until_answered.enter_async_context(held(discord, arrives_first=True))
        async with bot_in(discord, tmp_path):
            await until(asked.is_set)
            answer = await discord.send(
                discord.command_event(ANN, "dicemod daily", other, post=True)
            )
            await until(lambda: discord.times_of("callback"))
            await until_answered.aclose()
            assert "From tomorrow" in (await answer)["content"]
    assert discord.times_of(f"/channels/{other.channel_id}/") == []
    assert sql("SELECT channel_id FROM daily_posts") == [(other.channel_id,)]


async def test_channels_that_hang_delay_no_other(discord, tmp_path, sql):
    sql("UPDATE daily_posts SET channel_id = NULL, due_at = NULL")
    for place in discord.add_servers(12):
        sql(DUE, place.guild_id, place.channel_id)
    hung = discord.hang("^/channels/")
    async with bot_in(discord, tmp_path):
        await until(lambda: len(hung) >= 12)
        assert not any(connection.is_closing() for connection in hung)


async def test_an_hour_out_of_range_changes_nothing(discord, tmp_path, sql):
    sql("DELETE FROM daily_posts")
    async with bot_in(discord, tmp_path):
        answer = await discord.command(ANN, "dicemod daily", post=True, hour=24)
    assert "0 to 23" in answer["content"]
    assert (posts(discord), sql("SELECT * FROM daily_posts")) == ([], [])
