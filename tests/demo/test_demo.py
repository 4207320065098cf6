import asyncio
import re
import signal
import sys

import aiohttp
import pytest
import simcord

from demo import clock, simulation
from demo.stage import stage
from tests.known import ROOT
from tests.room import MINUTE, button, private, text


async def press(who, board, label):
    return await who.click(board, custom_id=button(board, label)["custom_id"])


def latest_board(demo):
    messages = demo.env.backend.messages[demo.channel.id].values()
    return simcord.ResponseMessage(demo.env, [one for one in messages if one.embeds][-1])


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


async def test_one_visitor_has_a_game_night_that_ends_on_true_standings(seeds):
    async def next_table(who, finished):
        board = (await press(who, finished, "Play again")).response
        await tick_until(demo, board, "Players: 6 of")
        return board

    async def play_out(*visitors):
        """Hold at once in every round, as long as the table lasts. Returns its last board."""
        while "Final scores" not in text(board := latest_board(demo)):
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
        join = button(board, "Join")["custom_id"]
        await press(one, board, "Start")
        assert "Play again" in private(await press(latecomer, board, "Roll")), join
        first = await play_out(one)

        board = await next_table(one, first)
        assert "seated" in private(await press(latecomer, first, "Play again"))
        await press(one, board, "Start")
        second = await play_out(one, latecomer)

        board = await next_table(latecomer, second)  # Who then walks off.
        await press(one, second, "Play again")
        assert "first player" in private(await press(one, board, "Start"))
        await simulation.sweep(demo.env, after_seconds=2 * MINUTE)
        await tick_until(demo, board, "moved")  # A regular starts it, and the ping moves it down.
        await press(latecomer, (await press(latecomer, latest_board(demo), "Leave")).response, "Confirm")
        third = await play_out(one)
        standings = private(await press(one, third, "Standings"))

    print(*tables, standings, sep="\n\n")
    assert 0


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
