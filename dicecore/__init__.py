"""The rules of Pig and dice poker, their dice, and their exact solutions.

Standard library only. Each module's ``__all__`` is its public surface. Any integer type, NumPy's
too, serves where an ``int`` is asked for, and results hold plain ints.
"""

__all__ = ["RuleError"]


class RuleError(ValueError):
    """A move, a die or a hand that the rules do not allow."""
