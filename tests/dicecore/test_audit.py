import random
from collections import Counter

import pytest

from dicecore.audit import fair_chance


@pytest.mark.parametrize(
    ("counts", "chance"),
    [
        ((10, 10, 10, 10, 10, 10), 1),
        ((15, 5, 10, 10, 10, 10), 0.41588),  # A statistic of 5.
        ((20, 0, 10, 10, 10, 10), 0.00125),  # A statistic of 20.
    ],
)
def test_against_the_chi_squared_table(counts, chance):
    assert fair_chance(counts) == pytest.approx(chance, abs=5e-6)


def test_too_few_dice_give_no_verdict():
    assert fair_chance((59, 0, 0, 0, 0, 0)) is None


def test_a_fair_die_falls_below_a_chance_about_that_often():
    chance = random.Random(8)
    samples = (Counter(chance.choices(range(6), k=120)) for _ in range(4000))
    chances = [fair_chance([counts[face] for face in range(6)]) for counts in samples]
    assert sum(one < 0.05 for one in chances) == pytest.approx(200, abs=45)


@pytest.mark.parametrize("counts", [(20,) * 5, (-1, 20, 20, 20, 20, 20)])
def test_it_takes_six_counts(counts):
    with pytest.raises(ValueError, match="six counts"):
        fair_chance(counts)
