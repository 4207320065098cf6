"""Learning the best rule of thumb for duel puzzles: one threshold, or two in a row."""

import itertools
from collections import Counter

from dicecore.pig import HOLD, ROLL

# The points still needed are among these too: they are the goal less a score, or less the total.
MEASURES = [
    lambda one: one.score,
    lambda one: one.opponent_score,
    lambda one: one.running_score,
    lambda one: one.score + one.running_score,
    lambda one: one.score - one.opponent_score,
    lambda one: one.score + one.running_score - one.opponent_score,
]


def learn(examples, tests):
    """Return the rule that gets most ``examples`` right. Each is a puzzle and its answer.

    A rule of two tests asks a first question, and then a second that may depend on the answer.
    """
    rows = [([measure(one) for measure in MEASURES], move) for one, move in examples]
    _, rule = _best_threshold(rows) if tests == 1 else _best_two_thresholds(rows)
    return lambda puzzle: rule([measure(puzzle) for measure in MEASURES])


def _best_threshold(rows):
    """Return how many rows the best threshold gets right, and that rule."""
    holds = sum(move == HOLD for _, move in rows)
    candidates = [(0, 0, 0, ROLL, ROLL)]
    for at in range(len(MEASURES)):
        counts = Counter((values[at], move) for values, move in rows)
        right = holds  # By rolling up to the limit, and holding above it.
        for limit in sorted({value for value, _ in counts}):
            right += counts[limit, ROLL] - counts[limit, HOLD]
            candidates.append((right, at, limit, ROLL, HOLD))
            candidates.append((len(rows) - right, at, limit, HOLD, ROLL))
    right, at, limit, below, above = max(candidates)
    return right, lambda values: below if values[at] <= limit else above


def _best_two_thresholds(rows):
    def split(at, limit):
        right_below, below = _best_threshold([row for row in rows if row[0][at] <= limit])
        right_above, above = _best_threshold([row for row in rows if row[0][at] > limit])
        return (
            right_below + right_above,
            lambda values: below(values) if values[at] <= limit else above(values),
        )

    first_tests = sorted({test for values, _ in rows for test in enumerate(values)})
    return max(itertools.starmap(split, first_tests), key=lambda found: found[0])
