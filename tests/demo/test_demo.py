import asyncio
import re
import signal
import sys

import aiohttp
import pytest

from demo import clock
from demo.stage import stage
from tests.known import ROOT
from tests.room import MINUTE, button, text


async def press(who, board, label):
    return await who.click(board, custom_id=button(board, label)["custom_id"])


async def tick_until(demo, board, words):
    for _ in range(10 * MINUTE):
        if re.search(words, text(board)):
            return
        await clock.tick(demo)
    pytest.fail(text(board))


async def test_the_demo_serves_a_page_and_stops_cleanly():
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "demo", "--games=3", "--crowd", "--language=de", cwd=ROOT,
        stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),  # As in a background job.
    )  # fmt: skip
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 120)
        (address,) = re.findall(r"http://127\.0\.0\.1:\S+", welcome.decode())
        async with aiohttp.ClientSession() as browser, browser.get(address) as page:
            assert "Viewing as" in await page.text()
    finally:
        demo.terminate()
        _, errors = await asyncio.wait_for(demo.communicate(), 60)
    assert (demo.returncode, errors) == (0, b"")


async def test_the_history_is_of_this_month():
    async with stage(past_games=10) as demo:
        stats = (await demo.moderator.slash(demo.channel, "stats", period="month")).response
        assert sum(map(int, re.findall(r"(\d+) started", text(stats)))) == 10


async def test_each_member_reads_private_replies_in_their_own_language():
    async with stage(past_games=0) as demo:
        await demo.speak("de")
        board = (await demo.two.slash(demo.channel, "pig start")).response
        german, english = [
            (await press(who, board, "Regeln")).response for who in (demo.one, demo.two)
        ]
        assert "Punkte" in text(german)
        assert "Hold banks" in text(english)


async def test_a_crowd_fills_a_table_with_names_of_full_length():
    async with stage(past_games=0, crowd=True) as demo:
        board = (await demo.one.slash(demo.channel, "pig table")).response
        await tick_until(demo, board, "20 of 20")
        assert {len(who.name) for who in demo.regulars} == {32}


async def test_the_page_shows_names_and_drawn_dice():
    async with stage(past_games=0) as demo:
        await demo.one.slash(demo.channel, "poker challenge", opponent=demo.computer)
        assets = demo.dice_pictures()
        async with demo.env.preview(demo.channel, viewers=[demo.one], assets=assets) as preview:
            page = await preview.snapshot()
    (board,) = page["messages"].values()
    assert "Member One" in repr(board["embeds"])
    assert any(one["filename"].startswith("die_") for one in page["assets"].values())


async def test_regulars_play_a_table_to_its_end_and_the_next_without_the_visitor():
    async with stage(past_games=0) as demo:
        board = (await demo.one.slash(demo.channel, "pig table", goal=20)).response
        await tick_until(demo, board, "Players: 6 of")
        await press(demo.one, board, "Start")
        await tick_until(demo, board, "Final scores")  # Only the timer moves for the visitor.
        assert re.search("wins|share the win", board.content)

        board = (await press(demo.one, board, "Play again")).response
        await tick_until(demo, board, "Players: [2-6] of")
        await press(demo.one, board, "Leave")
        await tick_until(demo, board, "Final scores")
        assert "Member One" not in text(board)


async def test_a_press_counts_though_it_comes_during_a_tick_and_from_an_earlier_page(monkeypatch):
    ticking = asyncio.Event()

    async def slow_tick(demo):
        advancing = asyncio.create_task(demo.env.advance_time(1))
        await asyncio.sleep(0)
        ticking.set()
        await advancing

    monkeypatch.setattr(clock, "tick", slow_tick)
    async with stage(past_games=0) as demo:
        board = (await demo.one.slash(demo.channel, "pig start")).response
        async with demo.env.preview(demo.channel, viewers=[demo.one]) as preview:
            page = await preview.snapshot()
            roll = page["messages"][str(board.id)]["components"][0]["components"][0]
            running = asyncio.create_task(clock.run(demo, preview))
            await ticking.wait()
            click = {
                "protocol_version": 3,
                "sequence": 1,
                "request_id": "roll",
                "generation": page["context"]["generation"],
                "bot_generation": page["botGeneration"],
                "published_revision": page["publishedRevision"],
                "kind": "click",
                "target_id": board.id,
                "control_key": roll["control_key"],
            }
            await preview._action(page["context"]["id"], click)
        await running
        assert "rolled" in board.content
