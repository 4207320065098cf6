"""The rules of Pig and dice poker, their dice, and their exact solutions.

Standard library only. Each module's ``__all__`` is its public surface.
"""

__all__ = ["RuleError"]


class RuleError(ValueError):
    """A move, a die or a hand that the rules do not allow."""
