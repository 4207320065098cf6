"""Whether counts of the six faces look like those of a fair die."""

import math
from collections.abc import Sequence

from .dice import FACES

__all__ = ["MIN_DICE", "fair_chance"]

MIN_DICE = 60
"""With fewer dice than this, the test says little and its approximation is poor."""


def fair_chance(counts: Sequence[int]) -> float | None:
    """Return how often a fair die gives counts at least this uneven, or None for too few dice.

    ``counts`` holds the number of 1s to 6s. This is the p-value of Pearson's chi-squared test.

    >>> round(fair_chance([8, 9, 10, 10, 11, 12]), 2), round(fair_chance([5, 5, 5, 5, 5, 35]), 2)
    (0.96, 0.0)
    """
    observed = [float(count) for count in counts]  # Of any type of number.
    if len(observed) != len(FACES) or min(observed) < 0:
        raise ValueError("Give six counts, none negative.")
    if sum(observed) < MIN_DICE:
        return None
    expected = sum(observed) / len(FACES)
    statistic = sum((count - expected) ** 2 for count in observed) / expected
    # The distribution's upper tail has this closed form at five degrees of freedom.
    density = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2)
    return math.erfc(math.sqrt(statistic / 2)) + density * (1 + statistic / 3)
