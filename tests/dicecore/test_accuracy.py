import itertools
import random
import statistics
from collections import Counter

import pytest

from dicecore import RuleError, duel, pig, pig_solver, poker, poker_solver
from dicecore.accuracy import duel_accuracy, is_choice, pig_accuracy, poker_accuracy
from dicecore.poker import Category
from tests.dicecore import slow
from tests.dicecore.games import best_duel_move, duel_moves, pig_moves, poker_moves
from tests.known import COUNTING_SEED, TRANSCRIPT_SEED, seed_for


def by_definition(*choices):
    """Each choice is the chosen option's value, then the other options'. Higher is better."""
    cost = sum(max(values) - values[0] for values in choices)
    stake = sum(max(values) - statistics.mean(values) for values in choices)
    return pytest.approx(max(0, float(1 - cost / stake)), abs=1e-7)


def best_keep(dealt, against):
    return poker_solver.best_keep(dealt, against)[0]


@pytest.mark.parametrize(
    ("running_score", "move", "counts"),
    [(0, "r", False), (0, "h", True), (9, "r", True), (9, "h", True), (10, "h", False),
     (12, "h", False), (10, "r", True)],
)  # fmt: skip
def test_what_counts_as_a_choice(running_score, move, counts):
    assert is_choice(10, running_score, move) is counts


def test_solo_accuracy_against_values_worked_out_separately():
    # The dice are 4 1, then 2 6 5 2 2 and a hold.
    turns = slow.solo_values()
    rolled_at = [(0, 4), (0, 2), (0, 8), (0, 13), (0, 15)]
    rolls = [(-turns[at][0], -turns[at][1]) for at in rolled_at]
    hold = (-turns[0, 17][1], -turns[0, 17][0])
    assert pig_accuracy(COUNTING_SEED, "rrrrrrrh", 20) == by_definition(*rolls, hold)


def test_rolling_past_the_goal_is_a_choice_and_banking_it_is_not():
    seed, turns = seed_for(6, 6, 6, 6, 2), slow.solo_values()
    rolls = [(-turns[0, running][0], -turns[0, running][1]) for running in (6, 12, 18)]
    greedy = (-1 - min(turns[0, 0]) / 6, -1)
    assert pig_accuracy(seed, "rrrrrh", 20) == by_definition(*rolls, greedy)


def test_duel_accuracy_against_values_worked_out_separately():
    chance, between = random.Random(12), Counter()
    for _ in range(60):
        seed = chance.randbytes(32)
        moves = duel_moves(seed, 20, lambda one: duel_move_at_random(one, chance))
        choices = {1: [], 2: []}
        for state, move in zip(duel.history(seed, moves, 20), moves, strict=False):
            at = (state.scores[state.seat - 1], state.scores[2 - state.seat], state.running_score)
            if state.running_score and at in slow.duel_values():
                roll, hold = slow.duel_values()[at]
                choices[state.seat].append((roll, hold) if move == pig.ROLL else (hold, roll))
        for seat, own in choices.items():
            found = duel_accuracy(seed, moves, 20, seat)
            assert found == (by_definition(*own) if own else None)
            between[seat] += found is not None and 0 < found < 1
    assert min(between.values()) > 5


def duel_move_at_random(state, chance):
    if state.scores[state.seat - 1] + state.running_score >= state.goal:
        return pig.HOLD
    return pig.HOLD if state.running_score > 8 and chance.random() < 0.3 else pig.ROLL


def test_player_2s_accuracy_against_every_re_roll():
    state = poker.replay(COUNTING_SEED, [[0, 1], [0, 1]])
    assert (state.against, state.turns[1].dealt) == ((2, 2, 4, 5, 6), (2, 2, 4, 6, 6))
    chances = {
        kept: slow.chance_against(kept, state.against) for kept in slow.keeps((2, 2, 4, 6, 6))
    }
    assert len(chances) == 18, "3 x 2 x 3 distinct keeps, not 32"
    expected = by_definition([chances.pop((2, 2, 4, 6)), *chances.values()])
    assert poker_accuracy(COUNTING_SEED, [[0, 1], [4]], 2) == expected


def test_player_1s_accuracy_counts_each_distinct_keep_once():
    chances = [poker_solver.keep_chance([6] * count) for count in (4, 0, 1, 2, 3, 5)]
    found = poker_accuracy(seed_for(6, 6, 6, 6, 6), [[0]], 1)
    assert found == by_definition(chances)
    assert 0 < found < 1


