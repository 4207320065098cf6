"""No unseen moves: what arrives too late for an answer changes nothing."""

import pytest
from simcord import interactions

from tests.room import MINUTE, private, text


@pytest.fixture
def age(monkeypatch):
    """A list whose one number is how many seconds old each interaction's id is made to look."""
    seconds, real = [0], interactions.base_payload

    def base_payload(backend, **arguments):
        record, payload = real(backend, **arguments)
        old_id = record.id - (seconds[0] * 1000 << 22)
        backend.interactions[old_id] = record
        return record, payload | {"id": str(old_id)}

    monkeypatch.setattr(interactions, "base_payload", base_payload)
    return seconds


@pytest.mark.parametrize("host_is_ahead", [0, 5 * MINUTE, -5 * MINUTE])
async def test_commands_and_presses_that_come_late_change_nothing(room, age, host_is_ahead):
    age[0] = host_is_ahead
    board = await room.show(room.one, "pig start", goal=100)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=4)
    for late in (12, 8, 4):
        age[0] = host_is_ahead + late
        await room.run(room.one, "pig roll")
    await room.press(room.one, board, "Roll")
    assert room.sql("SELECT moves FROM games") == [("",)]
    age[0] = host_is_ahead + 2
    await room.press(room.one, board, "Roll")
    assert room.sql("SELECT moves FROM games") == [("r",)]


async def test_a_replay_is_judged_even_if_it_is_the_first_that_a_run_hears(room, age):
    await room.run(room.one, "pig start")
    await room.restart()
    room.dispatch("shard_disconnect", 0)
    await room.wait(12)
    age[0] = 11
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.run(room.one, "pig roll")
    assert room.sql("SELECT moves FROM games") == [("",)]


async def test_a_wrong_idea_of_discords_clock_costs_one_press(room, age):
    board = await room.show(room.one, "pig start")
    age[0] = MINUTE
    assert "too late" in private(await room.press(room.one, board, "Roll"))
    await room.press(room.one, board, "Roll")
    assert room.sql("SELECT moves FROM games") == [("r",)]


async def test_a_countdown_follows_discords_clock_where_the_hosts_is_wrong(room, age):
    age[0] = 5 * MINUTE
    board = await room.poker()
    on_discords_clock = int(room.env.now().timestamp()) - 5 * MINUTE + 10 * MINUTE
    assert f"<t:{on_discords_clock}:R>" in text(board)


async def test_a_press_that_the_gateway_held_back_costs_its_player_no_time(room, age):
    board = await room.poker()
    await room.wait(10 * MINUTE - 5)
    await room.wait(15, is_silent=True)
    age[0] = 15
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.press(room.one, board, "Keep all")
    age[0] = 0
    await room.wait(3, longest_hop=1)
    await room.press(room.one, board, "Keep all")
    assert room.sql("SELECT moves, ending FROM games") == [("-", None)]
