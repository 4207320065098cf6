"""People play slowly through outages of every kind, and nobody loses on time unfairly."""

import contextlib
import random
import sqlite3
from collections import Counter

import discord
import pytest

from cogs.core.db.sql import query
from demo import simulation
from tests.requests import load
from tests.room import HOUR, MINUTE

LAST_CALL = {"live": 3 * MINUTE, "day": 3 * HOUR}


async def gateway(room, seconds):
    room.dispatch("shard_disconnect", 0)
    await simulation.sweep(room.env, seconds, is_silent=True)
    room.dispatch("shard_resumed", 0)


async def silent_gateway(room, _seconds):
    """discord.py notices after a minute, and may have resumed before the next sweep."""
    await room.wait(MINUTE, is_silent=True)
    room.dispatch("shard_disconnect", 0)
    room.dispatch("shard_resumed", 0)


async def api(room, seconds):
    """SimCord has no HTTP, so this tells the bot what a response would have."""
    room.env.inject_error("*", "/*", status=503, times=None)
    with room.env._bot_scope():
        room.env.bot.api.note_outcome(worked=False)
    await simulation.sweep(room.env, seconds)
    room.env.backend.faults.clear()


async def database(room, seconds):
    async with room.env.bot.db.transaction() as conn:
        await query(conn, "PRAGMA busy_timeout = 0")
    with contextlib.closing(sqlite3.connect(room.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await simulation.sweep(room.env, seconds)


async def restart(room, seconds):
    await room.restart(downtime=seconds)


def now(room):
    return room.env.now().timestamp()


async def play_a_little(room, chance, people):
    one, two = chance.sample(people, 2)
    pace = chance.choice(["live", "live", "day"])
    asked = await room.run(one, "pig challenge", chance.randbytes(32), opponent=two, pace=pace)
    if not asked.response.ephemeral:
        await room.press(two, asked.response, "Accept")
    await room.run(chance.choice(people), "pig roll")


def last_calls(room, game):
    """Return when the loser was told to move soon in ``game``."""
    loser = game.player(game.forfeit).user_id
    return [
        discord.utils.snowflake_time(message.id).timestamp()
        for message in room.messages()
        if message.mention_user_ids == [loser]
        and "move soon" in message.content
        and message.content.endswith(f"/{game.display.board}")
    ]


@pytest.mark.parametrize("seed", range(1))  # Raise it for a longer search.
async def test_nobody_loses_on_time_without_a_last_call_and_all_of_its_time(room, caplog, seed):
    chance, outages, kinds = random.Random(seed), [], Counter()
    people = [room.member(f"P{number}") for number in range(6)]
    for _ in range(60):
        await play_a_little(room, chance, people)
        await room.wait(chance.choice([20, 100, 170, 440, 7 * HOUR]))
        trouble, began = chance.choice([gateway, silent_gateway, api, database, restart]), now(room)
        await trouble(room, chance.choice([8, 40, 5 * MINUTE, 9 * HOUR]))
        outages.append((began, now(room) - (trouble is restart)))
        kinds[trouble] += 1
        await room.wait(2, longest_hop=1)
    assert {record.name for record in caplog.records if record.levelname == "ERROR"} <= {
        "cogs.core.db.database"
    }
    caplog.clear()

    lost_on_time = Counter()
    assert room.sql("SELECT id FROM games WHERE ending = 'expired' AND forfeit ISNULL") == []
    for (game_id,) in room.sql("SELECT id FROM games WHERE ending = 'expired'"):
        game = await load(room.env.bot.games, game_id)
        called_at = max(last_calls(room, game))
        since_then = [end - start for start, end in outages if called_at < end <= game.ended_at + 1]
        assert max(since_then, default=0) <= MINUTE + 1
        assert game.ended_at + 1 - called_at - sum(since_then) >= LAST_CALL[game.pace]
        lost_on_time[game.pace] += 1
    assert min(kinds.values()) > 5
    assert min(lost_on_time["live"], lost_on_time["day"]) >= 3, lost_on_time
