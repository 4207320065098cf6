"""The post waits while anyone can still finish yesterday's set."""

import pytest

from tests.daily_post.posts import last_post, posts, set_daily, wait_until
from tests.puzzles.playing import BEST, WORSE, known_daily, play
from tests.room import MINUTE, text


@pytest.fixture
async def begun(room):
    """It is 23:56 on 31 January. One has 2 of 5, and Two has answered a puzzle, on this screen."""
    await wait_until(room, 12, days=30)
    await set_daily(room, hour=0)
    await play(room, room.one, await known_daily(room), [*BEST[:2], *WORSE[2:]])
    await wait_until(room, 23, 56)
    return await play(room, room.two, await room.show(room.two, "daily"), BEST[:1])


async def test_it_names_whoever_finishes_after_midnight_best_and_champion(room, begun):
    await wait_until(room, 0, 20)
    assert len(posts(room)) == 1
    await play(room, room.two, begun, BEST[1:])
    await room.wait(40)
    results, _, champions = text(last_post(room)).partition("Champions")
    assert "5 of 5 · Two\n2 of 5 · One" in results
    assert "Two" in champions
    assert "One" not in champions


async def test_it_waits_no_longer_than_the_hour_of_grace(room, begun):
    await wait_until(room, 0, 59)
    assert len(posts(room)) == 1
    await room.wait(MINUTE)
    assert "Yesterday's results\n2 of 5 · One" in text(last_post(room))


async def test_the_command_does_not_send_it_early(room, begun):
    await wait_until(room, 0, 20)
    assert "someone can still finish" in await set_daily(room)
    assert len(posts(room)) == 1
    await wait_until(room, 1)
    assert len(posts(room)) == 2


async def test_it_does_not_wait_for_someone_who_has_only_looked(room):
    await set_daily(room, hour=0)
    await room.run(room.one, "daily")
    await wait_until(room, 0)
    assert len(posts(room)) == 2
