import asyncio
import re
import signal
import sys
from collections import Counter

import aiohttp
import pytest

from demo import clock, simulation
from demo.stage import stage
from tests.known import ROOT
from tests.room import MINUTE, button, private, text

pytestmark = pytest.mark.usefixtures("no_waiting")


@pytest.fixture(autouse=True)
def _prompt_regulars(monkeypatch):
    monkeypatch.setattr("demo.regulars._CHANCE_TO_JOIN", 1)
    monkeypatch.setattr("demo.regulars._CHANCE_TO_CHOOSE", 1)


async def press(who, board, label):
    return await who.click(board, custom_id=button(board, label)["custom_id"])


async def tick_until(demo, board, words):
    for _ in range(MINUTE):
        if re.search(words, text(board)):
            return
        await clock.tick(demo)
    pytest.fail(text(board))


async def test_the_demo_serves_a_page_and_stops_cleanly():
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "demo", "--games=0", "--crowd", "--language=de", cwd=ROOT,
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


async def test_the_past_is_on_record_and_tomorrows_post_tells_of_it():
    async with stage(past_games=5) as demo:
        options = {"game": "daily", "period": "today"}
        today = text((await demo.one.slash(demo.channel, "leaderboard", **options)).response)
        assert len(re.findall(r"\d\. Regular", today)) == 5
        async with demo.bot.db.transaction() as conn:
            assert len(await demo.bot.games.select(conn, "ended_at NOT NULL")) == 5

        await demo.one.send(demo.channel, "Tomorrow")
        await clock.tick(demo)
        await clock.tick(demo)
        post = text(demo.latest_embed())
        assert "Champions" in post
        assert "4 days" in post
        assert f"{demo.env.now():%B %d, %H:%M}" == "February 01, 09:00"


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


async def test_one_visitor_has_a_game_night_that_ends_on_true_standings(seeds):
    async def next_table(who, finished):
        board = (await press(who, finished, "Play again")).response
        await tick_until(demo, board, "Players: 6 of")
        return board

    async def play_out(*visitors):
        """Hold at once in every round, as long as the table lasts. Returns its last board."""
        while "Final scores" not in text(board := demo.latest_embed()):
            for who in visitors:
                await press(who, board, "Hold")
            await clock.tick(demo)
        tables.append(text(board))
        return board

    seeds[:] = [bytes([number]) * 32 for number in range(3)]
    tables = []
    async with stage(past_games=0) as demo:
        one, latecomer = demo.one, demo.two
        board = (await one.slash(demo.channel, "pig table", goal=20)).response
        await tick_until(demo, board, "Players: 6 of")
        await press(one, board, "Start")
        assert "Play again" in private(await press(latecomer, board, "Roll"))
        first = await play_out(one)

        board = await next_table(one, first)
        board = (await press(latecomer, first, "Play again")).response
        await press(one, board, "Start")
        second = await play_out(one, latecomer)

        board = await next_table(latecomer, second)  # Who then walks off.
        board = (await press(one, second, "Play again")).response
        assert "first player" in private(await press(one, board, "Start"))
        await simulation.sweep(demo.env, after_seconds=2 * MINUTE)
        await tick_until(demo, board, "moved")  # A regular starts it, and the ping moves it down.
        question = (await press(latecomer, demo.latest_embed(), "Leave")).response
        await press(latecomer, question, "Confirm")
        third = await play_out(one)
        standings = private(await press(one, third, "Standings"))

    wins = Counter(name for one in tables for name in re.findall(r"🏆 \d+ · (.+)", one))
    games = Counter(name for one in tables for name in re.findall(r"(?:\d ·|🚪) (\w+ \w+)", one))
    rows = re.findall(r"\d\. (.+)\n(\d) wins? · (\d) games?", standings)
    assert (games["Member One"], games["Member Two"], len(games)) == (3, 2, 7)
    assert wins.total() >= 3
    assert sorted(rows) == sorted((name, str(wins[name]), str(games[name])) for name in wins)
    assert all(name in standings for name in games)


async def test_regulars_start_a_table_whose_opener_has_left():
    async with stage(past_games=0) as demo:
        board = (await demo.one.slash(demo.channel, "pig table")).response
        await clock.tick(demo)
        await press(demo.one, board, "Leave")
        await tick_until(demo, board, "ROUND 1")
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
        assert "Rolled" in board.content
