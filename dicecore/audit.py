"""Whether counts of the six faces look like those of a fair die."""

import math
from collections.abc import Sequence

from ._checks import whole_number
from .dice import FACES

__all__ = ["MIN_DICE", "fair_chance"]

MIN_DICE = 60
"""With fewer dice than this, the test says little and its approximation is poor."""


def fair_chance(counts: Sequence[int]) -> float | None:
    """Return how often a fair die gives counts at least this uneven, or None for too few dice.

    ``counts`` holds the number of 1s to 6s. This is the p-value of Pearson's chi-squared test.
    """
    refusal = "Give six counts, each a whole number and none negative."
    counts = [whole_number(count, 0, math.inf, refusal) for count in counts]
    if len(counts) != len(FACES):
        raise ValueError(refusal)
    if sum(counts) < MIN_DICE:
        return None
    expected = sum(counts) / len(FACES)
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    # The distribution's upper tail has this closed form at five degrees of freedom.
    density = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2)
    return math.erfc(math.sqrt(statistic / 2)) + density * (1 + statistic / 3)
