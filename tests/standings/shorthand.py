"""Shorthand for storing results directly, and for reading leaderboards and profiles."""

import contextlib
import re
import sqlite3

from cogs.core.db.results import FACE_COLUMNS
from tests.room import plain


def listed(board):
    """Return everyone whom a leaderboard lists, each as their place or None, name and figures."""
    others = board.embeds[0].description.partition("📍")[0]
    found = re.findall(r"\*\*(?:(\d+)\. )?(.+)\*\*\n(.+)", others)
    return [(int(place) if place else None, name, figures) for place, name, figures in found]


def block(profile, title):
    """Return the lines of the part of a profile that has that heading, or none."""
    parts = plain(profile.embeds[0].description).split("\n\u200b\n")
    found = [part for part in parts if re.match(rf"\S+ {title}( ·|\n)", part)]
    return found[0].splitlines() if found else []


def store_results(room, games):
    """Store rows of `results`. What one leaves out is as in the first member's solo game to 50."""
    usual = {
        "guild_id": room.guild.id, "channel_id": room.channel.id, "started_at": 0, "ended_at": 0,
        "ending_number": 0, "kind": "pig", "goal": 50, "seat": 1, "member": 1, "turns": 5,
        "status": "finished", **dict.fromkeys(FACE_COLUMNS, 0),
    }  # fmt: skip
    rows = [usual | game for game in games]
    marks = ", ".join(f":{column}" for column in rows[0])
    with contextlib.closing(sqlite3.connect(room.path)) as conn, conn:
        conn.executemany(f"INSERT INTO results ({', '.join(rows[0])}) VALUES ({marks})", rows)


def store_result(room, **columns):
    store_results(room, [columns])


def store_set(room, member, day, right, is_finished=True):
    """Store a member's daily set. When it was finished is a day that no period should go by."""
    room.sql(
        """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
           VALUES (?, ?, ?, '', ?, ?)""",
        room.guild.id, day.isoformat(), member, right, 1 if is_finished else None,
    )  # fmt: skip


async def set_zone(room, zone):
    await room.env.bot.servers.set_timezone(room.guild.id, zone, int(room.env.now().timestamp()))
