import itertools
import random

import pytest

from dicecore import RuleError, duel_solver, pig, pig_solver, poker, poker_solver
from dicecore.dice import FACES
from tests.dicecore.games import assert_mean_near
from tests.known import hand


@pytest.mark.parametrize(
    ("goal", "par"), [(20, 2.663405), (30, 4.098402), (50, 6.432579), (100, 12.545232)]
)
def test_par(goal, par):
    assert pig_solver.par(goal) == pytest.approx(par, abs=5e-7)


@pytest.mark.parametrize("goal", [0, 101, 20.5, "20", None])
def test_par_needs_a_goal_to_100(goal):
    with pytest.raises(RuleError):
        pig_solver.par(goal)


def test_at_goal_20_never_hold_early_and_three_games_in_eight_take_one_turn():
    moves = [pig_solver.best_move(pig.State(20, running_score=score)) for score in range(26)]
    assert moves == [pig.ROLL] * 20 + [pig.HOLD] * 6
    assert 1 / pig_solver.par(20) == pytest.approx(0.375, abs=5e-4)


@pytest.mark.parametrize(
    ("goal", "score", "running_score"),
    [(20, 0, None), (100, 0, 19), (100, 80, None), (100, 99, None)],
)
def test_where_solo_play_holds(goal, score, running_score):
    assert pig_solver.hold_at(goal, score) == running_score


@pytest.mark.parametrize(
    ("score", "opponent_score", "running_score"), [(0, 0, 21), (0, 90, None), (90, 0, None)]
)
def test_where_a_duel_to_100_holds(score, opponent_score, running_score):
    assert duel_solver.hold_at(100, score, opponent_score) == running_score


def test_hold_at_is_the_first_hold_short_of_the_goal():
    def first_hold(moves):
        return moves.index(pig.HOLD) if pig.HOLD in moves else None

    for score in range(0, 100, 7):
        turn = range(100 - score)
        solo = [pig_solver.best_move(pig.State(100, 1, score, running)) for running in turn]
        assert pig_solver.hold_at(100, score) == first_hold(solo)
        for opponent in range(0, 100, 19):
            duel = [duel_solver.best_move(100, score, opponent, running) for running in turn]
            assert duel_solver.hold_at(100, score, opponent) == first_hold(duel)


@pytest.mark.parametrize(("goal", "score"), [(101, 0), (50, 50), (50, -1), (50, 2.5)])
def test_hold_at_needs_an_unfinished_game(goal, score):
    with pytest.raises(RuleError):
        pig_solver.hold_at(goal, score)
    with pytest.raises(RuleError):
        duel_solver.hold_at(goal, score, 0)
    with pytest.raises(RuleError):
        duel_solver.hold_at(goal, goal - 1, score)


def test_every_pig_value_is_that_of_its_best_move():
    for score, running in itertools.product(range(0, 100, 3), range(0, 106, 2)):
        state = pig.State(100, turn=4, score=score, running_score=running)
        best = min(pig_solver.move_values(state).values())
        assert pig_solver.expected_turns(state) == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize(("goal", "games"), [(20, 2000), (100, 400)])
def test_following_the_pig_advice_scores_par(goal, games):
    chance, turns = random.Random(goal), []
    for _ in range(games):
        state = pig.start(goal)
        while not state.finished:
            rolls = pig_solver.best_move(state) == pig.ROLL
            state = pig.roll(state, chance.choice(FACES)) if rolls else pig.hold(state)
        turns.append(state.turn)
    assert_mean_near(turns, pig_solver.par(goal))


@pytest.mark.parametrize(
    ("dice", "against", "keep", "chance"),
    [
        ("11234", None, "11", 0.323775),
        ("64321", None, "6", 0.278304),
        ("11122", None, "11122", 0.716021),
        ("13366", None, "3366", 0.516292),
        ("12235", "14456", "5", 161 / 216),
        ("11146", "65552", "111", 4 / 9),
        ("12366", "66666", "66", 1 / 432),
    ],
)
def test_best_keep(dice, against, keep, chance):
    found = poker_solver.best_keep(hand(dice), hand(against))
    assert found == (hand(keep), pytest.approx(chance, abs=5e-7))


def test_player_1_is_slightly_behind():
    assert poker_solver.chance_before_deal() == pytest.approx(0.478479, abs=5e-7)


def test_a_hand_that_already_wins_is_kept_whole():
    assert poker_solver.best_keep(hand("16666"), hand("12346")) == (hand("16666"), 1)


@pytest.mark.parametrize(("dice", "against"), [("1234", None), ("12345", "1237"), ("12347", None)])
def test_best_keep_needs_hands(dice, against):
    with pytest.raises(RuleError):
        poker_solver.best_keep(hand(dice), hand(against))


def test_following_the_poker_advice_scores_what_it_promises():
    chance, points, surprises = random.Random(3), [], []
    dice = iter(lambda: chance.choice(FACES), None)
    for _ in range(2500):
        state, promised = poker.start(dice), []
        while state.to_move:
            dealt = state.turns[-1].dealt
            kept, promise = poker_solver.best_keep(dealt, state.against)
            state = poker.reroll(state, poker.positions_to_reroll(dealt, kept), dice)
            promised.append(promise)
        points.append({1: 1, None: 0.5, 2: 0}[state.winner])
        surprises.append((points[-1] - promised[0], 1 - points[-1] - promised[1]))
    assert_mean_near(points, poker_solver.chance_before_deal())
    for one_seat in zip(*surprises, strict=True):
        assert_mean_near(one_seat, 0)
