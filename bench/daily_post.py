"""The daily post at its busiest: every server due at once, with last month's champions."""

import asyncio
import contextlib
import random
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from cogs.core.dates import Calendar
from cogs.core.db.database import Database
from demo import history

from .boards import Audit
from .delivery import Bystanders, Members, time_outs
from .figure import Figure
from .limited import Limited
from .loopback import Change
from .payloads import CHANNEL_ID, GUILD_ID, Place
from .players import Duellists, play_all, start_all
from .process import running

SERVERS = 2000

_GAMES = 200  # In each server, last month.
_PLAYERS = 10
_APART = 1000  # The keys of one server's members and the next's.
_ALL_WITHIN_SECONDS = 120
_PLAY_SECONDS = 60
_UNFELT_SECONDS = 3


async def daily_post(discord: Limited) -> AsyncIterator[Figure]:
    """2,000 servers due their month's first post in the same second, while others play."""
    members, places = Members(), discord.add_servers(SERVERS)
    bystanders = Bystanders(discord, members, typists=20, tables=6)
    duels = [Duellists(discord, members.some(2), Place(CHANNEL_ID - at)) for at in range(10)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pigpoker.db")
        await _write_last_month(path, places, members.some(_PLAYERS))
        async with running(discord, Path(folder)) as bot:
            await bystanders.before_restart()
            await bot.stop()
        async with running(discord, Path(folder)) as bot:
            await bot.until_idle()
            await start_all(duels)
            discord.answer_seconds.clear()
            await play_all(duels, seconds=5)
            before, discord.answer_seconds = discord.answer_seconds, []
            due_at = await asyncio.to_thread(_make_due, path, places)
            await asyncio.gather(bystanders.after_restart(gap=2), play_all(duels, _PLAY_SECONDS))
            for _ in range(_ALL_WITHIN_SECONDS):
                if len(_posts(discord)) >= SERVERS:
                    break
                await asyncio.sleep(1)
            await asyncio.sleep(_UNFELT_SECONDS)

    posts = _posts(discord)
    in_each = Counter(post.message["channel_id"] for post in posts)
    with_champions = sum("Champions" in str(post.message) for post in posts)
    last = max((post.at for post in posts), default=due_at) - due_at
    yield Figure("servers that got their post", len(in_each), at_least=SERVERS)
    yield Figure("  with champions", with_champions, at_least=SERVERS)
    yield Figure("  more than once", len(posts) - len(in_each), at_most=0)
    yield Figure("  the last of them after", last, "s", at_most=_ALL_WITHIN_SECONDS)
    yield Figure("429s", discord.statuses[429], at_most=0)
    answers = discord.answer_seconds
    yield Figure("moves meanwhile", len(answers), at_least=100)
    yield Figure("  the bot's time for one, median", 1000 * median(answers), "ms")
    yield Figure("  the same before the posts", 1000 * median(before), "ms")
    yield Figure("  slowest", 1000 * max(answers), "ms", at_most=250)
    slowest = max(Audit(bystanders.history).waits)
    yield Figure("others' old boards shrink within", slowest, "s", at_most=_UNFELT_SECONDS)
    for figure in time_outs(bystanders.tables):
        yield figure


def _posts(discord: Limited) -> list[Change]:
    return [one for one in discord.history if "puzzles are ready" in one.message["content"]]


async def _write_last_month(path: Path, places: Sequence[Place], players: list[int]) -> None:
    """Play a month of games in one server, add its daily sets up to today, and copy it to all."""
    today = datetime.now(UTC).date()
    this_month = today.replace(day=1)
    last_month = (this_month - timedelta(days=1)).replace(day=1)
    since, until = map(Calendar().start_of, (last_month, this_month))
    server = history.Server(GUILD_ID, [CHANNEL_ID], {one: f"player{one % 100}" for one in players})
    db = await Database.open(path)
    try:
        await history.play(db, server, _GAMES, since, until - 1)
    finally:
        await db.close()

    with contextlib.closing(sqlite3.connect(path)) as conn, conn:
        keys = [key for (key,) in conn.execute("SELECT key FROM members")]
        conn.executemany(
            """INSERT INTO puzzle_results
                   (guild_id, day, member, answers, right_answers, finished_at)
               VALUES (?, ?, ?, '[]', ?, ?)""",
            (
                (GUILD_ID, str(last_month + timedelta(days)), key, random.randint(0, 5), since)
                for days in range((today - last_month).days)
                for key in random.sample(keys, len(keys) // 2)
            ),
        )
        conn.execute("CREATE TEMP TABLE copies (copy, server)")
        servers = (place.guild_id for place in places)
        conn.executemany("INSERT INTO copies VALUES (?, ?)", enumerate(servers, start=1))
        changes = {"guild_id": "server"}
        for key in ("position", "key", "member", "opponent"):
            changes[key] = f"iif({key} = 0, 0, {key} + copy * {_APART})"  # 0 is the computer.
        for table in ("members", "results", "puzzle_results"):
            columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changes.get(column, column) for column in columns)
            conn.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}")


def _make_due(path: Path, places: Sequence[Place]) -> float:
    """Give each server a post that has never been sent and is due now. Returns that time."""
    with contextlib.closing(sqlite3.connect(path)) as conn, conn:
        conn.executemany(
            "INSERT INTO daily_posts (channel_id, guild_id, hour, due_at) VALUES (?, ?, 0, 0)",
            [(place.channel_id, place.guild_id) for place in places],
        )
    return time.time()
