"""Shorthand for making a server's records, and for reading them back."""

import asyncio
import contextlib
import csv
import io
import re
from datetime import timedelta

import discord
import pytest
import simcord
from discord.webhook.async_ import async_context

from tests.disk import bytes_on_disk
from tests.known import seed_for
from tests.room import file_of, labels, private, text

ACE, BUST_THEN_ACE = seed_for(6, 6, 6, 6), seed_for(1, 6, 6, 6, 6)
ERASURES = [("forgetme", {}), ("dicemod forget", {"member": "one"}), ("dicemod reset", {})]


async def pig(room, who, seed=ACE, **options):
    """Reach 20 in one turn, or in two."""
    board = await room.show(who, "pig start", seed, **options)
    await room.press(who, board, *["Roll"] * (4 if seed == ACE else 5), "Hold")


def repeat_results(room, times, where="true"):
    """Copy the stored results, to stand for more games than a test has time to play."""
    columns = [row[1] for row in room.sql("PRAGMA table_info(results)")]
    values = ", ".join("game_id + 1000000 * n" if one == "game_id" else one for one in columns)
    room.sql(
        f"""WITH copies (n) AS (VALUES (1) UNION SELECT n + 1 FROM copies WHERE n + 1 < ?)
            INSERT INTO results SELECT {values} FROM results, copies WHERE {where}""",
        times,
    )


def places(board):
    """Return a leaderboard's entries, each as its place, name and figures."""
    return [(int(at), *rest) for at, *rest in re.findall(r"(\d+)\. (.+)\n(.+)", text(board))]


async def ranked(room, game, **options):
    return places(await room.show(room.mod, "leaderboard", game=game, **options))


def own_place(board):
    """Return the lines about whoever asked for a leaderboard."""
    return board.embeds[0].description.partition("📍 ")[2].replace("**", "").splitlines()


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def export_of(room, report=None, who=None):
    who = who or room.mod
    report = report or await room.show(who, "stats")
    return rows_of(await file_of(await room.press(who, report, "Export CSV")))


async def ask(room, command, options):
    """Run one of `ERASURES`, and return who did and the question."""
    options = {name: getattr(room, who) for name, who in options.items()}
    who = room.one if command == "forgetme" else room.admin
    result = await room.run(who, command, **options)
    assert "cannot be undone" in private(result)
    assert labels(result.response) == [["Confirm", "Cancel"]]
    return who, result.response


def names_on_record(room):
    return [name for (name,) in room.sql("SELECT name FROM members WHERE name NOTNULL")]


def traces(room, user_id, name):
    """Return whether the id, and whether the name, is anywhere in the database's files."""
    data = bytes_on_disk(room.path)
    return user_id.to_bytes(8) in data or str(user_id).encode() in data, name.encode() in data


def new_thread(room, parent, name="thread"):
    thread = room.env.backend.create_thread(parent.id, name, room.one.id)
    return simcord.ChannelHandle(room.env, room.guild, thread)


def private_thread(room, *members):
    """Return a private thread of the room's channel, named "private", with those members in it."""
    kind = discord.ChannelType.private_thread.value
    thread = room.env.backend.create_thread(room.channel.id, "private", room.one.id, type=kind)
    for member in members:
        room.env.backend.add_thread_member(thread.id, member.id)
    return simcord.ChannelHandle(room.env, room.guild, thread)


def archive(room, thread):
    """discord.py forgets a thread once it is archived."""
    room.env.backend.get_channel(thread.id).thread_metadata.archived = True
    room.env.backend.announce_channel_update(thread.id)


@contextlib.contextmanager
def requests_watched(room, watch):
    """Await ``watch(files)`` before each answer to an interaction reaches Discord."""
    with room.env._bot_scope():
        adapter = type(async_context.get())
    send = adapter.request

    async def request(*arguments, **options):
        await watch(options.get("files"))
        return await send(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adapter, "request", request)
        yield


@contextlib.asynccontextmanager
async def upload_stalled(room, start):
    """Await ``start``, and keep the first file that the bot sends on its way until the block ends.

    Meanwhile commands and presses return at once, without waiting for the bot's answer.
    """
    stalled, released = asyncio.Event(), asyncio.Event()

    async def stall(files):
        if files and not stalled.is_set():
            stalled.set()
            await released.wait()

    with requests_watched(room, stall), pytest.MonkeyPatch.context() as patch:
        patch.setattr(room.env, "_settle_internal", lambda **_: asyncio.sleep(0))
        try:
            async with asyncio.timeout(60):
                result = await start
                await stalled.wait()
                yield result
        finally:
            released.set()
    await room.env.settle()


async def others_are_served(room):
    """Wait for several reports in turn, by when any task that is free to finish has done so."""
    for _ in range(5):
        answer = await room.run(room.three, "leaderboard", game="pig")
        while not (answer.response and answer.response.embeds):  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def store_daily_set(room, who, days_ago=0, finished=True):
    """Store a member's answers to a daily set, and enrol them if they are not on record."""
    ids = room.guild.id, who.id
    if not room.sql("SELECT 1 FROM members WHERE guild_id = ? AND user_id = ?", *ids):
        ((key,),) = room.sql("SELECT coalesce(max(position), 0) + 1 FROM members")
        room.sql("INSERT INTO members VALUES (?1, ?1, ?2, ?3, 'Puzzler')", key, *ids)
    moment = room.env.now() - timedelta(days_ago)
    room.sql(
        """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
           SELECT guild_id, ?, key, '[]', 3, ? FROM members WHERE guild_id = ? AND user_id = ?""",
        moment.date().isoformat(),
        int(moment.timestamp()) if finished else None,
        *ids,
    )