def test_perfect_play_is_exactly_1():
    chance, found = random.Random(13), set()
    for goal in range(20, 101):
        seed = chance.randbytes(32)
        found.add(pig_accuracy(seed, pig_moves(seed, goal, pig_solver.best_move), goal))
        for seat in (1, 2):
            found.add(duel_accuracy(seed, duel_moves(seed, goal, best_duel_move), goal, seat))
            found.add(poker_accuracy(seed, poker_moves(seed, best_keep), seat))
    assert found - {None} == {1.0}


def test_play_worse_than_blind_is_0():
    assert pig_accuracy(COUNTING_SEED, "rh", 50) == 0
    assert duel_accuracy(COUNTING_SEED, "rh", 50, 1) == 0
    assert poker_accuracy(seed_for(6, 6, 6, 6, 6), [range(5)], 1) == 0


def test_with_nothing_at_stake_there_is_no_accuracy():
    assert pig_accuracy(TRANSCRIPT_SEED, "rr", 50) is None
    assert duel_accuracy(COUNTING_SEED, "rr", 50, 2) is None
    assert poker_accuracy(COUNTING_SEED, [], 1) is None
    assert poker_accuracy(COUNTING_SEED, [], 2) is None
    assert poker_accuracy(COUNTING_SEED, [[]], 2) is None


def test_there_are_two_seats_and_two_moves():
    with pytest.raises(RuleError, match="1 or 2"):
        duel_accuracy(COUNTING_SEED, "rr", 50, 0)
    with pytest.raises(RuleError, match="1 or 2"):
        poker_accuracy(COUNTING_SEED, [], 3)
    with pytest.raises(RuleError, match="A move is"):
        is_choice(10, 5, "x")


@pytest.mark.parametrize(
    ("target", "mean"), [(6, 0.22), (10, 0.64), (15, 0.88), (25, 1), (50, 0.38)]
)
def test_mean_accuracy_of_holding_at_a_target(target, mean):
    def choose(state):
        return pig.HOLD if state.running_score >= min(target, 50 - state.score) else pig.ROLL

    chance = random.Random(14)
    seeds = [chance.randbytes(32) for _ in range(600)]
    found = [pig_accuracy(seed, pig_moves(seed, 50, choose), 50) for seed in seeds]
    assert mean_accuracy(found) == pytest.approx(mean, abs=0.03)


def test_mean_accuracy_of_keeping_straights_and_whatever_is_paired():
    def keep(dealt, _):
        if poker.hand_value(dealt).category == Category.STRAIGHT:
            return dealt
        return [face for face in dealt if dealt.count(face) > 1]

    chance = random.Random(15)
    games = [(seed := chance.randbytes(32), poker_moves(seed, keep)) for _ in range(1000)]
    means = [mean_accuracy(poker_accuracy(*game, seat) for game in games) for seat in (1, 2)]
    assert means == pytest.approx([0.98, 0.84], abs=0.02)


def mean_accuracy(accuracies):
    return statistics.fmean(one for one in accuracies if one is not None)


def solo_game(chance, rate, _seat):
    def choose(state):
        return sometimes_wrong(pig_solver.best_move(state), state, chance, rate)

    seed = chance.randbytes(32)
    return pig_accuracy(seed, pig_moves(seed, 50, choose), 50)


def duel_game(chance, rate, seat):
    def choose(state):
        return sometimes_wrong(best_duel_move(state), state, chance, rate * (state.seat == seat))

    seed = chance.randbytes(32)
    return duel_accuracy(seed, duel_moves(seed, 50, choose), 50, seat)


def poker_game(chance, rate, seat):
    def keep(dealt, against):
        best = best_keep(dealt, against)
        if seat == (2 if against else 1) and chance.random() < rate:
            return chance.choice([kept for kept in slow.keeps(dealt) if kept != best])
        return best

    seed = chance.randbytes(32)
    return poker_accuracy(seed, poker_moves(seed, keep), seat)


def sometimes_wrong(best, state, chance, rate):
    if state.running_score and chance.random() < rate:
        return pig.HOLD if best == pig.ROLL else pig.ROLL
    return best


def share_in_order(game, worst_rate, leagues):
    """Return the share of pairs, in leagues of ten players, that 20 games each order rightly."""
    chance, in_order = random.Random(16), []
    for _ in range(leagues):
        rates = [worst_rate * player / 9 for player in range(10)]
        skills = [mean_accuracy(game(chance, rate, seat) for seat in (1, 2) * 10) for rate in rates]
        in_order += [better > worse for better, worse in itertools.combinations(skills, 2)]
    return statistics.fmean(in_order)


@pytest.mark.parametrize(
    ("game", "worst_rate"), [(solo_game, 0.25), (duel_game, 0.25), (poker_game, 0.6)]
)
def test_twenty_games_put_players_in_their_true_order(game, worst_rate):
    assert share_in_order(game, worst_rate, leagues=8) >= 0.8
