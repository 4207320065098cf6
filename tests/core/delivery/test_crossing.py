"""Requests that cross or wait on their way, against the real process."""

import asyncio
import contextlib
import sqlite3

import pytest

from bench.boards import Audit
from bench.loopback import Loopback, Route, custom_id
from bench.payloads import FIRST_USER_ID
from bench.players import Duellists, Typist, play_all, start_all
from tests.loopback import position, running, settled, until

ANN = FIRST_USER_ID


def hold_back(discord, pattern):
    """Keep the next matching request on its way. Awaiting the result lets it arrive."""
    arrived, released, applied = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def held(request):
        discord.answer(pattern, None)
        arrived.set()
        await released.wait()
        response = await Loopback.handle(discord, request)
        applied.set()
        return response

    async def release():
        released.set()
        await applied.wait()

    discord.answer(pattern, held)
    return arrived, release


async def lose_a_roll(discord, board):
    discord.fail("callback", 404, 10062)
    await discord.send(discord.press_event(ANN, board, "Roll"))


def roll_at(discord, board, move):
    """Return a press from a client that has seen the board get to ``move``."""
    event = discord.press_event(ANN, board, "Roll")
    event["data"]["custom_id"] = f"pig:roll:{position(board)[0]}:{move}"
    return event


async def test_a_later_answer_that_arrives_first_is_shown_again(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        board = await discord.command(ANN, "pig start", goal=100)
        arrived, release = hold_back(discord, "callback")
        await discord.send(roll_at(discord, board, 0))
        await arrived.wait()
        await discord.deliver(roll_at(discord, board, 1))
        await release()
        await settled(sql)
        await until(lambda: position(discord.messages[board["id"]])[1] == 2)


async def test_a_board_that_is_live_for_an_instant_shrinks_again(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        old = await discord.command(ANN, "pig start", goal=100)
        arrived, let_it_shrink = hold_back(discord, "@original")
        new = await discord.command(ANN, "pig show")
        await arrived.wait()
        # The lock makes both presses wait, and behind them the record that the old board shrank.
        with contextlib.closing(sqlite3.connect(tmp_path / "pigpoker.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            presses = [discord.deliver(roll_at(discord, one, 0)) for one in (old, new)]
            answered = asyncio.gather(*presses)
            await asyncio.sleep(0.1)
            await let_it_shrink()
            await asyncio.sleep(0.1)
        await answered
        await settled(sql)
        await until(lambda: "has moved" in discord.messages[old["id"]]["content"])
        assert position(discord.messages[new["id"]])[1] == 1


async def test_an_answer_waits_for_a_repair_that_is_on_its_way(discord, tmp_path, sql):
    patient = {"cogs.core.delivery.in_flight._LONGEST_WAIT_SECONDS": 60}
    async with running(discord, tmp_path, constants=patient):
        board = await discord.command(ANN, "pig start", goal=100)
        arrived, release = hold_back(discord, "@original")
        await lose_a_roll(discord, board)
        await arrived.wait()
        answer = await discord.send(roll_at(discord, board, 1))
        await until(lambda: sql("SELECT moves FROM games") == [("rr",)])
        await asyncio.sleep(0.1)
        assert not answer.done()
        await release()
        assert position(await answer)[1] == 2


async def test_an_edit_that_discord_py_would_send_again_is_dropped_once_outdated(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        board = await discord.command(ANN, "pig start", goal=100)
        await settled(sql)
    hasty = {"cogs.core.delivery.in_flight._LONGEST_WAIT_SECONDS": 0}
    async with running(discord, tmp_path, constants=hasty):  # It has no token for the board.
        discord.fail("/channels/", 502)
        await lose_a_roll(discord, board)
        await until(lambda: discord.times_of("/channels/"))
        await discord.deliver(roll_at(discord, board, 1))
        await settled(sql)
    assert len(discord.times_of("/channels/")) == 1
    assert position(discord.messages[board["id"]])[1] == 2


async def test_an_old_board_that_is_pressed_while_it_shrinks_ends_up_right(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        old = await discord.command(ANN, "pig start", goal=100)
        await settled(sql)
        arrived, release = hold_back(discord, "@original")
        await discord.command(ANN, "pig show")
        await arrived.wait()
        pressed, release_answer = hold_back(discord, "callback")
        await discord.send(discord.press_event(ANN, old, "Roll"))
        await pressed.wait()
        latest = await discord.command(ANN, "pig show")
        await release()
        await asyncio.sleep(0.1)
        await release_answer()  # This puts the buttons back on it.
        await settled(sql)
    assert [one for one in discord.messages.values() if custom_id(one, "Roll")] == [latest]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_busy_channel_gets_no_429_and_no_edit_goes_backwards(
    limited, tmp_path, sql, restart
):
    typists = [Typist(limited, ANN + at, pause=(0.2, 0.4)) for at in range(8)]
    duels = [
        Duellists(limited, [ANN + 10 + at, ANN + 20 + at], pause=(0.1, 0.3)) for at in range(6)
    ]

    async def play():
        await play_all([*typists, *duels], seconds=1.2)
        await settled(sql)

    async with running(limited, tmp_path):
        await start_all([*typists, *duels])
        await (settled(sql) if restart else play())
    if restart:
        async with running(limited, tmp_path):
            await play()
    audit = Audit(limited.history)
    assert (limited.statuses[429], audit.wrong_since) == (0, {})
    assert [step for step in audit.steps_back if step.route is not Route.ANSWER] == []
    assert set(audit.edits_once_old.values()) == {1}
