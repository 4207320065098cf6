"""`/dicemod daily`, and when the post comes."""

import contextlib
import sqlite3

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from cogs.daily_post.queries import refused_channel
from tests.daily_post.posts import (
    finish_today,
    posts,
    set_daily,
    set_zone,
    tries,
    wait_until,
)
from tests.room import DAY, HOUR, MINUTE, private


def closed_channel(room, **denied):
    overwrites = {room.computer: discord.PermissionOverwrite(**denied)}
    return room.guild.create_text_channel("closed", overwrites=overwrites)


def fail(room, status, code=0, times=1):
    path = f"/channels/{room.channel.id}/messages"
    room.env.inject_error("POST", path, status=status, code=code, message="No *way*", times=times)


async def refused(room):
    async with room.env.bot.db.reading() as conn:
        return await refused_channel(conn, room.guild.id)


async def test_it_is_off_until_asked_for(room):
    finish_today(room)
    await wait_until(room, 12, days=1)
    assert "off" in await set_daily(room, post=False)
    assert tries(room) == 0
    assert room.sql("SELECT * FROM daily_posts") == []


async def test_todays_comes_at_once_and_the_next_at_its_hour(room):
    assert "comes here at 09:00 (`UTC`)" in await set_daily(room)
    assert len(posts(room)) == 1
    await wait_until(room, 8, 59, days=1)
    assert len(posts(room)) == 1
    await room.wait(MINUTE)
    assert len(posts(room)) == 2
    await wait_until(room, 23, 59)
    assert tries(room) == 2


async def test_no_change_of_setting_brings_a_second_post(room):
    other = room.guild.create_text_channel("other")
    await set_daily(room, hour=1)
    assert "From tomorrow" in await set_daily(room, hour=2)
    await set_daily(room, post=False)
    await room.restart()
    await set_daily(room, hour=3, where=other)
    await set_zone(room, "Pacific/Pago_Pago")  # It is still yesterday there.
    await wait_until(room, 15)
    assert (len(posts(room)), len(posts(room, other))) == (1, 0)
    await wait_until(room, 13, 59)
    assert posts(room, other) == []
    await room.wait(MINUTE)
    assert (len(posts(room)), len(posts(room, other))) == (1, 1)


async def test_false_stops_it(room):
    await set_daily(room)
    await set_daily(room, post=False)
    await wait_until(room, 12, days=1)
    assert tries(room) == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_a_new_zone_brings_the_post_forward(room, restart):
    await set_daily(room)
    if restart:  # The bot ends between saving the zone and moving the post.
        room.sql("UPDATE servers SET timezone = 'Asia/Kolkata', earliest_day = '2000-01-01'")
        await room.restart()
    else:
        await set_zone(room, "Asia/Kolkata")
    await wait_until(room, 3, 29, days=1)
    assert tries(room) == 1
    await room.wait(MINUTE)
    assert tries(room) == 2


async def test_a_late_post_goes_out_that_day_and_never_on_another(room):
    await set_daily(room)
    await room.restart(downtime=DAY + 23 * HOUR)
    assert tries(room) == 2
    await room.restart(downtime=2 * DAY + 2 * HOUR)
    assert tries(room) == 2
    await wait_until(room, 9)
    assert tries(room) == 3


async def test_it_keeps_quiet_after_seven_days_until_the_day_after_a_finished_set(room):
    async def posts_on_next(days):
        counts = []
        for _ in range(days):
            before = tries(room)
            await room.wait(DAY)
            counts.append(tries(room) - before)
        return counts

    await wait_until(room, 10)
    await set_daily(room)
    assert await posts_on_next(9) == [1] * 7 + [0] * 2
    finish_today(room, "Two", finished=False)
    await wait_until(room, 8)
    finish_today(room)
    await wait_until(room, 10)
    assert tries(room) == 8
    assert await posts_on_next(8) == [1] * 7 + [0]
    await set_daily(room)
    assert tries(room) == 16, "a quiet day's post has not been sent"
    assert await posts_on_next(1) == [1]


