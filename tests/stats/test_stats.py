"""Who may see what in `/stats`, and how reports take turns. test_ledger.py checks the figures."""

import io

import discord
import pytest
from PIL import Image
from simcord.backend.models import Overwrite

from tests.records import (
    ACE,
    archive,
    export_of,
    new_thread,
    others_are_served,
    pig,
    requests_watched,
    store_daily_set,
    upload_stalled,
)
from tests.room import DAY, field, labels, private, text
from tests.stats.test_bar_chart import spans


def moderator_of(room, channel):
    """Return a member who has Manage Messages through that channel's overwrites alone."""
    who = room.member("Local")
    allow = discord.Permissions(manage_messages=True).value
    overwrite = Overwrite(who.id, 1, allow, 0)
    room.env.backend.set_overwrite(channel.id, overwrite)
    return who


async def solo_games(room, who=None, **options):
    return field(await room.show(who or room.mod, "stats", **options), "Pig")[0].split(",")[0]


@pytest.mark.parametrize("create", ["create_text_channel", "create_forum_channel"])
async def test_a_channel_includes_its_threads(room, create):
    parent = getattr(room.guild, create)("parent")
    threads = [new_thread(room, parent, f"thread{number}") for number in range(3)]
    for place in (room.channel, *threads):
        await pig(room, room.one, where=place)
    archive(room, threads[0])
    assert await solo_games(room, channel=parent) == "3 started"
    assert await solo_games(room, channel=threads[0]) == "1 started"
    rows = await export_of(room, await room.show(room.mod, "stats", channel=parent))
    assert [row["channel_name"] for row in rows] == ["thread0", "thread1", "thread2"]


async def test_a_thread_that_an_upgraded_database_does_not_know_is_included(room):
    await pig(room, room.one, where=new_thread(room, room.channel))
    room.sql("DELETE FROM channels")
    assert await solo_games(room, channel=room.channel) == "1 started"


async def test_a_moderator_of_one_channel_sees_that_channel_alone(room):
    local, other = moderator_of(room, room.channel), room.guild.create_text_channel("other")
    thread, other_thread = new_thread(room, room.channel), new_thread(room, other)
    for place in (room.channel, thread, other, other_thread):
        await pig(room, room.one, where=place)
    assert await solo_games(room) == "4 started"
    assert await solo_games(room, local) == "2 started"
    assert await solo_games(room, local, where=thread) == "2 started"
    assert [row["channel_name"] for row in await export_of(room, who=local)] == ["dice", "thread"]
    for place in (other, other_thread):
        assert "this channel only" in private(await room.run(local, "stats", channel=place))

    archive(room, thread)
    report = await room.show(local, "stats", channel=thread)
    assert [row["channel_name"] for row in await export_of(room, report, local)] == ["thread"]


async def test_an_export_is_refused_to_a_moderator_who_now_has_only_one_channel(room):
    local, other = moderator_of(room, room.channel), room.guild.create_text_channel("other")
    role = room.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    room.env.backend.edit_member(room.guild.id, local.id, {"role_ids": [role.id]})
    thread = new_thread(room, other)
    await pig(room, room.one, where=thread)
    reports = [await room.show(local, "stats", **one) for one in ({}, {"channel": other})]
    reports.append(await room.show(local, "stats", channel=thread))
    room.env.backend.edit_member(room.guild.id, local.id, {"role_ids": []})
    for report in reports:
        assert "this channel only" in private(await room.press(local, report, "Export CSV"))


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((9, 10, 10, 10, 10, 10), "Too few"),
        ((15, 5, 10, 10, 10, 10), "✅ These counts look like"),
        ((19, 2, 9, 10, 10, 10), "A little uneven, but no cause for alarm"),  # 1 in 100
        ((100, 100, 100, 100, 100, 170), "⚠️ Unusual"),
    ],
)
async def test_the_dice_audit_in_words(room, counts, verdict):
    await pig(room, room.one)
    room.sql(
        "UPDATE results SET (ones, twos, threes, fours, fives, sixes) = (?,?,?,?,?,?)", *counts
    )
    assert field(await room.show(room.mod, "stats"), "Dice audit")[-1].startswith(verdict)


async def test_the_chart_is_whole_when_the_report_is_sent_again_without_drawn_dice(room):
    async def read_the_first_upload(files):
        if files and not refused:
            refused.append(files[0].fp.read())

    refused = []
    await pig(room, room.one)
    await room.wait(1)
    room.env.inject_error("PATCH", "/webhooks/*", status=400, code=10014)
    with requests_watched(room, read_the_first_upload):
        report = await room.show(room.mod, "stats")
    assert [await report.attachments[0].read()] == refused


