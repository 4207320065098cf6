import asyncio
import contextlib
import random
import sqlite3
import time

from bench.loopback import Loopback
from bench.payloads import EPHEMERAL, FIRST_USER_ID
from bench.tables import Table
from cogs.core.ui.dice_emoji import PICTURES
from tests.loopback import position, running, settled, until

ANN, BOB, CAT = range(FIRST_USER_ID, FIRST_USER_ID + 3)


async def started(discord, sql, players):
    """Return a table whose time runs out only when a test says so."""
    # The upload follows the first pass, which restarts every timer, and changes how dice look.
    await until(lambda: len(discord.emoji) == len(list(PICTURES.iterdir())))
    table = Table(discord, players)
    await table.start()
    sql("UPDATE games SET deadline = deadline + 600")
    await settled(sql)
    return table


def moves(sql):
    return sql("SELECT moves FROM games")[0][0].split()


async def test_twenty_presses_at_once_throw_one_die_and_the_newest_board_stays(
    discord, tmp_path, sql
):
    held = []

    async def hold_back(request):
        reply = asyncio.Future()
        held.append((request, (await request.json())["data"], reply))
        return await reply

    async with running(discord, tmp_path):
        table = await started(discord, sql, range(ANN, ANN + 20))
        discord.answer("callback", hold_back)
        presses = asyncio.create_task(table.press("Roll", table.players))
        await until(lambda: len(held) == 20)
        assert sorted(position(board)[1] for _, board, _ in held) == [0] * 19 + [1]

        # The worst case: the newest board is the first to be applied, and the last to be confirmed.
        random.shuffle(held)
        held.sort(key=lambda one: position(one[1]), reverse=True)
        applied = [(await Loopback.handle(discord, request), reply) for request, _, reply in held]
        assert position(table.board)[1] == 0
        for response, reply in reversed(applied):
            reply.set_result(response)
            await asyncio.sleep(0.01)
        await presses
        await settled(sql)
    assert position(table.board)[1] == 1
    assert sorted(moves(sql)) == sorted(f"{seat}r" for seat in range(1, 21))


async def test_a_press_that_the_timer_finds_on_its_way_counts_once(discord, tmp_path, path, sql):
    async with running(discord, tmp_path):
        table = await started(discord, sql, [ANN, BOB])
        await table.press("Roll", [ANN])
        # The lock lines them up: the sweep finds the table due, and the press is right behind it.
        with contextlib.closing(sqlite3.connect(path)) as conn, conn:
            conn.execute("UPDATE games SET deadline = ?", (time.time(),))
            await asyncio.sleep(1.1)
            answer = await discord.send(discord.press_event(BOB, table.board, "Roll"))
            await asyncio.sleep(0.1)
        await answer
        await settled(sql)
    assert moves(sql) in (["1r", "2r"], ["1r", "t"])
    assert position(table.board)[1] == 1


async def test_a_press_just_behind_the_timer_is_no_choice_in_the_next_round(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        table = await started(discord, sql, [ANN, BOB])
        board = table.board
        sql("UPDATE games SET deadline = ?", time.time())
        await until(lambda: moves(sql))
        assert position(await discord.press(BOB, board, "Roll"))[1] == 1
    assert moves(sql) == ["t"]


async def test_kill_9_between_choices_keeps_those_made(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        table = await started(discord, sql, [ANN, BOB, CAT])
        await table.press("Hold", [ANN])
        await table.press("Roll", [BOB])
    async with running(discord, tmp_path):
        await table.press("Roll", [CAT])
        await settled(sql)
    assert [move[-1] for move in moves(sql)] == ["h", "r", "r"]
    assert position(table.board)[1] == 1


async def test_no_public_message_gives_a_choice_away(discord, tmp_path, sql):
    async def public_messages_after(choice):
        sql("UPDATE games SET moves = ''")
        await choice
        await settled(sql)
        assert len(moves(sql)) == 1
        return [one for one in discord.messages.values() if not one["flags"] & EPHEMERAL]

    async with running(discord, tmp_path):
        table = await started(discord, sql, [ANN, BOB])
        before = table.board
        after = await public_messages_after(table.press("Roll", [ANN]))
        assert after == [table.board] != [before]
        assert await public_messages_after(table.press("Hold", [ANN])) == after
        assert await public_messages_after(discord.command(ANN, "pig roll")) == after
        assert await public_messages_after(discord.command(ANN, "pig hold")) == after