async def test_a_reset_keeps_the_setting_and_does_not_make_it_quiet(room):
    await set_daily(room)
    await room.wait(9 * DAY)
    finish_today(room)
    await wait_until(room, 9, days=1)
    before = tries(room)
    await room.press(room.admin, await room.show(room.admin, "dicemod reset"), "Confirm")
    await room.wait(DAY)
    assert tries(room) == before + 1


async def test_a_channel_that_refuses_is_not_asked_again_that_day(room, caplog):
    await set_daily(room)
    fail(room, 403, 50013, times=2)
    await wait_until(room, 9, days=1)
    await room.restart()
    await set_zone(room, "Europe/London")
    await room.wait(HOUR)
    assert (tries(room), await refused(room)) == (2, room.channel.id)
    assert room.channel.mention in private(await room.run(room.mod, "stats"))
    await room.wait(DAY)
    assert tries(room) == 3
    assert caplog.text.count("refused the daily post") == 1
    await room.wait(DAY)
    assert (len(posts(room)), await refused(room)) == (2, None)


@pytest.mark.parametrize("post", [True, False])
async def test_the_command_clears_a_refusal_and_sends_the_post_that_was_missed(room, post):
    await set_daily(room)
    fail(room, 404, 10003)
    await wait_until(room, 9, days=1)
    await set_daily(room, post)
    assert (len(posts(room)), await refused(room)) == (1 + post, None)


async def test_a_post_that_discord_fails_to_take_is_tried_again_that_day(room):
    await set_daily(room)
    fail(room, 503, times=3)
    await wait_until(room, 9, days=1)
    await room.wait(10)
    assert tries(room) == 2, "it pauses between tries"
    await room.wait(3 * HOUR, longest_hop=HOUR)
    assert (tries(room), len(posts(room)), await refused(room)) == (5, 2, None)


@pytest.mark.parametrize("was_on", [False, True])
@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(403, 50013, "Send Messages"), (400, 160005, r"No \*way\*"), (503, 0, "Try again")],
)
async def test_where_it_cannot_be_posted_nothing_is_set(room, was_on, status, code, why):
    if was_on:
        await set_daily(room, where=room.guild.create_text_channel("other"))
        await wait_until(room, 1, days=1)
    before = room.sql("SELECT * FROM daily_posts")
    fail(room, status, code)
    assert why in await set_daily(room, hour=20)
    assert room.sql("SELECT * FROM daily_posts") == before


@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "embed_links"])
async def test_once_todays_is_sent_the_bots_permissions_decide(room, permission):
    await set_daily(room)
    before = room.sql("SELECT * FROM daily_posts")
    closed = closed_channel(room, **{permission: False})
    assert "I may not post here" in await set_daily(room, where=closed)
    assert room.sql("SELECT * FROM daily_posts") == before
    assert room.requests("POST", f"/channels/{closed.id}/") == []


@pytest.mark.parametrize("event", [{"unavailable": True}, {}], ids=["down", "removed"])
async def test_a_server_that_is_away_gets_its_post_once_it_is_back(room, event):
    backend = room.env.backend
    await set_daily(room)
    backend.emit("GUILD_DELETE", {"id": str(room.guild.id), **event})
    await wait_until(room, 12, days=1)
    assert tries(room) == 1
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[room.guild.id]))
    await room.wait(MINUTE)
    assert tries(room) == 2


async def test_a_server_that_plays_on_without_the_bot_is_not_posted_to(room):
    await set_daily(room)
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
    await room.env.settle()
    assert "not a member" in await set_daily(room)
    await wait_until(room, 12, days=1)
    assert tries(room) == 1


async def test_a_post_waits_for_a_locked_database(room, caplog):
    await set_daily(room)
    await wait_until(room, 8, 59, days=1)
    await room.env.bot.db._conn.execute("PRAGMA busy_timeout = 10")
    with contextlib.closing(sqlite3.connect(room.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await room.wait(MINUTE)
    caplog.clear()
    assert tries(room) == 1
    await room.wait(MINUTE)
    assert tries(room) == 2


async def test_a_clock_that_was_a_year_ahead_does_not_stop_the_posts(room):
    await set_daily(room)
    room.sql("UPDATE daily_posts SET due_at = due_at + ?", 365 * DAY)
    await wait_until(room, 9, days=1)
    assert tries(room) == 2
