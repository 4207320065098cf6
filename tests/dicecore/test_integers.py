"""Any integer type serves as a die, a goal or a seat, and nothing else does."""

import pytest

from dicecore import (
    RuleError,
    accuracy,
    advice,
    audit,
    duel,
    duel_solver,
    outlook,
    pig,
    pig_solver,
    poker,
    poker_solver,
    ranking,
    review,
    table,
)
from tests.known import COUNTING_SEED as SEED


class Integer:
    """An integer in the way that NumPy's are, and in no other."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class bool_(Integer):  # noqa: N801
    """Older versions of NumPy let their booleans pass as an index."""


# Each call takes the type, ``n``, that its numbers are to have.
CALLS = [
    lambda n: pig.roll(pig.start(), n(4)),
    lambda n: pig.replay(SEED, "rh", n(30)),
    lambda n: duel.roll(duel.start(), n(1)),
    lambda n: duel.replay(SEED, "rh", n(30)),
    lambda n: table.replay(SEED, n(2), ["1r", "t"]),
    lambda n: table.start(2, iter([4]), n(30)),
    lambda n: table.play(table.replay(SEED, 2, ["1r"]), "2h", map(n, [1, 1, 3])),
    lambda n: poker.hand_value(map(n, [2, 5, 5, 2, 1])),
    lambda n: poker.start(map(n, [2, 5, 5, 2, 1])),
    lambda n: poker.replay(SEED, [[n(0), n(4)]]),
    lambda n: poker.positions_to_reroll([2, 5, 5, 2, 1], [n(5)]),
    lambda n: pig_solver.par(n(30)),
    lambda n: duel_solver.move_values(n(50), n(10), n(20), n(5)),
    lambda n: poker_solver.best_keep(map(n, [1, 1, 1, 4, 6]), map(n, [2, 5, 5, 5, 6])),
    lambda n: poker_solver.keep_chance([n(6)]),
    lambda n: review.review_pig(SEED, "rh", n(30), abandoned=True),
    lambda n: review.review_duel(SEED, "rh", n(30), forfeited_by=n(1)),
    lambda n: advice.solo_advice(n(75), n(0), n(22)),
    lambda n: advice.duel_advice(n(50), n(4), n(8), n(25)),
    lambda n: outlook.keep_outlook([n(4), n(4)], map(n, [3, 3, 6, 6, 6])),
    lambda n: accuracy.pig_accuracy(SEED, "rr", n(30)),
    lambda n: accuracy.duel_accuracy(SEED, "rr", 30, n(1)),
    lambda n: accuracy.poker_accuracy(SEED, [[0]], n(1)),
    lambda n: accuracy.is_choice(n(10), n(4), pig.HOLD),
]
# The first release took floats for these.
TOTALS = [
    lambda n: ranking.pig_average(20, n(2), n(5), n(1)),
    lambda n: ranking.win_rate_lower_bound(n(5), n(2), n(1)),
    lambda n: audit.fair_chance([n(count) for count in (15, 5, 10, 10, 10, 10)]),
]


@pytest.mark.parametrize("call", TOTALS)
def test_totals_may_be_floats(call):
    assert call(float) == call(int)


@pytest.mark.parametrize("call", CALLS + TOTALS)
def test_any_integer_type_gives_the_same_plain_result(call):
    assert repr(call(Integer)) == repr(call(int))


@pytest.mark.parametrize("call", CALLS)
def test_booleans_floats_and_strings_are_refused(call):
    for wrong in (bool, bool_, float, str):
        with pytest.raises(RuleError):
            call(wrong)
