import asyncio
import re
import signal
import sys

import aiohttp

from demo.stage import stage
from tests.known import ROOT
from tests.room import text


async def test_the_demo_serves_a_page_and_stops_cleanly():
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "demo", cwd=ROOT, stdout=asyncio.subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),  # As in a background job.
    )  # fmt: skip
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 120)
        (address,) = re.findall(r"http://127\.0\.0\.1:\S+", welcome.decode())
        async with aiohttp.ClientSession() as browser, browser.get(address) as page:
            assert "Viewing as" in await page.text()
    finally:
        demo.terminate()
        status = await asyncio.wait_for(demo.wait(), 60)
    assert status == 0


async def test_the_demo_has_history_and_shows_names():
    async with stage() as (env, channel, one, _, moderator, _):
        assert "Players: 7" in text((await moderator.slash(channel, "stats")).response)
        assert "Nobody" not in text(
            (await one.slash(channel, "leaderboard", game="poker")).response
        )
        await one.slash(channel, "pig start")
        async with env.preview(channel, viewers=[one]) as preview:
            assert "@Member One" in repr(await preview.snapshot())
