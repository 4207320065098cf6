import asyncio
import contextlib
import os
import re
import signal
import sys
from collections import Counter

import aiohttp
import pytest

from cogs.core.ui.dice_emoji import PICTURES
from demo import clock, page, simulation
from demo.stage import stage
from tests.known import COUNTING_SEED, ROOT
from tests.room import MINUTE, button, labels, private, text

quick = pytest.mark.usefixtures("no_waiting")


@pytest.fixture(autouse=True)
def _prompt_regulars(monkeypatch):
    monkeypatch.setattr("demo.regulars._CHANCE_TO_JOIN", 1)
    monkeypatch.setattr("demo.regulars._CHANCE_TO_CHOOSE", 1)
    monkeypatch.setattr("demo.regulars._SECONDS_TO_ACCEPT", 3)


async def press(who, board, label):
    return await who.click(board, custom_id=button(board, label)["custom_id"])


async def tick_until(demo, board, words):
    for _ in range(MINUTE):
        if re.search(words, text(board)):
            return
        await clock.tick(demo)
    pytest.fail(text(board))


@contextlib.asynccontextmanager
async def started(*flags, temporary_files):
    """Yield the demo as a process, and the link that it printed."""
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "demo", "--games=0", *flags, cwd=ROOT,
        env=os.environ | {"TMPDIR": str(temporary_files)},
        stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),  # As in a background job.
    )  # fmt: skip
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 120)
        (address,) = re.findall(r"http://127\.0\.0\.1:\S+", welcome.decode())
        yield demo, address
    finally:
        with contextlib.suppress(ProcessLookupError):
            demo.kill()
        await demo.wait()


@pytest.mark.parametrize("flags", [["--crowd", "--language=de"], ["--dm"]])
async def test_the_demo_serves_a_page_and_stops_cleanly(flags, tmp_path):
    async with started(*flags, temporary_files=tmp_path) as (demo, address):
        async with aiohttp.ClientSession() as browser, browser.get(address) as reply:
            assert "Viewing as" in await reply.text()
        demo.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(demo.communicate(), 60)
    assert (demo.returncode, errors) == (0, b"")


async def test_more_signals_do_not_cut_the_demos_closing_short(tmp_path):
    """``make`` passes on a SIGTERM that the demo has had already."""
    async with started(temporary_files=tmp_path) as (demo, _), asyncio.timeout(60):
        assert list(tmp_path.iterdir())
        for _ in range(20):
            with contextlib.suppress(ProcessLookupError):
                demo.terminate()
            await asyncio.sleep(0.001)
        await demo.wait()
        assert not list(tmp_path.iterdir())


@quick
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


@quick
async def test_each_member_reads_private_replies_in_their_own_language():
    async with stage(past_games=0, language="de") as demo:
        board = (await demo.two.slash(demo.channel, "pig start")).response
        german, english = [
            (await press(who, board, "Regeln")).response for who in (demo.one, demo.two)
        ]
        assert "Punkte" in text(german)
        assert "Hold banks" in text(english)


@quick
async def test_a_crowd_fills_a_table_with_names_of_full_length():
    async with stage(past_games=0, crowd=True) as demo:
        board = (await demo.one.slash(demo.channel, "pig table")).response
        await tick_until(demo, board, "20 of 20")
        assert {len(who.name) for who in demo.regulars} == {32}


@quick
async def test_the_page_gets_a_die_also_when_the_board_has_moved_on(seeds):
    seeds.append(COUNTING_SEED)
    async with stage(past_games=0) as demo:
        board = (await demo.one.slash(demo.channel, "pig start")).response
        await press(demo.one, board, "Roll")
        assets = demo.dice_pictures()
        async with demo.env.preview(demo.channel, viewers=[demo.one], assets=assets) as preview:
            page.serve_dice_at_once(preview)
            shown = await preview.snapshot()
            (die,) = (key for key, one in shown["assets"].items() if "die_" in one["filename"])
            await press(demo.one, board, "Hold")
            await press(demo.one, board, "Roll")
            await preview.refresh()
            _, picture, _ = await preview._prepare_asset(shown["context"]["id"], die)
    assert picture == (PICTURES / "die_four.png").read_bytes()


@quick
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


@quick
async def test_regulars_start_a_table_whose_opener_has_left():
    async with stage(past_games=0) as demo:
        board = (await demo.one.slash(demo.channel, "pig table")).response
        await clock.tick(demo)
        await press(demo.one, board, "Leave")
        await tick_until(demo, board, "ROUND 1")
        assert "Member One" not in text(board)


@quick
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
            shown = await preview.snapshot()
            roll = shown["messages"][str(board.id)]["components"][0]["components"][0]
            running = asyncio.create_task(clock.run(demo, preview))
            await ticking.wait()
            click = {
                "protocol_version": 3,
                "sequence": 1,
                "request_id": "roll",
                "generation": shown["context"]["generation"],
                "bot_generation": shown["botGeneration"],
                "published_revision": shown["publishedRevision"],
                "kind": "click",
                "target_id": board.id,
                "control_key": roll["control_key"],
            }
            await preview._action(shown["context"]["id"], click)
        await running
        assert "Rolled" in board.content


@quick
@pytest.mark.parametrize(("game", "move"), [("Pig duel", "Roll"), ("Dice poker", "Keep all")])
async def test_from_the_welcome_one_visitor_finds_an_opponent_and_a_rematch(game, move):
    async with stage(past_games=0) as demo:
        board = (await press(demo.one, demo.welcome, game)).response
        await clock.tick(demo)
        assert labels(board)[-1] == ["Play the computer"]
        while labels(board)[-1] != ["Rematch"]:
            await tick_until(demo, board, "Member One, your turn|Head to head")
            if "your turn" in text(board):
                await press(demo.one, board, move)
        assert "Regular" in text(board)
        rematch = (await press(demo.one, board, "Rematch")).response
        await tick_until(demo, rematch, "Seal")


async def test_a_week_passes_with_games_live_and_the_real_pauses_between_requests():
    async with stage(past_games=0) as demo:
        demo.env.settle_timeout = 10
        for _ in range(7):
            for game in ("Solo Pig", "Pig duel", "Pig table"):
                await press(demo.one, demo.welcome, game)
            await demo.one.send(demo.channel, "tomorrow")
            await clock.tick(demo)
        await clock.tick(demo)
        posts = [one for one in demo.channel.history() if "daily" in str(one.components)]
        assert f"{demo.env.now():%B %d}" == "February 07"
        assert len(posts) == 1 + 7, "the welcome, and each day's post"


@quick
async def test_the_bots_dm_has_the_menu_a_duel_with_the_computer_and_a_tomorrow():
    async with stage(past_games=0) as demo:
        me = demo.one.user
        board = (await press(me, (await me.slash("play")).response, "Pig duel")).response
        assert "0 · Computer" in text(board)
        await me.send_dm("tomorrow")
        for _ in range(3):
            await clock.tick(demo)
        assert f"{demo.env.now():%B %d}" == "February 01"
