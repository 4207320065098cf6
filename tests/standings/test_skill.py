"""Accuracy as it is stored and shown, and what does not help on the skill board."""

import functools
import itertools
import math
from collections import Counter

import pytest

from dicecore import pig_solver
from dicecore.poker import hand_value
from tests.dicecore import slow
from tests.dicecore.games import best_duel_move, duel_moves, pig_moves
from tests.known import COUNTING_SEED, seed_for
from tests.records import export_of, own_place, pig, ranked, repeat_results
from tests.room import DAY, MINUTE, text

HANDS = list(itertools.combinations_with_replacement(range(1, 7), 5))
KEEPS = {hand: slow.keeps(hand) for hand in HANDS}
VALUES = {hand: hand_value(hand) for hand in HANDS}
LABELS = {"r": "Roll", "h": "Hold"}
PERFECT_SOLO = pig_moves(COUNTING_SEED, 50, pig_solver.best_move)


def accuracy(*choices):
    """Each choice is the chosen option's value, then the other options'. Higher is better."""
    cost = sum(max(values) - values[0] for values in choices)
    stake = sum(max(values) - sum(values) / len(values) for values in choices)
    assert 0 < cost < stake, "the example should be neither perfect nor hopeless"
    return f"{float(1 - cost / stake):.2%}"


@functools.cache
def hands_after(kept):
    """Return the chance of each final hand, once the dice not ``kept`` are thrown."""
    throws = itertools.product(range(1, 7), repeat=5 - len(kept))
    hands = Counter(tuple(sorted(kept + got)) for got in throws)
    return {hand: count / hands.total() for hand, count in hands.items()}


@functools.cache
def chance_with(hand):
    """Return player 1's chance with a final hand, when player 2 does the best with every deal."""
    own = VALUES[hand]
    score = {other: ((value > own) + (value >= own)) / 2 for other, value in VALUES.items()}

    @functools.cache
    def chance(kept):
        return sum(p * score[other] for other, p in hands_after(kept).items())

    return 1 - sum(p * max(map(chance, KEEPS[dealt])) for dealt, p in hands_after(()).items())


def stored_accuracies(room):
    return [f"{skill:.2%}" for (skill,) in room.sql("SELECT skill FROM results ORDER BY seat")]


async def solo(room, who, moves, **options):
    board = await room.show(who, "pig start", COUNTING_SEED, **{"goal": 50} | options)
    await room.press(who, board, *map(LABELS.get, moves))
    return board


async def own_skill(room, who, game):
    return own_place(await room.show(who, "leaderboard", game=game, by="skill"))[1:]


async def test_solo_accuracy(room):
    # The dice are 4 1, then 2 6 5 2 2 and a hold, then 6.
    await solo(room, room.one, "rrrrrrrhrh", goal=20)
    values = {at: (-roll, -hold) for at, (roll, hold) in slow.solo_values().items()}
    rolls = [values[0, running] for running in (4, 2, 8, 13, 15)]
    assert stored_accuracies(room) == [accuracy(*rolls, values[0, 17][::-1])]


async def test_duel_accuracy_in_each_seat(room):
    board = await room.duel(COUNTING_SEED, goal=20)
    # 4 1, then 2 6 5 2, then 2 6 2 4 2, then 6.
    for who, moves in zip([room.one, room.two] * 2, ["rr", "rrrrh", "rrrrrh", "rh"], strict=True):
        await room.press(who, board, *map(LABELS.get, moves))
    values = slow.duel_values()
    first = [values[0, 0, 4], *(values[0, 15, running] for running in (2, 8, 10, 14))]
    second = [values[0, 0, running] for running in (2, 8, 13)]
    assert stored_accuracies(room) == [
        accuracy(*first, values[0, 15, 16][::-1]),
        accuracy(*second, values[0, 0, 15][::-1]),
    ]


async def test_poker_accuracy_in_each_seat(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 1, "Re-roll")  # 1 2 4 5 6 becomes 2 2 4 5 6.
    await room.press(room.two, board, 0, 1, 3, "Re-roll")  # Of 2 2 4 6 6, only 4 6 stay.
    first = {
        kept: math.fsum(p * chance_with(hand) for hand, p in hands_after(kept).items())
        for kept in KEEPS[1, 2, 4, 5, 6]
    }
    second = {kept: slow.chance_against(kept, (2, 2, 4, 5, 6)) for kept in KEEPS[2, 2, 4, 6, 6]}
    expected = [
        accuracy([first.pop((4, 5, 6)), *first.values()]),
        accuracy([second.pop((4, 6)), *second.values()]),
    ]
    assert [row["accuracy"] for row in await export_of(room)] == expected
    for who, percent in zip((room.one, room.two), expected, strict=True):
        assert f"Accuracy: {percent}" in text(await room.show(who, "profile"))


