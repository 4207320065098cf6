import itertools

import pytest

from dicecore import pig, pig_solver
from dicecore.ranking import pig_average, win_rate_lower_bound


def test_an_abandoned_game_is_charged_par_rounded_up():
    assert pig_average(20, games=2, turns=5, abandoned=1) == 4
    assert pig_average(100, games=1, turns=1, abandoned=1) == 14


def test_quitting_is_worse_than_playing_on_from_every_position():
    for goal in range(20, 101):
        for score, running in itertools.product(range(goal), (0, 2, 19)):
            state = pig.State(goal, turn=3, score=score, running_score=running)
            assert (
                pig_average(goal, 1, state.turn, abandoned=1)
                >= pig_solver.expected_turns(state) + 1
            )


@pytest.mark.parametrize(
    ("record", "bound"),
    [((5, 0, 0), 0.5655), ((80, 20, 0), 0.7112), ((0, 0, 10), 0.2366), ((0, 5, 0), 0), ((0, 0), 0)],
)
def test_wilson_bounds(record, bound):
    assert win_rate_lower_bound(*record) == pytest.approx(bound, abs=5e-5)


def test_5_of_5_does_not_outrank_80_of_100():
    assert win_rate_lower_bound(5, 0) < win_rate_lower_bound(80, 20)


def test_a_loss_never_raises_a_rating():
    for wins, losses, draws in itertools.product(range(12), repeat=3):
        assert win_rate_lower_bound(wins, losses + 1, draws) <= win_rate_lower_bound(
            wins, losses, draws
        )


def test_impossible_records_are_refused():
    with pytest.raises(ValueError, match="needs a game"):
        pig_average(20, games=0, turns=0)
    with pytest.raises(ValueError, match="negative"):
        win_rate_lower_bound(-1, 3)
