import pytest

from tests.known import seed_for
from tests.room import button, labels, text

MINUTE, DAY = 60, 24 * 60 * 60
EDITS = ("PATCH", r"^/channels/\d+/messages/")


def live(room):
    return room.sql("SELECT count(*) FROM games WHERE ending IS NULL")[0][0]


async def test_a_challenge_expires_after_five_minutes(room):
    board = await room.show(room.one, "poker challenge", opponent=room.two)
    await room.env.advance_time(5 * MINUTE - 5)
    assert labels(board)
    await room.env.advance_time(20)
    assert "Expired" in text(board)
    assert not labels(board)
    assert room.sql("SELECT count(*) FROM results") == [(0,)]


@pytest.mark.parametrize(("moves", "staller", "winner"), [(0, "one", "two"), (1, "two", "one")])
async def test_stalling_for_ten_minutes_is_a_loss(room, moves, staller, winner):
    staller, winner = getattr(room, staller), getattr(room, winner)
    board = await room.poker()
    if moves:
        await room.wait(9 * MINUTE)
        await room.press(room.one, board, "Keep all")
    await room.wait(9 * MINUTE)
    await room.press(staller, board, 0)  # Marking a die buys no time.
    await room.wait(MINUTE + 1)
    assert f"{winner.mention} wins" in text(board)
    assert f"{staller.mention} ran out of time" in text(board)
    assert labels(board) == [["Rematch", "Review"]]
    assert "people: 0 wins, 1 loss" in text(await room.show(staller, "profile"))


async def test_pig_expires_a_day_after_its_last_move_long_after_the_token_lapsed(room):
    board = await room.show(room.one, "pig start", seed_for(6))
    await room.wait(DAY - MINUTE)
    await room.press(room.one, board, "Roll")
    await room.wait(DAY - MINUTE)
    assert live(room) == 1
    await room.wait(2 * MINUTE)
    assert "Expired" in text(board)
    assert "It counts as 4 turns" in text(board)
    assert "already" not in text(await room.show(room.one, "pig start"))


async def test_every_copy_of_the_board_says_so(room):
    boards = [await room.poker(), await room.show(room.two, "poker show")]
    await room.wait(11 * MINUTE)
    assert all("ran out of time" in text(board) for board in boards)


async def test_downtime_moves_deadlines_on_by_as_long(room):
    board = await room.poker()
    await room.wait(4 * MINUTE)
    await room.restart(downtime=DAY)
    await room.wait(5 * MINUTE + 50)
    assert live(room) == 1
    await room.wait(20)
    assert "ran out of time" in text(board)


async def test_time_disconnected_does_not_count(room):
    await room.poker()
    await room.wait(4 * MINUTE)
    room.env.bot.dispatch("shard_disconnect", 0)
    await room.wait(30 * MINUTE)
    room.env.bot.dispatch("shard_resumed", 0)
    await room.wait(10)
    await room.wait(5 * MINUTE + 50)
    assert live(room) == 1
    await room.wait(20)
    assert live(room) == 0


async def test_a_deleted_board_does_not_block_an_expiry(room):
    await room.mod.delete(await room.poker())
    other = await room.show(room.three, "poker challenge")
    await room.wait(11 * MINUTE)
    assert live(room) == 0
    assert "Expired" in text(other)


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 50083)])
async def test_a_refused_edit_is_not_retried_and_a_late_press_repairs_the_board(room, status, code):
    board = await room.poker()
    room.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=None)
    await room.wait(11 * MINUTE)
    await room.restart()
    await room.wait(MINUTE)
    assert len(room.requests(*EDITS)) == 1
    assert button(board, "Keep all")
    await room.press(room.one, board, "Keep all")
    assert f"{room.two.mention} wins" in text(board)


async def test_an_edit_that_met_an_outage_is_tried_again(room):
    board = await room.poker()
    room.env.inject_error("PATCH", "/channels/*", status=503)
    await room.wait(11 * MINUTE)
    assert "your turn" in text(board)
    await room.wait(10)
    assert "ran out of time" in text(board)


async def test_one_broken_game_stops_neither_the_others_nor_the_loop(room, caplog):
    await room.poker()
    room.sql("UPDATE games SET moves = 'nonsense', deadline = deadline - 400")
    for _ in range(2):
        board = await room.show(room.three, "poker challenge")
        await room.wait(6 * MINUTE)
        assert "Expired" in text(board)
    assert "Could not expire game" in caplog.text
    assert "Traceback" in caplog.text
    caplog.clear()


async def test_a_sweep_that_raises_is_followed_by_the_next(room, caplog):
    board = await room.show(room.one, "poker challenge")
    room.sql("ALTER TABLE notes RENAME TO hidden")
    await room.wait(10)
    assert "The sweep failed" in caplog.text
    caplog.clear()
    room.sql("ALTER TABLE hidden RENAME TO notes")
    await room.wait(6 * MINUTE)
    assert "Expired" in text(board)
