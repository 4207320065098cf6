"""Practice: made puzzles, and the member's own mistakes."""

import pytest

from tests.known import COUNTING_SEED, seed_for
from tests.room import labels, text


async def practise(room, who, count):
    """Return the words of so many puzzles in a row."""
    screen, seen = await room.show(who, "practice"), []
    for _ in range(count):
        assert screen.ephemeral
        seen.append(text(screen))
        await room.press(who, screen, "Hold" if "Goal:" in seen[-1] else "Keep all", "Next")
    return seen


async def own_puzzles(room, who, count=2):
    return [one for one in await practise(room, who, count) if "From your game" in one]


async def keep_a_bad_hand(room):
    """Have One keep 1 2 4 5 6, and return the board. Two is dealt 2 2 2 4 6."""
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, "Keep all")
    return board


async def test_practice_is_endless_of_both_kinds_and_recorded_nowhere(room):
    seen = await practise(room, room.one, 30)
    assert len(set(seen)) >= 28
    assert {"Goal:" in one for one in seen} == {True, False}
    assert not any("From your game" in one for one in seen)
    for table in ("members", "puzzle_sets", "puzzle_results"):
        assert room.sql(f"SELECT * FROM {table}") == []


async def test_a_position_lives_in_its_buttons(room):
    screen = await room.show(room.one, "practice")
    await room.send(room.one, screen, "puzzle:mark:made/p12335-22556:1")
    await room.restart()
    await room.press(room.one, screen, 1, "Re-roll")
    assert "Right!" in text(screen)


async def test_a_tap_on_the_other_answer_leaves_the_verdict(room):
    screen = await room.show(room.one, "practice")
    for choice in "hr":
        await room.send(room.one, screen, f"puzzle:answer:made/d100-23-85-24:{choice}")
        assert "Played: Hold" in text(screen)


async def test_half_are_own_mistakes_once_the_game_has_ended_and_only_in_its_server(room):
    board = await keep_a_bad_hand(room)
    assert await own_puzzles(room, room.one) == []
    await room.press(room.two, board, "Keep all")

    first, *again = await own_puzzles(room, room.one, 6)
    assert again == [first, first]
    assert "You rolled 1 2 4 5 6" in first
    assert "To beat" not in first
    assert await own_puzzles(room, room.two) == []
    other = room.elsewhere()
    assert await own_puzzles(other, other.one) == []


async def test_a_mistake_that_comes_again_can_be_answered_afresh(room):
    await room.press(room.two, await keep_a_bad_hand(room), "Keep all")
    screen = await room.show(room.one, "practice")
    await room.send(room.one, screen, "practice:next:1")
    await room.press(room.one, screen, "Keep all")
    await room.send(room.one, screen, "practice:next:1")
    await room.press(room.one, screen, 0)
    assert labels(screen)[1] == ["Re-roll 1 die", "Keep all"]


async def test_player_2s_mistake_has_the_hand_to_beat(room):
    board = await keep_a_bad_hand(room)
    await room.press(room.two, board, 0, 1, 2, 3, 4, "Re-roll")
    (puzzle,) = await own_puzzles(room, room.two)
    assert "To beat: 1 2 4 5 6" in puzzle


@pytest.mark.parametrize(("dice", "is_asked"), [((4,), True), ((6, 6, 6, 2), False)])
async def test_a_duels_mistake_is_asked_unless_it_is_tiny(room, dice, is_asked):
    board = await room.duel(seed_for(*dice), goal=100)
    await room.press(room.one, board, *["Roll"] * len(dice), "Hold")
    await room.give_up(room.two, board)
    phrase = f"Running score this turn: {sum(dice)}"
    assert [phrase in one for one in await own_puzzles(room, room.one)] == [True] * is_asked


async def test_only_the_last_20_games_count(room):
    await room.press(room.two, await keep_a_bad_hand(room), "Keep all")
    for later_games, expected in ((19, 1), (1, 0)):
        for _ in range(later_games):
            await room.give_up(room.two, await room.duel())
        assert len(await own_puzzles(room, room.one)) == expected
