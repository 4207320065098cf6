import itertools
import random

import pytest

from dicecore import RuleError, duel, duel_solver, pig
from dicecore.dice import FACES, stream
from tests.dicecore import slow
from tests.dicecore.games import assert_mean_near, best_duel_move
from tests.known import TRANSCRIPT_SEED


def rolled(state, *dice):
    for die in dice:
        state = duel.roll(state, die)
    return state


def test_a_hold_banks_and_passes_the_turn():
    state = duel.hold(rolled(duel.start(), 5, 4))
    assert state == duel.State(50, scores=(9, 0), seat=2, ended_turn=(5, 4))
    assert (state.bust, state.banked, state.winner) == (False, 9, None)


def test_a_1_loses_the_running_score_and_passes_the_turn():
    state = rolled(duel.start(), 1, 6, 1)
    assert state == duel.State(50, scores=(0, 0), seat=1, ended_turn=(6, 1))
    assert (state.bust, state.banked) == (True, 0)


def test_only_a_hold_wins_and_nothing_follows_it():
    state = rolled(duel.start(20), 1, 5, 5, 5, 5)
    assert (state.finished, state.winner, state.banked) == (False, None, None)
    state = duel.hold(state)
    assert (state.finished, state.winner, state.scores) == (True, 2, (0, 20))
    with pytest.raises(RuleError, match="over"):
        duel.roll(state, 2)
    with pytest.raises(RuleError, match="over"):
        duel.hold(state)


@pytest.mark.parametrize(("moves", "goal"), [("rx", 50), ("", 19), ("", 101)])
def test_an_impossible_game_does_not_replay(moves, goal):
    with pytest.raises(RuleError):
        duel.replay(TRANSCRIPT_SEED, moves, goal)


def test_no_sequence_of_moves_breaks_the_rules_and_each_replays():
    chance = random.Random(9)
    for _ in range(100):
        seed, goal = chance.randbytes(32), chance.randint(20, 100)
        states, dice, moves = [duel.start(goal)], stream(seed), ""
        scores, turns, running = [0, 0], 0, 0
        while max(scores) < goal:
            state = states[-1]
            assert (state.seat, state.running_score) == (turns % 2 + 1, running)
            assert (list(state.scores), state.winner) == (scores, None)
            moves += chance.choice("rrrh")
            if moves[-1] == pig.ROLL:
                die = next(dice)
                states.append(duel.roll(state, die))
                turns, running = (turns + 1, 0) if die == 1 else (turns, running + die)
            else:
                states.append(duel.hold(state))
                scores[turns % 2] += running
                turns, running = turns + 1, 0
        assert states[-1].winner == scores.index(max(scores)) + 1
        assert list(duel.history(seed, moves, goal)) == states
        assert duel.replay(seed, moves, goal) == states[-1]


@pytest.mark.parametrize(("goal", "chance"), [(20, 0.615559), (50, 0.546151), (100, 0.530593)])
def test_player_1_is_ahead(goal, chance):
    assert duel_solver.win_chance(goal, 0, 0) == pytest.approx(chance, abs=5e-7)


def test_the_solver_agrees_with_plain_value_iteration():
    for position, (roll, hold) in slow.duel_values().items():
        values = duel_solver.move_values(slow.GOAL, *position)
        assert values == pytest.approx({pig.ROLL: roll, pig.HOLD: hold}, abs=1e-9)


def test_every_chance_follows_from_those_one_move_on():
    def after(state, seat):
        if state.finished:
            return 1
        mine, theirs = state.scores[state.seat - 1], state.scores[2 - state.seat]
        chance = duel_solver.win_chance(100, mine, theirs, state.running_score)
        return chance if state.seat == seat else 1 - chance

    for *scores, running in itertools.product(range(0, 100, 9), range(0, 100, 11), range(0, 99, 7)):
        state = duel.State(100, tuple(scores), running_score=running)
        roll = sum(after(duel.roll(state, die), 1) for die in FACES) / 6
        expected = {pig.ROLL: roll, pig.HOLD: after(duel.hold(state), 1)}
        assert duel_solver.move_values(100, *scores, running) == pytest.approx(expected, abs=1e-11)


def test_it_always_rolls_first_and_always_banks_a_win():
    for score, opponent_score in itertools.product(range(100), repeat=2):
        assert duel_solver.best_move(100, score, opponent_score) == pig.ROLL
        assert duel_solver.best_move(100, score, opponent_score, 100 - score) == pig.HOLD


@pytest.mark.parametrize(
    "position",
    [(0, 0, 0), (101, 0, 0), (50, 50, 0), (50, 0, 50), (50, -1, 0), (50, 0, -1), (50, 0, 0, -1)],
)
def test_the_solver_needs_a_live_position(position):
    with pytest.raises(RuleError):
        duel_solver.win_chance(*position)


@pytest.mark.parametrize("scores", [(0, 0), (10, 35)])
def test_following_the_advice_wins_as_often_as_it_promises(scores):
    chance, wins = random.Random(10), []
    for _ in range(2000):
        state = duel.State(50, scores)
        while not state.finished:
            rolls = best_duel_move(state) == pig.ROLL
            state = duel.roll(state, chance.choice(FACES)) if rolls else duel.hold(state)
        wins.append(int(state.winner == 1))
    assert_mean_near(wins, duel_solver.win_chance(50, *scores))
