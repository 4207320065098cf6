"""The games solved again, slowly and with none of the library's solvers."""

import functools
import itertools
from collections import Counter
from fractions import Fraction

from dicecore.poker import hand_value

GOAL = 20


@functools.cache
def duel_values():
    """Chances after (rolling, holding), by (score, opponent's score, running score)."""
    head_start = 100 - GOAL  # A short duel is the end of a long one.
    return {
        (score, opponent, running): long_duel_values(
            score + head_start, opponent + head_start, running
        )
        for score, opponent in itertools.product(range(GOAL), repeat=2)
        for running in range(GOAL - score)
    }


@functools.cache
def solo_values(goal=GOAL):
    """Turns left after (rolling, holding), this one included, by (score, running score)."""
    starts, values = {}, {}
    for score in reversed(range(goal)):
        best, previous = [1.0] * (goal - score + 6), 0
        while abs(best[0] - previous) > 1e-12:
            previous = starts[score] = best[0]
            for running in reversed(range(goal - score)):
                rolling = (1 + starts[score] + sum(best[running + 2 : running + 7])) / 6
                values[score, running] = rolling, 1 + starts[score + running]
                best[running] = min(values[score, running])
    return values


def duel_turn(goal, score, opponent):
    """The chances after (rolling, holding) at each running score short of the goal."""
    score, opponent = score + 100 - goal, opponent + 100 - goal
    theirs = long_duel_starts()[opponent]
    chances = turn_chances(score, theirs, theirs[score])
    return [
        ((1 - theirs[score] + sum(chances[at + 2 : at + 7])) / 6, 1 - theirs[score + at])
        for at in range(100 - score)
    ]


@functools.cache
def keeps(dealt):
    masks = itertools.product((False, True), repeat=5)
    return sorted({tuple(itertools.compress(dealt, mask)) for mask in masks})


@functools.cache
def final_hands(kept):
    """How many re-rolls give each value of hand."""
    throws = itertools.product(range(1, 7), repeat=5 - len(kept))
    hands = Counter(tuple(sorted(kept + got)) for got in throws)
    return {hand_value(hand): ways for hand, ways in hands.items()}


@functools.cache
def chance_against(kept, against):
    """Player 2's exact chance, by trying every re-roll."""
    target, hands = hand_value(against), final_hands(kept)
    wins = sum(ways for hand, ways in hands.items() if hand > target)
    return Fraction(2 * wins + hands.get(target, 0), 2 * sum(hands.values()))


def long_duel_values(score, opponent, running):
    """The chances after (rolling, holding) in a duel to 100."""
    starts = long_duel_starts()
    chances = turn_chances(score, starts[opponent], starts[opponent][score])
    rolling = (1 - starts[opponent][score] + sum(chances[running + 2 : running + 7])) / 6
    return rolling, 1 - starts[opponent][score + running]


@functools.cache
def long_duel_starts():
    """The chance at the start of a turn in a duel to 100, as ``[score][opponent's score]``."""
    starts = [[0.5] * 100 for _ in range(100)]
    for high in reversed(range(100)):
        for low in reversed(range(high + 1)):
            # A bust hands the same scores to the other player. Go round that loop until it
            # settles, jumping ahead by Aitken's extrapolation.
            guess = starts[low][min(high + 1, 99)]
            while True:
                guesses = [guess]
                for _ in range(2):
                    starts[high][low] = turn_chances(high, starts[low], guesses[-1])[0]
                    starts[low][high] = turn_chances(low, starts[high], starts[high][low])[0]
                    guesses.append(starts[low][high])
                first, second, third = guesses
                if abs(third - second) < 1e-9:
                    break
                guess = third - (third - second) ** 2 / (third - 2 * second + first)
    return starts


def turn_chances(score, opponent_starts, opponent_after_bust):
    """The chance at each running score of one turn in a duel to 100."""
    chances = [1.0] * (106 - score)
    for running in reversed(range(100 - score)):
        rolling = (1 - opponent_after_bust + sum(chances[running + 2 : running + 7])) / 6
        holding = 1 - opponent_starts[score + running] if running else 0
        chances[running] = rolling if rolling > holding else holding
    return chances
