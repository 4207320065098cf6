"""The games solved again, slowly and with none of the library's solvers."""

import functools
import itertools
from fractions import Fraction

from dicecore.poker import hand_value

GOAL = 20
SWEEPS = 50


@functools.cache
def duel_values():
    """Chances after (rolling, holding), by (score, opponent's score, running score)."""
    positions = [
        (score, opponent, running)
        for score, opponent in itertools.product(reversed(range(GOAL)), repeat=2)
        for running in reversed(range(GOAL - score))
    ]
    best, values = dict.fromkeys(positions, 0.5), {}
    for score, opponent, running in positions * SWEEPS:
        gains = sum(best.get((score, opponent, running + die), 1) for die in range(2, 7))
        roll = (1 - best[opponent, score, 0] + gains) / 6
        hold = 1 - best[opponent, score + running, 0]
        values[score, opponent, running] = roll, hold
        best[score, opponent, running] = max(roll, hold)
    return values


@functools.cache
def solo_values():
    """Turns left after (rolling, holding), this one included, by (score, running score)."""
    positions = [
        (score, running)
        for score in reversed(range(GOAL))
        for running in reversed(range(GOAL - score))
    ]
    best, values = dict.fromkeys(positions, 1.0), {}
    for score, running in positions * 2 * SWEEPS:
        gains = sum(best.get((score, running + die), 1) for die in range(2, 7))
        values[score, running] = (1 + best[score, 0] + gains) / 6, 1 + best[score + running, 0]
        best[score, running] = min(values[score, running])
    return values


def keeps(dealt):
    masks = itertools.product((False, True), repeat=5)
    return sorted({tuple(itertools.compress(dealt, mask)) for mask in masks})


def chance_against(kept, against):
    """Player 2's exact chance, by trying every re-roll."""
    target = hand_value(against)
    throws = itertools.product(range(1, 7), repeat=5 - len(kept))
    hands = [hand_value(kept + got) for got in throws]
    return Fraction(sum((hand > target) + (hand >= target) for hand in hands), 2 * len(hands))