async def test_quitting_a_game_to_20_changes_no_accuracy_anywhere(room):
    await solo(room, room.one, PERFECT_SOLO)
    await room.give_up(room.one, await solo(room, room.one, "r", goal=20))
    assert "Accuracy: 100.00%" in text(await room.show(room.one, "profile"))
    assert (await own_skill(room, room.one, "pig"))[-1] == "100.00% accuracy in 1 game"
    assert [row["accuracy"] for row in await export_of(room)] == ["100.00%", ""]


async def test_ten_perfect_games_are_100_percent_and_easy_goals_do_not_count(room):
    await solo(room, room.one, PERFECT_SOLO)
    await solo(room, room.two, pig_moves(COUNTING_SEED, 49, pig_solver.best_move), goal=49)
    await pig(room, room.one)
    repeat_results(room, 9)
    assert (await own_skill(room, room.one, "pig"))[
        0
    ] == "A rank needs 1 more game to a goal of 50 or more."
    await solo(room, room.one, PERFECT_SOLO)
    assert await ranked(room, "pig", by="skill") == [(1, "One", "100.00% accuracy in 10 games")]
    assert await own_skill(room, room.two, "pig") == [
        "A rank needs 10 more games to a goal of 50 or more."
    ]
    assert "Accuracy: 100.00% · #1" in text(await room.show(room.one, "profile"))


@pytest.mark.parametrize("way_out", ["quit", "park"])
async def test_a_game_that_is_given_up_counts_as_nothing_right(room, way_out):
    await solo(room, room.one, PERFECT_SOLO)
    repeat_results(room, 9)
    board = await solo(room, room.one, PERFECT_SOLO[:-2])  # Short of a sure win.
    assert await ranked(room, "pig", by="skill") == []
    await (room.give_up(room.one, board) if way_out == "quit" else room.wait(DAY + 1))
    assert await ranked(room, "pig", by="skill") == [(1, "One", "90.00% accuracy in 10 games")]


@pytest.mark.parametrize("way_out", ["resign", "time"])
async def test_a_second_account_that_gives_up_adds_nothing(room, way_out):
    duel = await room.duel(COUNTING_SEED)
    poker = await room.poker(seed_for(6, 6, 6, 6, 6))  # Player 2 cannot have a sure win.
    await room.press(room.one, duel, "Roll", "Roll")
    await room.press(room.one, poker, "Keep all")
    if way_out == "time":
        await room.wait(11 * MINUTE)
    else:
        for board in (duel, poker):
            await room.give_up(room.two, board)
    repeat_results(room, 10)
    assert await own_skill(room, room.one, "poker") == [
        "A rank needs 10 more games as player 1 and 10 more games as player 2."
    ]
    assert await ranked(room, "duel", by="skill") == [(1, "Two", "0.00% accuracy in 10 games")]


async def test_a_game_that_a_moderator_ends_does_not_count(room):
    await solo(room, room.one, PERFECT_SOLO[:-1])
    await room.run(room.mod, "dicemod end", member=room.one)
    assert await own_skill(room, room.one, "pig") == [
        "A rank needs 10 more games to a goal of 50 or more."
    ]


async def test_poker_needs_both_seats_and_weighs_them_alike(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 1, "Re-roll")
    await room.press(room.two, board, "Keep all")
    repeat_results(room, 90)
    room.sql("UPDATE results SET skill = 0.9")
    assert (await own_skill(room, room.one, "poker")) == [
        "A rank needs 10 more games as player 2.",
        "90.00% accuracy in 90 games",
    ]
    await room.give_up(room.one, await room.poker(one=room.two, two=room.one))
    repeat_results(room, 10, "status = 'abandoned'")
    assert await ranked(room, "poker", by="skill") == [(1, "One", "45.00% accuracy in 100 games")]


async def test_games_against_the_computer_count_for_skill_and_it_is_not_ranked(room):
    board = await room.show(room.one, "pig challenge", COUNTING_SEED, opponent=room.computer)
    own_moves = []

    def choose(state):
        own_moves.extend([best_duel_move(state)] * (state.seat == 1))
        return best_duel_move(state)

    duel_moves(COUNTING_SEED, 50, choose)
    await room.press(room.one, board, *map(LABELS.get, own_moves))
    repeat_results(room, 10)
    assert await ranked(room, "duel", by="skill") == [(1, "One", "100.00% accuracy in 10 games")]
    assert await ranked(room, "duel") == []


async def test_accuracies_that_print_alike_share_a_place(room):
    for key, who in enumerate((room.one, room.two, room.three), start=1):
        await solo(room, who, PERFECT_SOLO)
        repeat_results(room, 9 + key, f"member = {key}")
    for key, skill in enumerate((0.93124, 0.93116, 0.93114), start=1):
        room.sql("UPDATE results SET skill = ? WHERE member = ?", skill, key)
    assert await ranked(room, "pig", by="skill") == [
        (1, "Two", "93.12% accuracy in 11 games"),
        (1, "One", "93.12% accuracy in 10 games"),
        (3, "Three", "93.11% accuracy in 12 games"),
    ]
