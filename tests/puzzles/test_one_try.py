"""Nobody gets a second try at a set by being erased, or a look at its answers in practice."""

import pytest

from cogs.puzzles import practice
from cogs.puzzles.question import read_position
from tests.disk import bytes_on_disk
from tests.puzzles.playing import BEST, KNOWN, WORSE, finish, ids, known_daily, play, wait_until
from tests.room import button, labels, private, text


async def forget_me(room, who):
    await room.press(who, await room.show(who, "forgetme"), "Confirm")


async def forget(room, who):
    question = await room.show(room.admin, "dicemod forget", member=who)
    await room.press(room.admin, question, "Confirm")


@pytest.mark.parametrize(("erase", "answers"), [(forget_me, 5), (forget_me, 1), (forget, 5)])
async def test_someone_who_answered_and_was_erased_must_come_back_tomorrow(room, erase, answers):
    who = room.member("Zanzibar")
    unused_copy = await known_daily(room, who)
    await play(room, who, await room.show(who, "daily"), WORSE[:answers])
    await erase(room, who)
    await room.restart()

    refusal = await room.run(who, "daily")
    assert "Come back tomorrow" in private(refusal)
    assert "Come back tomorrow" in private(await room.press(who, unused_copy, "Keep all"))
    assert "Rules" in labels((await room.press(who, refusal.response, "Practice")).response)[-1]
    assert room.sql("SELECT * FROM puzzle_results") == []
    on_disk = bytes_on_disk(room.path)
    for trace in (b"Zanzibar", who.id.to_bytes(8), str(who.id).encode()):
        assert trace not in on_disk
    assert "Puzzle 1 of 5" in text(await room.show(room.two, "daily"))

    await wait_until(room, "2026-01-02 00:01Z")
    assert "Puzzle 1 of 5" in text(await room.show(who, "daily"))


async def test_what_remembers_the_try_goes_when_the_set_closes(room):
    for who in (room.one, room.two):
        await finish(room, who)
    await forget_me(room, room.one)
    assert room.sql("SELECT count(*) FROM used_tries") == [(1,)]
    await wait_until(room, "2026-01-02 01:01Z")
    await forget_me(room, room.two)
    assert room.sql("SELECT * FROM used_tries") == []


async def test_a_try_is_used_only_where_the_member_answered(room):
    other = room.elsewhere()
    await other.run(other.one, "daily")
    await finish(room, room.one)
    await room.run(room.one, "pig start")
    await forget_me(room, room.one)
    assert "Puzzle 1 of 5" in text(await other.show(other.one, "daily"))


async def test_a_reset_forgets_the_tries_with_their_set(room):
    await finish(room, room.one)
    await forget_me(room, room.one)
    await room.press(room.admin, await room.show(room.admin, "dicemod reset"), "Confirm")
    assert room.sql("SELECT * FROM used_tries") == []
    assert "Puzzle 1 of 5" in text(await room.show(room.one, "daily"))


async def test_someone_erased_in_the_hour_of_grace_cannot_begin_that_set_again(room):
    first_puzzle = await known_daily(room)
    await play(room, room.one, await room.show(room.one, "daily"), BEST[:1])
    await wait_until(room, "2026-01-02 00:10Z")
    await forget_me(room, room.one)
    await room.press(room.one, first_puzzle, "Keep all")
    assert "Puzzle 1 of 5\n" in private(await room.press(room.one, first_puzzle, "Play"))
    assert room.sql("SELECT * FROM puzzle_results") == []


async def test_practice_passes_over_the_puzzles_of_an_open_set(room, monkeypatch):
    await known_daily(room)
    other = "p12345-23456"
    made = map(read_position, [*KNOWN.split(), other])
    monkeypatch.setattr(practice.puzzles, "make_puzzle", lambda _rng: next(made))
    screen = await room.show(room.one, "practice")
    assert other in button(screen, "Keep all")["custom_id"], ids(screen)
