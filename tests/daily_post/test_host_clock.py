"""Sets and posts go by Discord's clock, in the real process."""

import shutil
import time
from datetime import UTC, datetime

import pytest

from bench.payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID
from tests.daily_post.posts import PLAY
from tests.known import DATA
from tests.loopback import running, until
from tests.puzzles.playing import WORSE
from tests.room import DAY, HOUR

ANN = FIRST_USER_ID


def posts(discord):
    return [one for one in discord.messages.values() if PLAY in str(one["components"])]


def set_discords_clock_to_noon(discord, days_ahead):
    discord.clock_ahead = days_ahead * DAY + 12 * HOUR - time.time() % DAY


def today(discord):
    return str(datetime.fromtimestamp(discord.now(), UTC).date())


async def play(discord, moves):
    screen = await discord.command(ANN, "daily")
    for label in moves:
        screen = await discord.press(ANN, await discord.press(ANN, screen, label), "Next")
    return screen


@pytest.mark.parametrize("days_ahead", [-365, 1])
async def test_a_wrong_host_clock_costs_no_set_streak_or_post(discord, tmp_path, sql, days_ahead):
    set_discords_clock_to_noon(discord, days_ahead)
    first_day = today(discord)
    async with running(discord, tmp_path):
        await discord.command(ANN, "dicemod daily", post=True)
        await play(discord, WORSE[:2])
    async with running(discord, tmp_path):
        assert "Streak: 1 day" in str(await play(discord, WORSE[2:]))
        assert len(posts(discord)) == 1
        discord.clock_ahead += 22 * HOUR
        assert "Streak: 2 days" in str(await play(discord, WORSE))
        await until(lambda: len(posts(discord)) == 2)
    assert "Yesterday's results" in str(posts(discord)[1])
    assert sql("SELECT day FROM puzzle_results") == [(first_day,), (today(discord),)]


async def test_days_that_format_3_took_from_a_clock_a_year_ahead_stop_nothing(discord, path, sql):
    shutil.copy(DATA / "format-3.sqlite", path)
    sql("DELETE FROM daily_posts")
    sql(
        """REPLACE INTO servers (guild_id, has_bot, timezone, earliest_day)
           VALUES (?, 1, 'UTC', date('now', '+1 year'))""",
        GUILD_ID,
    )
    sql(
        """INSERT INTO daily_posts
               (guild_id, channel_id, hour, active_day, sent_day, tried_day, tried_at, due_at)
           SELECT ?, ?, 9, day, day, day, at, at
           FROM (SELECT date('now', '+1 year') AS day, strftime('%s', 'now', '+1 year') AS at)""",
        GUILD_ID,
        CHANNEL_ID,
    )
    set_discords_clock_to_noon(discord, days_ahead=0)
    async with running(discord, path.parent):
        await until(lambda: sql("SELECT sent_day FROM daily_posts") == [(today(discord),)])
        assert posts(discord) == [], "today's was sent, under the wrong date"
        discord.clock_ahead += 22 * HOUR
        assert today(discord) in str(await discord.command(ANN, "daily"))
        await until(lambda: len(posts(discord)) == 1)
