import pytest

from tests.room import button, labels, private, text

FAIL = "BEGIN SELECT raise(ABORT, 'broken'); END"


@pytest.mark.parametrize("by", ["button", "command"])
async def test_an_exception_gives_a_private_reply_and_a_traceback(room, caplog, by):
    board = await room.show(room.one, "pig start")
    room.sql(f"CREATE TRIGGER fault BEFORE UPDATE ON games {FAIL}")
    move = room.press(room.one, board, "Roll") if by == "button" else room.run(room.one, "pig roll")
    assert "went wrong" in private(await move)
    assert "Traceback" in caplog.text
    assert "broken" in caplog.text
    caplog.clear()
    room.sql("DROP TRIGGER fault")
    await room.press(room.one, board, "Roll")
    assert room.sql("SELECT moves FROM games") == [("r",)]


async def test_an_ending_that_fails_halfway_leaves_the_game_live(room, caplog):
    board = await room.poker()
    room.sql(f"CREATE TRIGGER fault BEFORE INSERT ON results WHEN new.seat = 2 {FAIL}")
    assert "went wrong" in private(await room.give_up(room.one, board))
    caplog.clear()
    assert room.sql("SELECT count(*) FROM results") == [(0,)]
    assert "your turn" in text(await room.show(room.two, "poker show"))


@pytest.mark.parametrize("command", ["profile", "stats"])
async def test_a_report_that_fails_after_deferring_answers_privately(room, caplog, command):
    await room.run(room.mod, "pig start")
    room.sql("DROP TABLE results")
    assert "went wrong" in private(await room.run(room.mod, command))
    caplog.clear()
    assert len(room.channel.history(viewer=room.one)) == 1


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "junk",
        "pig:fly:1",
        "pig:roll:x",
        "pig:roll:1",
        "game:rules:chess",
        f"game:leave:{2**63}",
    ],
)
async def test_an_unknown_button_is_answered(room, custom_id):
    board = await room.show(room.one, "pig start")
    before = text(board)
    answer = await room.send(room.one, board, custom_id)
    assert "do not know that button" in private(answer)
    assert (labels(answer.response), text(board)) == ([["More games"]], before)


async def test_a_button_cannot_reach_another_servers_game(room):
    board = await room.show(room.one, "pig start")
    await room.press(room.one, board, "Roll")
    await room.give_up(room.one, board)
    other = room.elsewhere()
    theirs = await other.show(other.one, "pig start")
    for label in ("Review", "Play again"):
        result = await other.send(other.one, theirs, button(board, label)["custom_id"])
        assert "no longer exists" in private(result)


async def test_buttons_from_before_the_file_was_replaced_reach_no_new_game(room, tmp_path):
    old = await room.show(room.one, "pig start")
    room.path = tmp_path / "fresh.db"
    await room.restart(downtime=2)
    await room.run(room.one, "pig start")
    assert "no longer exists" in private(await room.press(room.one, old, "Roll"))
    assert room.sql("SELECT moves FROM games") == [("",)]


async def test_no_view_is_kept_in_memory(room):
    board = await room.poker()
    await room.give_up(room.one, board)
    await room.press(room.one, board, "Review")
    await room.run(room.one, "forgetme")
    store = room.env.bot._connection._view_store
    assert (store._views, store._synced_message_views) == ({}, {})
