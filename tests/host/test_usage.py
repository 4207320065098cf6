import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta

from bench.payloads import ELSEWHERE, FIRST_USER_ID
from cogs.host import usage
from tests.loopback import until

PUZZLES = """INSERT INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
             VALUES (3, '', ?, '', 0, ?)"""


async def test_one_line_for_each_day(discord, host, old, sql, monkeypatch):
    first = today = datetime.now(UTC).date()
    monkeypatch.setattr(usage, "_today", lambda: today)
    monkeypatch.setattr(usage, "LOOK_SECONDS", 0.01)
    async with host.running():
        await discord.command(FIRST_USER_ID, "pig start")
        await discord.command(FIRST_USER_ID, "pig start", ELSEWHERE)
        await discord.command(FIRST_USER_ID + 1, "pig start")
        for member, finished_at in ((9001, time.time()), (9002, None), (9003, 0)):
            await asyncio.to_thread(sql, PUZZLES, member, finished_at)
        logging.getLogger("anything").warning("Not counted")
        logging.getLogger("anything").error("Counted")
        for days in (1, 2):
            today = first + timedelta(days=days)
            await until(lambda: host.log.count("Use on") == days)  # noqa: B023
    assert [line.partition("Use on ")[2] for line in host.log.splitlines() if "Use on" in line] == [
        f"{first} (UTC): 3 server(s), 3 player(s), 3 game(s), 1 error(s).",
        f"{first + timedelta(days=1)} (UTC): 0 server(s), 0 player(s), 0 game(s), 0 error(s).",
    ]
