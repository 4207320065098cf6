import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta

from bench.payloads import ELSEWHERE, FIRST_USER_ID
from cogs.core.clock import Clock
from cogs.host import usage
from tests.loopback import running, until

PUZZLES = """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
             VALUES (?, '', ?, '', 0, ?)"""


async def test_one_line_for_each_day(discord, host, old, sql, monkeypatch):
    first = today = datetime.now(UTC).date()
    monkeypatch.setattr(Clock, "utc_day", lambda _clock: today)
    monkeypatch.setattr(usage, "LOOK_SECONDS", 0.01)
    async with host.running():
        await discord.command(FIRST_USER_ID, "pig start")
        await discord.command(FIRST_USER_ID, "pig start", ELSEWHERE)
        await discord.command(FIRST_USER_ID + 1, "pig start")
        for member, finished_at in ((9001, time.time()), (9002, None), (9003, 0)):
            await asyncio.to_thread(sql, PUZZLES, 3, member, finished_at)
        logging.getLogger("anything").warning("Not counted")
        logging.getLogger("anything").error("Counted")
        for days in (1, 2):
            today = first + timedelta(days=days)
            await until(lambda: host.log.count("Use on") == days)  # noqa: B023
    assert [line.partition("Use on ")[2] for line in host.log.splitlines() if "Use on" in line] == [
        f"{first} (UTC): 3 server(s), 3 player(s), 3 game(s), 1 error(s).",
        f"{first + timedelta(days=1)} (UTC): 0 server(s), 0 player(s), 0 game(s), 0 error(s).",
    ]


async def test_the_day_is_discords_and_a_dm_is_no_server(discord, tmp_path, sql):
    day = datetime.now(UTC).date() - timedelta(days=365)
    noon = datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp()
    discord.clock_ahead = noon - time.time()
    async with running(discord, tmp_path, constants={"cogs.host.usage.LOOK_SECONDS": 0.01}) as bot:
        await discord.command(FIRST_USER_ID, "pig start")
        for dm, member in ((-7, 9001), (-7, 9002), (-8, 9003)):
            await asyncio.to_thread(sql, PUZZLES, dm, member, noon)
        discord.clock_ahead += 86400
        await discord.command(FIRST_USER_ID, "help")  # Discord's answer to it tells the time.
        await until(lambda: "Use on" in bot.log)
    assert f"Use on {day} (UTC): 1 server(s) and 2 DM(s), 4 player(s), 1 game(s), 0 err" in bot.log