@pytest.mark.parametrize("parts", [1, 3])
async def test_a_members_second_report_waits_for_their_first_and_nobody_elses_does(
    room, monkeypatch, parts
):
    other = room.elsewhere()
    for _ in range(parts):
        await pig(room, room.one)
    report = await room.show(room.mod, "stats")
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 1, lambda *_: 0))
    async with upload_stalled(room, room.press(room.mod, report, "Export CSV")) as export:
        second = await room.run(room.mod, "profile")
        await others_are_served(room)
        await others_are_served(other)
        assert second.deferred
        assert not (second.response and second.response.embeds)
    assert len({one.id for one in (export.response, *export.followups)}) == parts
    assert "Mod" in str(room.env.http_requests[-1].json), "the profile was sent last"


async def test_an_empty_report_says_why_and_has_no_parts_no_chart_and_no_export(room):
    async def reason(**options):
        report = await room.show(room.mod, "stats", **options)
        assert not report.embeds[0].fields
        assert not report.embeds[0].image
        assert not report.attachments
        assert not report.components
        return report.embeds[0].description

    assert (await reason()).startswith("No games yet.")
    played_at = int(room.env.now().timestamp())
    await room.give_up(
        room.one, await room.show(room.one, "poker challenge", opponent=room.computer)
    )
    await room.wait(8 * DAY)
    quiet = f"Nothing was played in this period. The last time was <t:{played_at}:R>."
    assert await reason(period="week") == f"{quiet}\n0 of 1 returned from the 7 days before"
    assert await reason(period="day") == quiet
    assert await reason(period="day", member=room.computer) == quiet
    assert await reason(member=room.two) == "No games of theirs are on record here."
    other = room.guild.create_text_channel("other")
    assert await reason(channel=other) == "No games are on record in that channel."


async def test_an_export_is_offered_only_once_a_game_has_ended(room):
    store_daily_set(room, room.two)
    board = await room.show(room.one, "pig start", ACE)
    await room.press(room.one, board, "Roll")
    assert labels(await room.show(room.mod, "stats")) == []
    await room.give_up(room.one, board)
    assert labels(await room.show(room.mod, "stats")) == [["Export CSV", "Export Excel"]]


async def test_a_server_that_plays_only_the_daily(room):
    store_daily_set(room, room.one)
    assert text(await room.show(room.mod, "stats")).splitlines() == [
        "📊 The last 30 days", "1 player", "1 new", "1 daily set finished"
    ]  # fmt: skip


async def test_a_channel_that_refused_the_daily_post_is_named_until_it_takes_one(room):
    other = room.guild.create_text_channel("other")
    local = moderator_of(room, other)
    warning = f"{room.channel.mention} refused the latest daily post"
    await room.run(room.admin, "dicemod daily", post=True, hour=0)
    assert warning not in text(await room.show(room.mod, "stats"))
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await room.wait(DAY + 60)
    assert warning in text(await room.show(room.mod, "stats"))
    assert warning not in text(await room.show(local, "stats", where=other))
    await room.wait(DAY)
    assert warning not in text(await room.show(room.mod, "stats"))


async def test_the_daily_posts_channel_is_said_to_be_gone_until_the_post_has_another(room):
    deleted = room.guild.create_text_channel("deleted")
    await room.run(room.admin, "dicemod daily", post=True, hour=18, where=deleted)
    room.env.backend.delete_channel(deleted.id)
    await room.wait(2 * DAY)
    report = text(await room.show(room.mod, "stats"))
    assert "The daily post's channel is gone" in report
    assert deleted.mention not in report
    await room.run(room.admin, "dicemod daily", post=True)
    assert "⚠️" not in text(await room.show(room.mod, "stats"))


async def test_the_charts_days_are_the_servers_own(room):
    await room.run(room.admin, "dicemod timezone", zone="Kolkata")  # Midnight is 18:30 UTC.
    await room.wait(18 * 3600 + 29 * 60)
    await pig(room, room.one)
    await room.wait(120)
    for _ in range(2):
        await pig(room, room.one)
    (chart,) = (await room.show(room.mod, "stats", period="week")).attachments
    assert "each day (Asia/Kolkata)" in chart.description
    picture = Image.open(io.BytesIO(await chart.read()))
    assert spans(picture, 0, bars=8, scale=2) == [*[None] * 6, (0, 1), (0, 2)]


async def test_the_chart_calls_a_distance_from_utc_as_people_do(room):
    await room.run(room.admin, "dicemod timezone", zone="UTC-8")
    await pig(room, room.one)
    (chart,) = (await room.show(room.mod, "stats")).attachments
    assert "each day (UTC-8)" in chart.description
