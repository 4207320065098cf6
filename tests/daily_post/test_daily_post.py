"""`/dicemod daily`, and when the post comes."""

import contextlib
import sqlite3

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from cogs.daily_post import queries
from tests.daily_post.posts import (
    finish_today,
    last_post,
    posts,
    set_daily,
    set_zone,
    tries,
    wait_until,
)
from tests.room import DAY, HOUR, MINUTE, private, text


def closed_channel(room, **denied):
    overwrites = {room.computer: discord.PermissionOverwrite(**denied)}
    return room.guild.create_text_channel("closed", overwrites=overwrites)


def quiet_notices(room):
    return ["goes quiet" in str(one.embeds) for one in posts(room)]


def fail(room, status, code=0, times=1):
    path = f"/channels/{room.channel.id}/messages"
    room.env.inject_error("POST", path, status=status, code=code, message="No *way*", times=times)


async def refused(room):
    async with room.env.bot.db.reading() as conn:
        return (await queries.find(conn, room.guild.id)).refused_channel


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
    await room.run(room.admin, "dicemod timezone", zone="Asia/Kolkata")
    if restart:
        await room.restart()
    await wait_until(room, 3, 29, days=1)
    assert tries(room) == 1
    await room.wait(MINUTE)
    assert tries(room) == 2


async def test_a_new_zone_brings_no_post_before_today_is_over(room):
    await set_daily(room, hour=5)
    await set_zone(room, "Asia/Tokyo")  # There, 05:00 tomorrow is 20:00 today in UTC.
    await wait_until(room, 23, 59)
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
    assert await posts_on_next(9) == [1] * 8 + [0]
    assert quiet_notices(room) == [False] * 8 + [True]
    finish_today(room, "Two", finished=False)
    await wait_until(room, 8)
    finish_today(room)
    await wait_until(room, 10)
    assert tries(room) == 9
    assert await posts_on_next(9) == [1] * 8 + [0]
    await set_daily(room)
    assert tries(room) == 18, "a quiet day's post has not been sent"
    assert await posts_on_next(1) == [1]
    assert quiet_notices(room)[9:] == [False] * 7 + [True, False, False]


async def test_it_does_not_say_that_it_goes_quiet_when_someone_has_just_played(room):
    await set_daily(room)
    await wait_until(room, 8, days=8)
    finish_today(room)
    await room.wait(HOUR + DAY, longest_hop=HOUR)
    assert quiet_notices(room)[-2:] == [False, False]
    assert "Yesterday's results" in text(last_post(room))


async def test_days_for_which_the_bot_was_away_are_not_quiet(room):
    await set_daily(room)
    await wait_until(room, 10)
    finish_today(room)
    await room.restart(downtime=10 * DAY)
    assert "Server streak: 1 day" in text(last_post(room))
    await room.wait(9 * DAY, longest_hop=DAY)
    assert quiet_notices(room) == [False] * 9 + [True]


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
    fail(room, 403, 50001)
    await wait_until(room, 9, days=1)
    await set_daily(room, post)
    assert (len(posts(room)), await refused(room)) == (1 + post, None)


async def test_a_post_that_discord_fails_to_take_is_tried_again_that_day(room):
    await set_daily(room)
    fail(room, 503, times=3)
    await wait_until(room, 9, days=1)
    await room.wait(10, longest_hop=1)
    assert tries(room) < 5, "it pauses between tries"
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


@pytest.mark.parametrize("was_sent", [False, True])
@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "embed_links"])
async def test_without_a_permission_nothing_is_sent_or_set(room, permission, was_sent):
    await set_daily(room, post=was_sent)
    before = room.sql("SELECT * FROM daily_posts")
    closed = closed_channel(room, **{permission: False})
    assert "I may not post here" in await set_daily(room, where=closed)
    assert room.sql("SELECT * FROM daily_posts") == before
    assert room.requests("POST", f"/channels/{closed.id}/") == []


async def test_no_post_goes_out_without_its_card_once_embed_links_is_taken_away(room):
    await set_daily(room)
    channel, me = room.env.bot.get_channel(room.channel.id), room.env.bot.guilds[0].me
    with room.env._bot_scope():
        await channel.set_permissions(me, embed_links=False)
    await wait_until(room, 10, days=1)
    assert (tries(room), await refused(room)) == (1, room.channel.id)
    with room.env._bot_scope():
        await channel.set_permissions(me, overwrite=None)
    await room.wait(DAY)
    assert (tries(room), await refused(room)) == (2, None)


@pytest.mark.parametrize("is_told", [True, False], ids=["event", "unknown channel"])
async def test_a_deleted_channel_stops_the_post_and_its_hour_stays(room, is_told):
    async def is_gone():
        async with room.env.bot.db.reading() as conn:
            return bool((await queries.find(conn, room.guild.id)).channel_deleted)

    other = room.guild.create_text_channel("other")
    await set_daily(room, hour=18)
    if is_told:
        room.env.backend.delete_channel(room.channel.id)
    else:
        fail(room, 404, 10003)
    await wait_until(room, 19, days=1)
    await room.wait(DAY)
    assert (await is_gone(), await refused(room), tries(room)) == (True, None, 1 if is_told else 2)
    assert "comes here at 18:00" in await set_daily(room, where=other)
    assert not await is_gone()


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
    assert "only in a server that added me" in await set_daily(room)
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


async def test_a_reloaded_cog_posts_once_a_day_and_an_unloaded_one_never(room):
    await set_daily(room)
    with room.env._bot_scope():
        await room.env.bot.reload_extension("cogs.daily_post.cog")
    await wait_until(room, 10, days=1)
    assert "From tomorrow" in await set_daily(room)
    assert tries(room) == 2
    with room.env._bot_scope():
        await room.env.bot.unload_extension("cogs.daily_post.cog")
    await room.wait(DAY)
    assert tries(room) == 2
