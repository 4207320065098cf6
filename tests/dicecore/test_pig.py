import random

import pytest

from dicecore import RuleError, pig
from dicecore.dice import stream
from tests.known import TRANSCRIPT_SEED


def rolled(state, *dice):
    for die in dice:
        state = pig.roll(state, die)
    return state


def test_a_1_loses_the_running_score_and_ends_the_turn():
    state = rolled(pig.hold(rolled(pig.start(), 5)), 6, 4, 1)
    assert (state.turn, state.score, state.running_score) == (3, 5, 0)
    assert (state.bust, state.banked, state.ended_turn) == (True, 0, (6, 4, 1))


def test_only_a_hold_finishes_and_it_may_pass_the_goal():
    state = rolled(pig.start(), 6, 6, 6, 6)
    assert not state.finished
    state = pig.hold(state)
    assert (state.finished, state.score, state.turn, state.banked) == (True, 24, 1, 24)


def test_holding_nothing_is_legal_and_takes_a_turn():
    state = pig.hold(pig.start())
    assert (state.turn, state.score, state.banked, state.bust) == (2, 0, 0, False)


@pytest.mark.parametrize("goal", [19, 101, 0, -20, 20.0, "20", None, True])
def test_a_goal_is_20_to_100(goal):
    with pytest.raises(RuleError, match="20 to 100"):
        pig.start(goal)


@pytest.mark.parametrize("die", [0, 7, 2.0, "3", True])
def test_a_die_is_1_to_6(die):
    with pytest.raises(RuleError, match="1 to 6"):
        pig.roll(pig.start(), die)


@pytest.mark.parametrize("moves", ["rrrhrrrrhrrhr", "rrrhrrrrhrrhh", "rx"])
def test_an_impossible_game_does_not_replay(moves):
    with pytest.raises(RuleError):
        pig.replay(TRANSCRIPT_SEED, moves)


def test_no_sequence_of_moves_breaks_the_rules_and_each_replays():
    chance = random.Random(1)
    for _ in range(150):
        seed, goal, boldness = (
            chance.randbytes(32),
            chance.randint(20, 100),
            chance.uniform(0.3, 0.9),
        )
        state, dice, moves = pig.start(goal), stream(seed), ""
        turns = score = running = 0
        while score < goal:
            assert not state.finished
            assert (state.turn, state.score, state.running_score) == (turns + 1, score, running)
            if chance.random() < boldness:
                die = next(dice)
                state, moves = pig.roll(state, die), moves + pig.ROLL
                turns, running = (turns + 1, 0) if die == 1 else (turns, running + die)
            else:
                state, moves = pig.hold(state), moves + pig.HOLD
                turns, score, running = turns + 1, score + running, 0
            if chance.random() < 0.1:
                assert pig.replay(seed, moves, goal) == state
        assert (state.finished, state.turn, state.score) == (True, turns, score)
        assert pig.replay(seed, moves, goal) == state
