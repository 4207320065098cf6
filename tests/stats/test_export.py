"""What an export holds. test_ledger.py checks its rows against a ledger."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.records import (
    ERASURES,
    archive,
    ask,
    export_of,
    new_thread,
    pig,
    private_thread,
    repeat_results,
    rows_of,
)
from tests.room import DAY, file_of, private, text


async def test_an_older_report_exports_exactly_the_ended_games_that_it_counted(room):
    await pig(room, room.one)
    live = await room.show(room.two, "pig start")
    await room.press(room.two, live, "Roll")
    report = await room.show(room.mod, "stats", period="day")
    await room.give_up(room.two, live)
    await pig(room, room.three)
    await room.wait(2 * DAY)
    assert [row["name"] for row in await export_of(room, report)] == ["One"]


async def test_the_files_name_and_message_say_what_it_holds(room):
    await pig(room, room.one)
    report = await room.show(room.mod, "stats", channel=room.channel, member=room.one)
    answer = await room.press(room.mod, report, "Export CSV")
    assert answer.response.attachments[0].filename == (
        f"dice-games_from-2025-12-02_to-2026-01-01_channel-{room.channel.id}"
        f"_member-{room.one.id}.csv"
    )
    assert f"Channel: {room.channel.mention}, with its threads\nMember: One" in private(answer)


async def test_private_games_are_exported_and_no_live_seed_is(room):
    await pig(room, room.one, private=True)
    await room.run(room.one, "pig start")
    ((seed,),) = room.sql("SELECT seed FROM games WHERE ending NOTNULL")
    assert [row["seed"] for row in await export_of(room)] == [seed.hex()]


async def test_a_renamed_channel_has_its_new_name_and_a_deleted_one_is_named_to_admins_only(room):
    overwrites = {room.mod: discord.PermissionOverwrite(view_channel=False)}
    deleted = room.guild.create_text_channel("deleted", overwrites=overwrites)
    for place in (room.channel, deleted):
        await pig(room, room.one, where=place)
    room.env.backend.edit_channel(room.channel.id, {"name": "renamed"})
    room.env.backend.delete_channel(deleted.id)
    assert await channel_names(room, room.mod) == ["renamed", ""]
    owner = room.member("Owner", administrator=True)
    assert await channel_names(room, owner) == ["renamed", "deleted"]


async def test_an_export_over_the_upload_limit_is_split_not_cut(room, monkeypatch):
    await room.table()
    await room.run(room.mod, "dicemod end", member=room.one)
    repeat_results(room, 400)  # More rows than one read takes, with a game across the join.
    room.sql(
        """INSERT INTO games (id, kind, guild_id, channel_id, seed, goal, created_at, moves,
                              ended_at, ending)
           SELECT game_id, 'table', 0, 0, zeroblob(32), 50, 0, '', 0, 'finished' FROM results
           WHERE seat = 1 AND game_id NOT IN (SELECT id FROM games)"""
    )
    report = await room.show(room.mod, "stats")
    whole = await file_of(await room.press(room.mod, report, "Export CSV"))
    assert [row["seat"] for row in rows_of(whole)] == ["1", "2", "3"] * 400
    header, *rows = whole.splitlines()
    limit = property(lambda _: 100_000, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit)
    result = await room.press(room.mod, report, "Export CSV")
    answers = {one.id: one for one in (result.response, *result.followups)}.values()
    assert len(answers) > 2
    for number, answer in enumerate(answers, 1):
        assert answer.ephemeral
        assert f"This is part {number}." in text(answer)
        assert answer.attachments[0].filename.endswith(f"_part-{number}.csv")
    parts = [await answer.attachments[0].read() for answer in answers]
    assert all(len(part) <= 100_000 and part.startswith(header) for part in parts)
    assert [row for part in parts for row in part.splitlines()[1:]] == rows


async def test_excel_takes_every_name_as_text(room):
    values = [
        "007", "1/2", "1e5", "1E+5", "TRUE", "false", "Mar 3", "3-Mar", "September 2001", "12:30",
        "1 pm", "50%", "$5", "(5)", "1,000", "#N/A", "#DIV/0!", "=1+1", "+1", "-1", "@SUM(A1)",
    ]  # fmt: skip
    ordinary = ["Zoë 🎲", "May", "Marcus 3", "Junior7", "2pac", "R2D2", "Truth"]
    cells = {name: f"'{name}" for name in values} | {name: name for name in ordinary}
    cells |= {"\t=1": "'=1", "\u200f=1": "'=1", "a;=1": "a;'=1", 'a,"b"\r\nc': 'a,"b"  c'}
    for name in cells:
        who = room.member(name)
        await room.run(who, "pig start")
        await room.run(who, "pig quit")
    data = await file_of(await room.press(room.mod, await room.show(room.mod, "stats"), "Export"))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = rows_of(data)
    assert [row["name"] for row in rows] == list(cells.values())
    assert not any(re.fullmatch(r"\d{12,}", cell) for row in rows for cell in row.values())


async def test_channel_names_are_text_too_however_they_are_made_up(room):
    # A careless pattern for dates would take hours over the last of these.
    cells = {"=1+1": "'=1+1", "2026-01": "'2026-01", "may" * 32 + "1!": "may" * 32 + "1!"}
    for name in cells:
        await pig(room, room.one, where=new_thread(room, room.channel, name))
    assert [row["channel_name"] for row in await export_of(room)] == list(cells.values())


async def channel_names(room, who, **options):
    report = await room.show(who, "stats", **options)
    return [row["channel_name"] for row in await export_of(room, report, who)]


@pytest.mark.parametrize("archived", [False, True])
async def test_no_name_is_given_for_a_channel_that_the_caller_cannot_view(room, archived):
    overwrites = {room.mod: discord.PermissionOverwrite(view_channel=False)}
    hidden = room.guild.create_text_channel("hidden", overwrites=overwrites)
    threads = [
        new_thread(room, hidden, "inside"),
        private_thread(room),
        new_thread(room, room.channel, "public"),
    ]
    for place in (hidden, *threads):
        await pig(room, room.one, where=place)
    for thread in threads if archived else ():
        archive(room, thread)
    assert await channel_names(room, room.mod) == ["", "", "", "public"]
    assert await channel_names(room, room.admin) == ["hidden", "inside", "", "public"]
    keeper = room.member("Keeper", manage_messages=True, manage_threads=True)
    assert await channel_names(room, keeper) == ["hidden", "inside", "private", "public"]


async def test_nor_is_the_name_in_the_message_or_the_files_name(room):
    place = room.guild.create_text_channel("hidden")
    await pig(room, room.one, where=place)
    report = await room.show(room.mod, "stats", channel=place)
    deny = discord.Permissions(view_channel=True).value
    room.env.backend.set_overwrite(place.id, Overwrite(room.mod.id, 1, 0, deny))
    answer = await room.press(room.mod, report, "Export CSV")
    everything = text(report) + private(answer) + answer.response.attachments[0].filename
    assert "hidden" not in everything + (await file_of(answer)).decode()


async def test_a_private_thread_is_named_to_someone_who_exports_from_inside_it(room):
    thread = private_thread(room, room.mod)
    await pig(room, room.one, where=thread)
    assert await channel_names(room, room.mod, where=thread) == ["private"]


async def test_a_channel_hidden_from_the_bot_never_gets_discords_placeholder_for_a_name(room):
    place = room.guild.create_text_channel("staff")
    await pig(room, room.one, where=place)
    # The bot is sent this, whatever the channel's true name and overwrites.
    with room.env._bot_scope():
        cached = room.env.bot.get_channel(place.id)
        overwrite = {"id": str(room.guild.id), "type": 0, "allow": "0", "deny": "1024"}
        payload = {"name": "whatever", "position": 0, "permission_overwrites": [overwrite]}
        cached._update(cached.guild, payload)
    await pig(room, room.one, where=place)
    assert await channel_names(room, room.mod) == ["", ""]
    assert await channel_names(room, room.mod, where=place) == ["staff", "staff"]
    owner = room.member("Owner", administrator=True)
    assert await channel_names(room, owner) == ["staff", "staff"]


async def test_a_channel_that_is_really_called_as_hidden_ones_are_keeps_its_name(room):
    await pig(room, room.one, where=room.guild.create_text_channel("___hidden___"))
    assert await channel_names(room, room.mod) == ["___hidden___"]


@pytest.mark.parametrize(("command", "options"), ERASURES)
async def test_an_export_after_an_erasure_does_not_deny_the_reports_games(room, command, options):
    await pig(room, room.one)
    report = await room.show(room.mod, "stats", member=room.one)
    await room.press(*await ask(room, command, options), "Confirm")
    for label in ("Export CSV", "Export Excel"):
        answer = await room.press(room.mod, report, label)
        assert "have since been erased" in private(answer)
        assert not answer.response.attachments
