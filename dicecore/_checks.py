"""Checks on the numbers that callers give.

Each accepts any integer type, and returns the number as a plain ``int`` or raises `RuleError`.
"""

import math
import operator

from . import RuleError


def whole_number(value: int, low: int, high: float, refusal: str) -> int:
    """Check that ``value`` is from ``low`` to ``high``. ``refusal`` is the error's message."""
    if type(value) is not int:
        # By name, to catch NumPy's booleans too without importing it.
        if type(value).__name__ in ("bool", "bool_"):
            raise RuleError(refusal)
        try:
            value = operator.index(value)
        except TypeError:
            raise RuleError(refusal) from None
    if not low <= value <= high:
        raise RuleError(refusal)
    return value


def check_die(die: int) -> int:
    """Check that ``die`` is a face from 1 to 6."""
    return whole_number(die, 1, 6, "A die shows 1 to 6.")


def check_seat(seat: int) -> int:
    """Check that ``seat`` is 1 or 2."""
    return whole_number(seat, 1, 2, "A seat is 1 or 2.")


def check_score(score: int, goal: int) -> int:
    """Check that ``score`` is from 0 to just below ``goal``."""
    return whole_number(
        score, 0, goal - 1, "A score is a whole number from 0 to just below the goal."
    )


def check_count(count: int) -> int:
    """Check that a number of games, turns, points or dice is not negative."""
    return whole_number(count, 0, math.inf, "A count is a whole number, and cannot be negative.")
