"""Shorthand for the tests of the daily post."""

from datetime import timedelta

from tests.room import private

PLAY = "daily:play"


def posts(room, channel=None):
    """Return the daily posts in a channel, oldest first."""
    found = room.env.backend.messages[(channel or room.channel).id].values()
    return [one for one in found if PLAY in str(one.components)]


def last_post(room):
    """Return the latest message as discord.py has it, which must be a daily post."""
    message = room.channel.history(viewer=room.one)[-1]
    assert message.id == posts(room)[-1].id
    return message


def tries(room):
    """Return how often the bot has asked to post in the room's channel."""
    return len(room.requests("POST", f"/channels/{room.channel.id}/messages"))


async def set_daily(room, post=True, **options):
    return private(await room.run(room.admin, "dicemod daily", post=post, **options))


async def set_zone(room, zone):
    await room.run(room.admin, "dicemod timezone", zone=zone)
    await room.wait(5)


async def wait_until(room, hour, minute=0, days=0):
    """Let time pass until it is next that time in UTC, and then some more ``days``."""
    now = room.env.now()
    then = now.replace(hour=hour, minute=minute, second=0, microsecond=0)
    then += timedelta(days=days + (then <= now))
    await room.wait((then - now).total_seconds() + 0.5)


def finish(sql, guild_id, day, name="One", right=3, finished=True):
    """Store a member's set, as if they had played it on ``day``."""
    found = sql("SELECT key FROM members WHERE guild_id = ? AND name = ?", guild_id, name)
    ((key,),) = found or sql(
        """INSERT INTO members (key, guild_id, user_id, name)
           SELECT coalesce(max(position), 0) + 1, ?, count(*) + 1, ? FROM members RETURNING key""",
        guild_id,
        name,
    )
    sql(
        """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
           VALUES (?, ?, ?, '[]', ?, ?)""",
        guild_id, str(day), key, right, key if finished else None,
    )  # fmt: skip


def finish_today(room, name="One", right=3, **options):
    finish(room.sql, room.guild.id, room.env.now().date(), name, right, **options)
