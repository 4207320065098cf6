"""What wins from a keep in dice poker, counted over every way that the re-roll can land."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from . import poker, poker_solver
from .poker import Category, HandValue, hand_value

__all__ = ["Outlook", "WinningHands", "keep_outlook"]


@dataclass(frozen=True, slots=True)
class WinningHands:
    """The re-rolls that make a hand of one category which can win."""

    category: Category
    rolls: int
    chance: float
    """The chance that such a hand wins: 1 for player 2, who knows the hand to beat."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """Where a keep can lead. Every re-roll is equally likely, and any not counted here loses."""

    rolls: int
    """The ways that the re-rolled dice can land: 6 for one die, 36 for two, and 1 for none."""
    wins: tuple[WinningHands, ...]
    """Weakest category first."""
    draws: int
    """The re-rolls that make exactly the hand to beat."""


def keep_outlook(kept: Iterable[int], against: Iterable[int] | None = None) -> Outlook:
    """Count what wins after keeping the faces ``kept`` and re-rolling the rest.

    ``against`` is the hand to beat. Without it this is player 1, who may win with any hand.

    >>> outlook = keep_outlook([4, 4, 4], against=[3, 3, 6, 6, 6])
    >>> outlook.rolls, [(win.category.label, win.rolls) for win in outlook.wins]
    (36, [('Four of a kind', 10), ('Five of a kind', 1)])
    """
    to_beat = None if against is None else hand_value(against)
    rolls = draws = 0
    winning_rolls: Counter[Category] = Counter()
    expected_wins: dict[Category, float] = defaultdict(float)
    for hand, value, ways in _valued_hands(poker.check_faces(kept)):
        rolls += ways
        if value == to_beat:
            draws += ways
        elif to_beat is None or value > to_beat:
            chance = 1 if to_beat else poker_solver.keep_chance(hand)
            winning_rolls[value.category] += ways
            expected_wins[value.category] += ways * chance
    wins = tuple(
        WinningHands(category, ways, expected_wins[category] / ways)
        for category, ways in sorted(winning_rolls.items())
    )
    return Outlook(rolls, wins, draws)


@functools.cache
def _valued_hands(kept: tuple[int, ...]) -> list[tuple[tuple[int, ...], HandValue, int]]:
    """Return each final hand that ``kept`` can become, its value, and the re-rolls that make it."""
    return [(hand, hand_value(hand), ways) for hand, ways in poker_solver.final_hands(kept).items()]
