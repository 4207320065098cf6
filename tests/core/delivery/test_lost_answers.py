"""Discord refuses an answer, loses it, or takes it and does not say so."""

import pytest

from bench.loopback import Route
from bench.payloads import FIRST_USER_ID
from tests.loopback import RESET, position, running, settled, until

ANN, BOB = FIRST_USER_ID, FIRST_USER_ID + 1
LOSSES = [(404, 10062), (RESET, 0)]


def sent_as_bot(discord):
    return [change.message for change in discord.history if change.route is Route.BY_ID]


async def test_an_answer_that_is_sent_again_is_no_second_move(discord, tmp_path, sql):
    async with running(discord, tmp_path) as bot:
        board = await discord.command(ANN, "pig start", goal=100)
        for status, after_acting in ((502, False), (429, False), (502, True)):
            discord.fail("callback", status, after_acting=after_acting)
            board = await discord.press(ANN, board, "Roll")
        await settled(sql)
    assert position(discord.messages[board["id"]])[1] == 3
    assert sql("SELECT moves FROM games") == [("rrr",)]
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_move_is_repainted_and_its_ping_sent(discord, tmp_path, sql, loss):
    async with running(discord, tmp_path) as bot:
        board = await discord.press(BOB, await discord.command(ANN, "poker challenge"), "Accept")
        await settled(sql)
        sql("UPDATE games SET acted_at = '[]'")  # Bob has looked away.
        discord.fail("callback", *loss)
        await discord.send(discord.press_event(ANN, board, "Keep all"))
        await until(lambda: sent_as_bot(discord))
        await settled(sql)
    (ping,), repainted = sent_as_bot(discord), discord.messages[board["id"]]
    assert position(repainted, "Keep all")[1] == position(board, "Keep all")[1] + 1
    assert f"<@{BOB}>" in ping["content"]
    assert board["id"] in ping["content"]
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_new_board_is_posted_to_the_channel(discord, tmp_path, sql, loss):
    async with running(discord, tmp_path):
        discord.fail("callback", *loss)
        await discord.send(discord.command_event(ANN, "pig start"))
        await settled(sql)
        (board,) = discord.messages.values()
        assert sql("SELECT board FROM games") == [(int(board["id"]),)]
        assert position(await discord.press(ANN, board, "Roll"))[1] == 1


@pytest.mark.parametrize("status", [502, RESET])
async def test_a_new_board_that_did_arrive_is_not_posted_twice(discord, tmp_path, sql, status):
    async with running(discord, tmp_path):
        discord.fail("callback", status, after_acting=True)
        board = await discord.command(ANN, "pig start")
        await settled(sql)
    assert list(discord.messages) == [board["id"]]
    assert sql("SELECT board FROM games") == [(int(board["id"]),)]
