"""How players are ranked."""

import math
from statistics import NormalDist

from .pig_solver import par

__all__ = [
    "MIN_GAMES",
    "MIN_SKILL_GAMES",
    "MIN_SKILL_GOAL",
    "abandon_penalty",
    "pig_average",
    "win_rate_lower_bound",
]

MIN_GAMES = 5
"""The games that a player needs before being ranked by results."""

MIN_SKILL_GAMES = 10
"""The games that a player needs before being ranked by accuracy; in poker, in each seat."""

MIN_SKILL_GOAL = 50
"""The lowest goal at which a game of Pig counts for skill: short games hold few hard choices."""

_Z = NormalDist().inv_cdf(0.975)


def abandon_penalty(goal: int) -> int:
    """Return the turns added to an abandoned Pig game: par, rounded up.

    No position is worse than starting afresh, so abandoning a game never helps a player's average.
    """
    return math.ceil(par(goal))


def pig_average(goal: int, games: int, turns: int, abandoned: int = 0) -> float:
    """Return the average turns of ``games`` games to ``goal``. Lower is better.

    ``turns`` is their total, unfinished turns included; ``abandoned`` is how many were given up.
    """
    count, total, given_up = map(float, (games, turns, abandoned))  # Of any type of number.
    if count < 1 or not 0 <= given_up <= count:
        raise ValueError("An average needs a game, and no more abandoned games than games.")
    return (total + given_up * abandon_penalty(goal)) / count


def win_rate_lower_bound(wins: int, losses: int, draws: int = 0) -> float:
    """Return the lower 95% Wilson bound of the score, from 0 to 1. A draw is half a win.

    That is a cautious estimate of how often the player wins, so a long good record ranks above a
    short lucky one.

    >>> round(win_rate_lower_bound(5, 0), 2), round(win_rate_lower_bound(40, 10), 2)
    (0.57, 0.67)
    """
    won, lost, drawn = map(float, (wins, losses, draws))
    if min(won, lost, drawn) < 0:
        raise ValueError("A count of games cannot be negative.")
    if not won and not drawn:
        return 0.0
    games = won + lost + drawn
    score = (won + drawn / 2) / games
    margin = _Z * math.sqrt(score * (1 - score) / games + (_Z / (2 * games)) ** 2)
    return (score + _Z**2 / (2 * games) - margin) / (1 + _Z**2 / games)
